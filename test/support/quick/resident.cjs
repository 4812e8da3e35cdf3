// Runs one command after another from the built bundles, as bin/logbook.js runs one. resident.ts is the other end.
require("./git-from-shell.cjs");
const fs = require("node:fs");
const { createRequire } = require("node:module");
const { dirname, join } = require("node:path");
const vm = require("node:vm");

const [launcher, folder] = [process.argv[2], process.cwd()];
const [REQUESTS, REPLIES] = [3, 4];
const BUNDLE = "dist:";

const requireBeside = createRequire(launcher);
const bundles = new Map();

function load(name) {
  if (bundles.has(name)) return bundles.get(name);
  const filename = join(dirname(launcher), `../dist/${name}.cjs`);
  const module = {};
  vm.runInThisContext(fs.readFileSync(filename, "latin1"), { filename })(module, (id) =>
    id.startsWith(BUNDLE) ? load(id.slice(BUNDLE.length)) : requireBeside(id),
  );
  bundles.set(name, module.exports);
  return module.exports;
}

// Without it a hook goes by `process.stdin`, which here is not descriptor 0.
process.binding = undefined;

let isRunning = false;

async function runNext() {
  if (fs.readSync(REQUESTS, Buffer.alloc(1)) === 0) process.exit(0);
  isRunning = true;
  const { args, cwd, env } = JSON.parse(fs.readFileSync(join(folder, "request"), "utf8"));
  const stdin = fs.createReadStream("", { fd: fs.openSync(join(folder, "stdin"), "r") });
  Object.defineProperty(process, "stdin", { value: stdin, configurable: true });
  for (const name of Object.keys(process.env)) if (!(name in env)) delete process.env[name];
  for (const [name, value] of Object.entries(env)) if (process.env[name] !== value) process.env[name] = value;
  process.chdir(cwd);

  const [command] = args[0] === "-C" ? args.slice(2) : args;
  const isHook = (command === "hook" || command === "capture") && !args.includes("--help");
  const program = isHook ? "hooks" : "cli";
  const outcome = load(program)[`src/${program}/main.ts`]().main(args, launcher);
  await (isHook ? outcome.catch(() => undefined) : outcome);
}

// As in a process of its own, a command is over when it has left nothing to wait for.
process.on("beforeExit", (status) => {
  if (isRunning) {
    fs.writeSync(REPLIES, `${status}\n`);
    isRunning = false;
    process.exitCode = undefined;
    process.stdin.destroy();
    for (const stream of [process.stdout, process.stderr]) stream.removeAllListeners("error");
  }
  setImmediate(runNext);
});
process.on("exit", (status) => isRunning && fs.writeSync(REPLIES, `${status} leaving\n`));
