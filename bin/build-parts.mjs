// Cuts a program into a few parts, so that a run reads little more code than it uses.
import { resolve } from "node:path";
import { build } from "esbuild";

/** The uses that must be quick, by the modules that they import on demand. Modules with the same uses make one part. */
const USES = {
  hooks: { notes: /api\/hooks\/notes\.ts|\/libsql\//, masks: /trust\/secrets\/find\.ts/ },
  cli: {
    tasks: /commands\/(?:context\.ts|task\/(?!decide|export|find|publish|show))/,
    read: /commands\/(?:notes\/(?:query|show|list)|recall\/(?:why|explain)|task\/(?:export|find|show)|setup\/status)\.ts|\/libsql\//,
    write: /commands\/(?:task\/(?:decide|publish)|sharing\/publish|notes\/note)\.ts/,
  },
};

/** By module, the name of its part. `inputs` is esbuild's account of the whole program. */
function divide(program, main, inputs) {
  const reachedFrom = (roots) => {
    const found = new Set(roots);
    for (const module of found)
      for (const { path, kind, external } of inputs[module].imports)
        if (!external && kind !== "dynamic-import") found.add(path);
    return found;
  };
  const modules = Object.keys(inputs);
  const atStart = reachedFrom([main]);
  const uses = Object.entries(USES[program]).map(([use, roots]) => {
    const reached = reachedFrom(modules.filter((module) => roots.test(module)));
    return (module) => (reached.has(module) ? use : []);
  });
  const nameOf = (module) => `parts/${program}-${uses.flatMap((use) => use(module)).join("-") || "rest"}`;
  // Each part has its own copy of the few functions that it calls in a library of ES modules. None of those holds state.
  const shared = modules.filter((module) => module.startsWith("src/") || inputs[module].format === "cjs");
  return new Map(shared.map((module) => [module, atStart.has(module) ? program : nameOf(module)]));
}

/** For each part, its name and what esbuild needs beyond `options`. A part exports a function for each module that it offers. */
export async function partsOf(program, options) {
  const main = `src/${program}/main.ts`;
  const { inputs } = (await build({ ...options, entryPoints: [main], write: false })).metafile;
  const parts = divide(program, main, inputs);
  const imports = Object.entries(inputs).flatMap(([importer, { imports }]) =>
    imports.flatMap(({ path, original }) => (parts.has(path) ? { importer, original, module: path } : [])),
  );
  const key = (importer, path) => `${resolve(options.absWorkingDir, importer)}\n${path}`;
  const targets = new Map(imports.map(({ importer, original, module }) => [key(importer, original), module]));
  const crossing = imports.filter(({ importer, module }) => parts.get(importer) !== parts.get(module));
  const offered = [...new Set([main, ...crossing.map(({ module }) => module)])];
  return [...new Set(parts.values())].map((name) => {
    const otherPartsApart = {
      name: "other-parts-apart",
      setup: ({ onResolve }) =>
        onResolve({ filter: /./ }, ({ importer, path }) => {
          const module = targets.get(key(importer, path));
          const part = parts.get(module) ?? name;
          return part === name ? undefined : { path: `dist:${part}:${module}`, external: true };
        }),
    };
    const lines = offered.flatMap((module) =>
      parts.get(module) === name ? `"${module}": () => require("./${module}")` : [],
    );
    return {
      name,
      stdin: { contents: `module.exports = { ${lines.join(", ")} };`, resolveDir: options.absWorkingDir },
      plugins: [otherPartsApart, ...options.plugins],
    };
  });
}
