import fs from "node:fs";
import { delimiter, dirname, isAbsolute, join } from "node:path";

/** Whether a shell would find `name`. The folders that npm and npx add for one run do not count. */
export function isOnPath(name: string, env: NodeJS.ProcessEnv): boolean {
  const endings = process.platform === "win32" ? [".exe", ".cmd"] : [""];
  return (env.PATH ?? env.Path ?? "")
    .split(delimiter)
    .filter((folder) => folder !== "" && !/node_modules[\\/]\.bin$/.test(folder))
    .some((folder) => endings.some((ending) => fs.existsSync(join(folder, name + ending))));
}

/** Windows looks in the working folder before PATH, and there a repository could bring a `git.exe` of its own. */
export function programToStart(name: string): string {
  if (process.platform !== "win32" || /[\\/]/.test(name)) return name;
  const file = `${name.replace(/\.exe$/i, "")}.exe`;
  const folders = (process.env.PATH ?? "").replaceAll('"', "").split(delimiter).filter(isAbsolute);
  const folder = folders.find((candidate) => fs.existsSync(join(candidate, file)));
  // If there is none, any absolute path will do to fail with ENOENT.
  return join(folder ?? dirname(process.execPath), file);
}
