// Cuts a program into a few parts, so that a run reads and sets up little more code than it uses.
import { readFileSync } from "node:fs";
import { resolve } from "node:path";
import { build } from "esbuild";

/**
 * Each part, by the modules that lead into it. A module goes with the entry, or else into the first part that imports it,
 * or else into `rest`. A poor choice here costs only time.
 */
const PARTS = {
  hooks: {
    notes: /api\/hooks\/notes|\/libsql\/index/,
    shown: /notes\/read\/(?:state|view|describe)/,
    lines: /recall\/inject\/(?:on-files|from-history|lines-at-hand)|history\/line-history/,
    shell: /journal\/shell\/(?:activity|steps|pushes)|journal\/mask|secrets\/find\.|dbt\/failures/,
    git: /git\/(?:run|refs|config|objects\/(?!remembered)|history\/(?:blame|changed-lines|co-authors|diff-commits))|reasons\/(?!record-files)|refresh\/follow-refs|history\/commit-authors|formats\/(?:note-format|problems)|refs\/(?:verdict|writer-tree|purged-log)|team\/(?:default-branch|people|signers)\.|inferred\/commit-note/,
    code: /anchors\/(?:tokens\/|fingerprints\/(?!edits|runs)|follow\/(?:excerpt|locate|read-parts)|placement\/(?!placement))|paths\/globs/,
    seldom:
      /platform\/jsonc|hosts\/(?:.*transcript|.*plugin|pi-extension)|store\/(?:reminders|team\/patterns)|noted-paths|dbt\/(?:calls|columns|models-at-hand|notes-along|subjects|walk)|inject\/rules|rank\/by-error|hooks\/(?:held-back|index-trouble)|to-revisit|for-subagent/,
  },
  cli: {
    tasks: /commands\/(?:context\.|task\/(?!decide|export|find|publish|show))/,
    store:
      /api\/(?:open-notes|sharing\/words)|refs\/own-state|team\/(?:current-policy|signers)|secrets\/own-rules|upkeep\/unpublished|render\/layout|store\/reminders/,
    read: /commands\/(?:notes\/(?:query|show|list)|recall\/(?:why|explain)|task\/(?:export|find|show)|setup\/status)\.|notes\/read\/reader|\/libsql\/index/,
    write: /commands\/(?:task\/(?:decide|publish)|sharing\/publish|notes\/note)\./,
    code: /anchors\/(?:tokens\/|fingerprints\/(?!edits|runs)|follow\/(?:excerpt|locate|read-parts)|placement\/(?!placement))/,
    dbt: /recall\/dbt\/(?:read|jinja)\//,
  },
};

/** By module, the name of its part. `inputs` is esbuild's account of the whole program. */
function divide(program, main, inputs) {
  const modules = Object.keys(inputs);
  const table = Object.entries(PARTS[program]);
  const parts = new Map(
    modules.flatMap((module) => table.filter(([, leads]) => leads.test(module)).map(([name]) => [module, name])),
  );
  const take = (name, roots) => {
    const found = new Set(roots);
    for (const module of found) {
      parts.set(module, name);
      for (const { path, kind, external } of inputs[module].imports)
        if (!external && kind !== "dynamic-import" && !parts.has(path)) found.add(path);
    }
  };
  take("", [main]);
  for (const [name] of table)
    take(
      name,
      modules.filter((module) => parts.get(module) === name),
    );
  // Each part has its own copy of the few functions that it calls in a library of ES modules. None of those holds state.
  const shared = modules.filter((module) => module.startsWith("src/") || inputs[module].format === "cjs");
  return new Map(shared.map((module) => [module, parts.get(module) ?? "rest"]));
}

