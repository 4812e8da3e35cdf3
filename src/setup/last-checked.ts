// The files of this clone's set-up as they were when it was last checked, so that most runs need not look again.
import fs from "node:fs";
import { join } from "node:path";
import { ifPresent, readLines, writeAtomically } from "../platform/files.ts";
import type { Store } from "../store/store.ts";
import { isNewWorktree } from "./agents/chosen.ts";

function recordPath({ dir }: Pick<Store, "dir">): string {
  return join(dir, "setup-checked");
}

function lineFor(path: string): string {
  const stat = ifPresent(() => fs.statSync(path, { throwIfNoEntry: false }));
  return `${stat ? `${stat.ino}:${stat.size}:${stat.mtimeMs}:${stat.mode}` : "-"} ${path}`;
}

export function isSetupUnchanged(store: Pick<Store, "repo" | "dir">): boolean {
  if (isNewWorktree(store)) return false;
  // A copy of the clone has the record of the original's files.
  const [dir, ...lines] = readLines(recordPath(store));
  return dir === store.dir && lines.every((line) => line === lineFor(line.slice(line.indexOf(" ") + 1)));
}

export function recordSetupChecked(store: Store, paths: readonly string[]): void {
  writeAtomically(recordPath(store), [store.dir, ...paths.map(lineFor), ""].join("\n"));
}
