import fs from "node:fs";
import { delimiter, join } from "node:path";

/** Whether a shell would find `name`. The folders that npm and npx add for one run do not count. */
export function isOnPath(name: string, env: NodeJS.ProcessEnv): boolean {
  const endings = process.platform === "win32" ? [".exe", ".cmd"] : [""];
  return (env.PATH ?? env.Path ?? "")
    .split(delimiter)
    .filter((folder) => folder !== "" && !/node_modules[\\/]\.bin$/.test(folder))
    .some((folder) => endings.some((ending) => fs.existsSync(join(folder, name + ending))));
}
