// Preloaded into the command. It counts steps (git calls and changes to files), and fails at the one that FAULT_AT names.
const fs = require("node:fs");
const childProcess = require("node:child_process");

const { FAULT, FAULT_AT, FAULT_TRACE } = process.env;
const trace = FAULT_TRACE && fs.openSync(FAULT_TRACE, "w");
let steps = 0;
let isInside = false;

function intercept(owner, name, describe, beginHalf) {
  const real = owner[name];
  owner[name] = (...args) => {
    const label = isInside ? undefined : describe(...args);
    // The launcher keeps compiled code at random, which would shift the count.
    if (label === undefined || label.endsWith(".cache")) return real(...args);
    isInside = true;
    try {
      steps++;
      if (trace) fs.writeSync(trace, `${label}\n`);
      if (FAULT === "kill" && steps === Number(FAULT_AT)) {
        beginHalf?.(real, ...args);
        process.kill(process.pid, "SIGKILL");
      }
      if (FAULT === "full" && steps >= Number(FAULT_AT) && beginHalf) {
        if (steps === Number(FAULT_AT)) beginHalf(real, ...args);
        throw Object.assign(new Error("ENOSPC: no space left on device, write"), { code: "ENOSPC" });
      }
      return real(...args);
    } finally {
      isInside = false;
    }
  };
}

const verbOf = (_program, args) => `git ${args.find((arg, at) => arg !== "-c" && args[at - 1] !== "-c")}`;
const writeHalf = (write, path, data, options) => write(path, data.slice(0, data.length >> 1), options);

intercept(fs, "writeFileSync", (path) => `write ${path}`, writeHalf);
intercept(fs, "renameSync", (_from, to) => `rename ${to}`);
intercept(fs, "rmSync", (path) => (fs.existsSync(path) ? `remove ${path}` : undefined));
intercept(fs, "unlinkSync", (path) => `remove ${path}`);
intercept(childProcess, "spawnSync", verbOf);
intercept(childProcess, "spawn", verbOf);
require("node:module").syncBuiltinESMExports();
