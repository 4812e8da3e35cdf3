// Builds dist/, and the copies that the plugins need.
import { cpSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { buildBundles } from "./build-bundles.mjs";
import { buildViewer } from "./build-viewer.mjs";

const root = join(import.meta.dirname, "..");
const dist = join(root, "dist");

const common = {
  absWorkingDir: root,
  bundle: true,
  platform: "node",
  target: "node20.17",
  mainFields: ["module", "main"],
  minifyWhitespace: true,
  minifySyntax: true,
  metafile: true,
  logLevel: "warning",
  external: ["@libsql/*"],
  alias: { "@neon-rs/load": "./src/platform/native-target.ts", "detect-libc": "./src/platform/native-target.ts" },
};

/** The bundles hold other people's code, so their licences travel with them. */
function licencesOf(builds) {
  const inputs = builds.flatMap(({ metafile }) => Object.keys(metafile.inputs));
  const folders = new Set(inputs.flatMap((input) => input.match(/^[^:]*node_modules\/(?:@[^/]+\/)?[^/]+/) ?? []));
  return [...folders].sort().map((folder) => {
    const read = (name) => readFileSync(join(root, folder, name), "utf8");
    const { name, version, license } = JSON.parse(read("package.json"));
    const texts = readdirSync(join(root, folder)).filter((file) => /^licen[cs]e/i.test(file));
    return [`== ${name} ${version} (${license})`, ...texts.map(read)].join("\n\n");
  });
}

rmSync(dist, { recursive: true, force: true });
const builds = (await Promise.all([buildBundles(common, dist), ...buildViewer(common, dist)])).flat();
writeFileSync(join(dist, "THIRD-PARTY-LICENSES.txt"), licencesOf(builds).join("\n\n"));

// An extension is copied on its own when it is installed, and npm packs no links.
rmSync(join(root, "plugins/gemini/skills"), { recursive: true, force: true });
cpSync(join(root, "plugins/claude/skills"), join(root, "plugins/gemini/skills"), { recursive: true });
