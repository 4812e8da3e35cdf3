// What follows each hook call: a line in the log that `doctor` reads, and a repair of the set-up if it has changed.
import { resolve } from "node:path";
import { repairIfChanged } from "../../setup/background.ts";
import { locateClone } from "../../store/clones.ts";
import { recordHookError, recordHookRun } from "../../store/hook-log.ts";
import { type Store, storeDir } from "../../store/store.ts";

export function afterHook(folder: string, host: string, event: string, launcher: string): void {
  const store = storeAt(folder);
  if (!store) return;
  recordHookRun(store.dir, host, event);
  repairIfChanged(store, launcher);
}

export function afterFailedHook(folder: string, host: string, command: string, error: unknown): void {
  const store = storeAt(folder);
  if (store) recordHookError(store.dir, host, command, error);
}

function storeAt(folder: string): Pick<Store, "repo" | "dir"> | undefined {
  const repo = locateClone(resolve(folder));
  return repo && { repo, dir: storeDir(repo) };
}
