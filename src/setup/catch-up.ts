// A hook that meets a cold or stale index leaves the rest of the work to one detached process.
import { join } from "node:path";
import { isLocked, tryLock } from "../platform/lock.ts";
import type { Store } from "../store/store.ts";

export const CATCH_UP_COMMAND = "catch-up";

function lockPath(store: Store): string {
  return join(store.dir, "catch-up.lock");
}

export function startCatchUp(store: Store, launcher: string): void {
  if (isLocked(lockPath(store))) return;
  const args = [launcher, "-C", store.repo.root, CATCH_UP_COMMAND];
  // With any stream left open, some hosts would wait for this process too.
  const options = { detached: true, stdio: "ignore", env: store.repo.env, windowsHide: true } as const;
  process.getBuiltinModule("node:child_process").spawn(process.execPath, args, options).unref();
}

/** Does nothing if another process is at it already. */
export async function asOnlyCatchUp(store: Store, work: () => Promise<unknown>): Promise<void> {
  const release = tryLock(lockPath(store));
  if (release) await work().finally(release);
}
