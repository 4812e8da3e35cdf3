import { execFileSync } from "node:child_process";
import type { Folder } from "./sandbox.ts";

/** The caller's, for its registry settings, but none of the variables that `npm run` adds. */
export function installerEnv() {
  return Object.fromEntries(Object.entries(process.env).filter(([name]) => !/^npm_(?!config_registry)/.test(name)));
}

export function npm(folder: Pick<Folder, "dir">, ...args: string[]) {
  return execFileSync("npm", args, { cwd: folder.dir, env: installerEnv(), encoding: "utf8", stdio: "pipe" });
}
