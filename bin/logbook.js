#!/usr/bin/env node
// CommonJS on purpose (see package.json in this folder): starting Node's ES module loader would
// add about a quarter of Node's own start-up to every hook.
const args = process.argv.slice(2);
const command = args[0] === "-C" ? args[2] : args[0];

if ((command === "hook" || command === "capture") && !args.includes("--help")) {
  runHook()
    // Nothing may break the user's prompt, not even a half-removed installation.
    .catch(() => undefined)
    // The host may be holding stdin open.
    .finally(() => process.exit(0));
} else {
  import("../dist/cli/main.js").then((cli) => cli.main(args, __filename));
}

/** Runs the hook bundle from V8's compiled form, which an earlier run left beside it if it could. */
async function runHook() {
  const fs = require("node:fs");
  const bundle = require("node:path").join(__dirname, "../dist/hook.cjs");
  const cache = `${bundle}.${process.versions.v8}-${process.arch}.cache`;
  const cachedData = fs.existsSync(cache) ? fs.readFileSync(cache) : undefined;
  const source = `(function (module, require) {${fs.readFileSync(bundle, "utf8")}\n})`;
  const script = new (require("node:vm").Script)(source, { filename: bundle, cachedData });
  const hook = {};
  script.runInThisContext()(hook, require);
  const injected = await hook.exports.main(args, __filename);
  // V8 compiles a function when it is first called, so only a run that injected has compiled them all.
  if (injected && (!cachedData || script.cachedDataRejected)) {
    fs.writeFileSync(`${cache}.${process.pid}`, script.createCachedData(), { flush: true });
    fs.renameSync(`${cache}.${process.pid}`, cache);
  }
}
