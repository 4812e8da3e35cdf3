import fs from "node:fs";

/** The YAML of docs/ci.md: the GitHub workflow, then the GitLab job. */
export const RECIPES = [...fs.readFileSync("docs/ci.md", "utf8").matchAll(/^```yaml\n([\s\S]*?)^```/gm)].map(
  ([, yaml]) => yaml,
);
