import { execFileSync } from "node:child_process";
import type { Folder } from "../support/sandbox.ts";

/** With the caller's registry settings, but none of the variables that `npm run` adds. */
export function npm(folder: Folder, ...args: string[]) {
  const env = Object.fromEntries(
    Object.entries(process.env).filter(([name]) => !/^npm_(?!config_registry)/.test(name)),
  );
  return execFileSync("npm", args, { cwd: folder.dir, env, encoding: "utf8", stdio: "pipe" });
}
