import { execFileSync } from "node:child_process";
import type { Folder } from "./sandbox.ts";

/** With the caller's registry settings, but none of the variables that `npm run` adds. */
export function npm(folder: Pick<Folder, "dir">, ...args: string[]) {
  const env = Object.fromEntries(
    Object.entries(process.env).filter(([name]) => !/^npm_(?!config_registry)/.test(name)),
  );
  return execFileSync("npm", args, { cwd: folder.dir, env, encoding: "utf8", stdio: "pipe" });
}
