// Node 20 cannot run TypeScript, so a benchmark is bundled first: node test/bench/run.mjs <name> [flags]
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { build } from "esbuild";

await import("../../bin/build.mjs");
const [name] = process.argv.splice(2, 1);
const outfile = join(import.meta.dirname, "../../node_modules/.cache/bench", `${name}.mjs`);
const entryPoints = [join(import.meta.dirname, `${name}.ts`)];
await build({
  entryPoints,
  outfile,
  bundle: true,
  platform: "node",
  format: "esm",
  mainFields: ["module", "main"],
  external: ["libsql", "playwright-core"],
  banner: { js: 'const require = process.getBuiltinModule("node:module").createRequire(import.meta.url);' },
});
await import(pathToFileURL(outfile));
