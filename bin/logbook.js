#!/usr/bin/env node
// CommonJS on purpose (see package.json in this folder): starting Node's ES module loader would
// add about a quarter of Node's own start-up to every hook.
const args = process.argv.slice(2);
const command = args[0] === "-C" ? args[2] : args[0];

if ((command === "hook" || command === "capture") && !args.includes("--help")) {
  try {
    require("../dist/hook.cjs").main(args, __filename);
  } catch {
    // A half-removed installation must not break the user's prompt.
  }
} else {
  import("../dist/cli/main.js").then((cli) => cli.main(args, __filename));
}
