#!/usr/bin/env node
// CommonJS on purpose (see package.json in this folder): starting Node's ES module loader would
// add about a quarter of Node's own start-up to every run.
const fs = require("node:fs");

const DIST = `${__dirname}/../dist`;

const BUNDLE = "dist:";

/** These can outlive an upgrade, so they load all parts of the program while those are there. */
const SERVERS = ["mcp", "serve", "review"];

const args = process.argv.slice(2);
const words = args[0] === "-C" ? args.slice(2) : args;

/** By name, the bundles that this run has loaded. */
const loaded = new Map();

if ((words[0] === "hook" || words[0] === "capture") && !args.includes("--help")) {
  // Nobody reads a hook's stack traces, and a missing file would take one.
  Error.stackTraceLimit = 0;
  run("hooks", words[2])
    // Nothing may break the user's prompt, not even a half-removed installation.
    .catch(() => undefined)
    // The host may be holding stdin open.
    .finally(() => process.exit(0));
} else {
  // Once all is written and nothing is left to wait for, Node would still take its heap apart.
  process.once("beforeExit", (status) => process.exit(status));
  // The task commands share little code.
  void run("cli", words[0] === "task" ? `task-${words[1]}` : words[0]);
}

/** `main` tells whether it did its work, or had `nothing-to-say`, or `failed`. */
async function run(name, typed = "") {
  const purpose = /^\w[\w-]{0,30}$/.test(typed) ? typed : "other";
  for (const file of SERVERS.includes(purpose) ? fs.readdirSync(`${DIST}/parts`) : [])
    if (file.startsWith(name) && file.endsWith(".cjs")) load(`parts/${file.slice(0, -".cjs".length)}`, purpose);
  const { main } = load(name, purpose)[`src/${name}/main.ts`]();
  const outcome = await main(args, __filename);
  if (outcome === "failed") return;
  const isDue = Math.random() < 0.1;
  try {
    for (const bundle of loaded.values()) keepCompiled(bundle, outcome === "done", isDue);
  } catch {
    // An installation that cannot be written only starts more slowly.
  }
}

/** Runs a bundle from the form that V8 compiled in an earlier run for the same purpose, if there was one. */
function load(name, purpose) {
  if (loaded.has(name)) return loaded.get(name).module.exports;
  const filename = `${DIST}/${name}.cjs`;
  const cache = `${filename}.${purpose}.${process.versions.v8}-${process.arch}.cache`;
  const kept = readCache(cache);
  const cachedData = kept?.subarray(0, -1);
  const source = fs.readFileSync(filename, "latin1");
  const script = new (require("node:vm").Script)(source, { filename, cachedData });
  const size = script.cachedDataRejected ? 0 : (cachedData?.length ?? 0);
  const module = {};
  loaded.set(name, { module, filename, source, script, cache, size, isOfWholeRun: size > 0 && kept.at(-1) === 1 });
  (process.env.LOGBOOK_DEBUG ? withSourceMap(filename, source) : script.runInThisContext())(module, (id) =>
    id.startsWith(BUNDLE) ? load(id.slice(BUNDLE.length), id.includes("libraries/") ? "all" : purpose) : require(id),
  );
  return module.exports;
}

/** Node reads a source map only for code that its own loader has compiled. */
function withSourceMap(filename, source) {
  process.setSourceMapsEnabled(true);
  const compiled = new module.constructor(filename);
  compiled._compile(`module.exports = ${source}`, filename);
  return compiled.exports;
}

/**
 * V8 does not check its cache, and crashes on a damaged one. So the file holds it twice: comparing the halves takes a
 * fifth of the time that loading zlib for a checksum would.
 */
function readCache(path) {
  try {
    const both = fs.readFileSync(path);
    const half = both.subarray(0, both.length >> 1);
    return half.equals(both.subarray(half.length)) ? half : undefined;
  } catch {
    return undefined;
  }
}

/** V8 compiles a function when it is first called, so the first whole run, and now and then another, has more to keep. */
function keepCompiled({ filename, source, script, cache, size, isOfWholeRun }, isWholeRun, isDue) {
  const isFirst = size === 0 || (isWholeRun && !isOfWholeRun);
  if (!isFirst && !isDue) return;
  fs.accessSync(DIST, fs.constants.W_OK);
  const data = script.createCachedData();
  if (!isFirst && data.length <= size * 1.02) return;
  // A server can outlive an upgrade, and V8 tells two sources apart only by their length.
  if (fs.readFileSync(filename, "latin1") !== source) return;
  const temporary = `${cache}.${process.pid}.cache`;
  const half = [data, Buffer.of(Number(isWholeRun || isOfWholeRun))];
  fs.writeFileSync(temporary, Buffer.concat([...half, ...half]), { flush: true });
  fs.renameSync(temporary, cache);
}