/** Undefined where the import is not of the form `{ a, b as c }`. */
function namesImported(root, { importer, original, kind }) {
  if (!importer.startsWith("src/") || kind !== "import-statement") return undefined;
  const lists = [
    ...readFileSync(resolve(root, importer), "utf8").matchAll(/^(?:import|export) \{([^}]*)\} from "(.*)"/gm),
  ];
  const names = lists.flatMap(([, list, path]) =>
    path === original ? (list.match(/(?<=(?:^|,)\s*)(?!type )\b\w+/g) ?? []) : [],
  );
  return names.length > 0 ? names : undefined;
}

/** A plain object of the names in use is quicker to make and to read than a module's own, which has a getter for each. */
function offerOf(module, imports) {
  if (imports.length === 0 || imports.some(({ names }) => !names)) return `module.exports = require("./${module}");`;
  const names = [...new Set(imports.flatMap(({ names }) => names))];
  return `import { ${names} } from "./${module}"; module.exports = { ${names} };`;
}

/**
 * Each part starts with this. It adds two kinds of id to `require`: `now:<part>:<module>`, and `later:<part>:<module>`,
 * which loads nothing until one of the module's names is read.
 */
function linked(require) {
  const known = new Map();
  return (id) => {
    const [when, part, module] = id.split(":");
    if (!module) return require(id);
    const load = () => require(`dist:${part}`)[module]();
    if (when === "now") return load();
    if (!known.has(id)) {
      const get = (_target, name, names) => Object.assign(Object.setPrototypeOf(names, null), load())[name];
      known.set(id, Object.create(new Proxy({}, { get })));
    }
    return known.get(id);
  };
}

/** For each part, its name and what esbuild needs beyond `options`. A part exports a function for each module that it offers. */
export async function partsOf(program, options) {
  const [root, main] = [options.absWorkingDir, `src/${program}/main.ts`];
  const { metafile, outputFiles } = await build({ ...options, entryPoints: [main], write: false });
  const parts = divide(program, main, metafile.inputs);
  // A run that outlives an upgrade must not load a part of the new version.
  const version = outputFiles[0].hash.replace(/\W/g, "");
  const nameOf = (part) => (part ? `parts/${program}-${part}-${version}` : program);
  const imports = Object.entries(metafile.inputs).flatMap(([importer, { imports }]) =>
    imports.flatMap(({ path, original, kind }) =>
      parts.has(path) && parts.get(path) !== parts.get(importer) ? { importer, original, kind, module: path } : [],
    ),
  );
  for (const one of imports) one.names = one.module.startsWith("src/") ? namesImported(root, one) : undefined;
  const key = (importer, path, kind) => [resolve(root, importer), path, kind].join("\n");
  const byKey = new Map(imports.map((one) => [key(one.importer, one.original, one.kind), one]));
  const offered = [...new Set([main, ...imports.map(({ module }) => module)])];
  return [...new Set(offered.map((module) => parts.get(module)))].map((part) => {
    const otherPartsApart = {
      name: "other-parts-apart",
      setup({ onResolve, onLoad }) {
        onResolve({ filter: /^offer:/ }, ({ path }) => ({ path: path.slice("offer:".length), namespace: "offer" }));
        onLoad({ filter: /./, namespace: "offer" }, ({ path }) => ({
          contents: offerOf(
            path,
            imports.filter(({ module }) => module === path),
          ),
          resolveDir: root,
        }));
        onResolve({ filter: /./ }, ({ importer, path, kind, namespace }) => {
          const { module, names } = (namespace === "file" && byKey.get(key(importer, path, kind))) || {};
          if (!module || parts.get(module) === part) return undefined;
          return { path: `${names ? "later" : "now"}:${nameOf(parts.get(module))}:${module}`, external: true };
        });
      },
    };
    const lines = offered.flatMap((module) =>
      parts.get(module) === part ? `"${module}": () => require("offer:${module}")` : [],
    );
    return {
      name: nameOf(part),
      stdin: { contents: `module.exports = { ${lines.join(", ")} };`, resolveDir: root },
      banner: { js: `(function (module, require) { require = (${linked})(require);` },
      plugins: [otherPartsApart, ...options.plugins],
    };
  });
}
