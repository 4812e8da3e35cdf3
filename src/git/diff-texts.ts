import fs from "node:fs";
import { join } from "node:path";
import { withTemporaryFolder } from "../platform/files.ts";
import type { Repository } from "./repository.ts";
import { tryGit } from "./run.ts";

/** The hunks of a unified diff between two texts. */
export function diffTexts(repo: Repository, before: string, after: string): string[] {
  return withTemporaryFolder((folder) => {
    fs.writeFileSync(join(folder, "before"), before);
    fs.writeFileSync(join(folder, "after"), after);
    const args = [
      "diff",
      "--no-index",
      "--no-color",
      "--no-ext-diff",
      "--no-textconv",
      "--text",
      "-U3",
      "before",
      "after",
    ];
    const { stdout } = tryGit({ root: folder, env: repo.env }, args, { config: ["core.autocrlf=false"] });
    const lines = stdout.toString().trimEnd().split(/\r?\n/);
    const firstHunk = lines.findIndex((line) => line.startsWith("@@"));
    return firstHunk === -1 ? [] : lines.slice(firstHunk);
  });
}
