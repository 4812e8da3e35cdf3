#!/usr/bin/env node
// CommonJS on purpose (see package.json in this folder): starting Node's ES module loader would
// add about a quarter of Node's own start-up to every hook.
const fs = require("node:fs");

const args = process.argv.slice(2);
const command = args[0] === "-C" ? args[2] : args[0];

/** The hook bundles that this run has loaded. */
const loaded = [];

if ((command === "hook" || command === "capture") && !args.includes("--help")) {
  runHook()
    // Nothing may break the user's prompt, not even a half-removed installation.
    .catch(() => undefined)
    // The host may be holding stdin open.
    .finally(() => process.exit(0));
} else {
  import("../dist/cli/main.js").then((cli) => cli.main(args, __filename));
}

async function runHook() {
  if (await loadBundle("main").main(args, { launcher: __filename, load: loadBundle })) loaded.forEach(keepCompiled);
}

/** Runs a hook bundle from V8's compiled form, which an earlier run left beside it if it could. */
function loadBundle(name) {
  const bundle = `${__dirname}/../dist/hooks/${name}.cjs`;
  const known = loaded.find((other) => other.bundle === bundle);
  if (known) return known.module.exports;
  const cache = `${bundle}.${process.versions.v8}-${process.arch}.cache`;
  const cachedData = fs.existsSync(cache) ? fs.readFileSync(cache) : undefined;
  const source = `(function (module, require) {${fs.readFileSync(bundle, "utf8")}\n})`;
  const script = new (require("node:vm").Script)(source, { filename: bundle, cachedData });
  const module = {};
  script.runInThisContext()(module, require);
  loaded.push({ bundle, module, script, cache, size: script.cachedDataRejected ? 0 : (cachedData?.length ?? 0) });
  return module.exports;
}

/** V8 compiles a function when it is first called, so now and then a run has more to keep than the cache holds. */
function keepCompiled({ script, cache, size }) {
  if (size > 0 && Math.random() > 0.1) return;
  fs.accessSync(`${__dirname}/../dist/hooks`, fs.constants.W_OK);
  const data = script.createCachedData();
  if (data.length <= size * 1.02) return;
  fs.writeFileSync(`${cache}.${process.pid}`, data, { flush: true });
  fs.renameSync(`${cache}.${process.pid}`, cache);
}
