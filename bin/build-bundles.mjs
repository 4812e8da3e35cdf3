// The bundles that bin/logbook.js runs, and the public library. In each, a module is set up only when it is first imported.
import { mkdirSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { build } from "esbuild";
import { partsOf } from "./build-parts.mjs";

/** Large packages that few runs need. Each is a file of its own, so that the others never read it. */
const LIBRARIES = {
  git: { "isomorphic-git": "{ writeBlob, writeTree }" },
  http: { hono: "{ Hono }", "hono/html": "*", "@hono/node-server": "*" },
  jinja: { "@huggingface/jinja": "{ parse, tokenize }" },
  json: { "@streamparser/json": "{ JSONParser }" },
  jsonEdit: { "jsonc-parser": "{ applyEdits, modify }" },
  markdown: { "mdast-util-from-markdown": "*" },
  mcp: { "@modelcontextprotocol/server": "*", "@modelcontextprotocol/server/stdio": "*" },
  prompts: { "@inquirer/prompts": "{ checkbox, confirm, expand, input, search }" },
  secretlint: {
    "@secretlint/core": "*",
    "@secretlint/profiler": "*",
    "@secretlint/secretlint-rule-preset-recommend": "*",
  },
  toml: { "smol-toml": "*" },
  yaml: { yaml: "*" },
};

const librariesApart = {
  name: "libraries-apart",
  setup: ({ onResolve }) =>
    onResolve({ filter: /^[^.]/ }, ({ path, importer }) => {
      // Every run parses JSON with it, and only setting up edits any.
      if (path === "jsonc-parser" && !importer.endsWith("json-text.ts")) return undefined;
      const name = Object.keys(LIBRARIES).find((library) => path in LIBRARIES[library]);
      return name && { path: `dist:libraries/${name}`, external: true };
    }),
};

/** Otherwise each module that imports `fs` gets its own copy of a hundred properties. */
const oneFs = {
  name: "one-fs",
  setup({ onResolve, onLoad }) {
    onResolve({ filter: /^node:fs$/ }, ({ path, importer }) =>
      importer.endsWith(".ts") ? { path, namespace: "builtin" } : undefined,
    );
    onLoad({ filter: /./, namespace: "builtin" }, () => ({
      contents: 'export default process.getBuiltinModule("node:fs")',
    }));
  },
};

/** Its formatter builds 1,200 strings as it loads, and the hooks only parse. */
const unusedPartsDropped = {
  name: "unused-parts-dropped",
  setup: ({ onResolve }) =>
    onResolve({ filter: /^\.\/(?:impl\/)?(?:format|edit|string-intern)\b/ }, ({ path, resolveDir }) =>
      resolveDir.includes("jsonc-parser")
        ? { path: join(resolveDir, path.replace(/(?:\.js)?$/, ".js")), sideEffects: false }
        : undefined,
    ),
};

/** `common` holds the options that all bundles share. */
export async function buildBundles(common, dist) {
  const bundle = async (name, options) => {
    const result = await build({
      ...common,
      // Short names load faster. Those of the command line and the library are kept, for their traces.
      minifyIdentifiers: !/^(?:parts\/)?(?:cli|index)/.test(name),
      format: "cjs",
      supported: { "dynamic-import": false },
      banner: { js: "(function (module, require) {" },
      footer: { js: "})" },
      outfile: join(dist, `${name}.cjs`),
      write: false,
      ...options,
    });
    // One character past ASCII would make V8 hold the whole text at twice the size.
    const escaped = (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, "0")}`;
    for (const { path, text } of result.outputFiles) {
      mkdirSync(dirname(path), { recursive: true });
      writeFileSync(path, text.replace(/[\u0080-\uFFFF]/g, escaped));
    }
    return result;
  };
  // The lines are short, because an escape shifts the rest of its line against the map.
  const mapped = { sourcemap: true, sourcesContent: false, lineLimit: 300 };
  const ours = async (program) => {
    const plugins = [librariesApart, oneFs, unusedPartsDropped];
    const parts = await partsOf(program, { ...common, plugins });
    return Promise.all(parts.map(({ name, ...part }) => bundle(name, { ...mapped, ...part })));
  };
  const library = ([name, packages]) => {
    const lines = Object.entries(packages).map(([id, names]) => `export ${names} from "${id}";`);
    return bundle(`libraries/${name}`, { stdin: { contents: lines.join("\n"), resolveDir: common.absWorkingDir } });
  };
  // Node's own loader runs this one, so it has no wrapper, and holds its libraries.
  const publicLibrary = bundle("index", {
    ...mapped,
    entryPoints: ["src/api/index.ts"],
    plugins: [oneFs],
    define: { "import.meta.dirname": "__dirname" },
    banner: {},
    footer: {},
  });
  const builds = [publicLibrary, ...["cli", "hooks"].map(ours), ...Object.entries(LIBRARIES).map(library)];
  return (await Promise.all(builds)).flat();
}
