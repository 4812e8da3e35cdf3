// Work that a hook leaves to one detached process, which ends when the work does.
import fs from "node:fs";
import { join } from "node:path";
import { MINUTE } from "../platform/clock.ts";
import { isWritable } from "../platform/files.ts";
import { isLocked, tryLock } from "../platform/lock.ts";
import type { Store } from "../store/store.ts";
import { isSetupUnchanged } from "./last-checked.ts";

const FETCH_INTERVAL = 15 * MINUTE;

function startDetached({ repo }: Store, launcher: string, ...command: readonly string[]): void {
  // With any stream left open, some hosts would wait for this process too.
  const options = { detached: true, stdio: "ignore", env: repo.env, windowsHide: true } as const;
  const args = [launcher, "-C", repo.root, ...command];
  process.getBuiltinModule("node:child_process").spawn(process.execPath, args, options).unref();
}

function catchUpLock(store: Store): string {
  return join(store.dir, "catch-up.lock");
}

/** For a cold or stale index. */
export function startCatchUp(store: Store, launcher: string): void {
  if (!isLocked(catchUpLock(store))) startDetached(store, launcher, "catch-up");
}

export function asOnlyCatchUp(store: Store, work: () => Promise<unknown>): Promise<void> {
  return unlessLocked(catchUpLock(store), work);
}

function warmLock(store: Store): string {
  return join(store.dir, "warm.lock");
}

export function startWarming(store: Store, launcher: string, files: readonly string[]): void {
  if (!isLocked(warmLock(store))) startDetached(store, launcher, "warm", "--", ...files);
}

export function asOnlyWarmer(store: Store, work: () => Promise<unknown>): Promise<void> {
  return unlessLocked(warmLock(store), work);
}

async function unlessLocked(lock: string, work: () => Promise<unknown>): Promise<void> {
  const release = tryLock(lock);
  if (release) await work().finally(release);
}

export function startAutoPush(store: Store, launcher: string, remote: string): void {
  startDetached(store, launcher, "auto-push", "--", remote);
}

const LONGEST_REPAIR = 1500;

/** The hooks' bundle has none of setup's code. This is waited for, since the agent's next step may be a push. */
export function repairIfChanged(store: Pick<Store, "repo" | "dir">, launcher: string): void {
  // Where the outcome cannot be recorded, every hook would try again.
  if (isSetupUnchanged(store) || !isWritable(store.dir)) return;
  const options = { stdio: "ignore", env: store.repo.env, windowsHide: true, timeout: LONGEST_REPAIR } as const;
  const args = [launcher, "-C", store.repo.root, "repair"];
  process.getBuiltinModule("node:child_process").spawnSync(process.execPath, args, options);
}

/** Attempts are counted, so that a remote that is down is not asked at every session. */
export function startFetchIfDue(store: Store, launcher: string): void {
  if (!store.config.fetch_at_session_start) return;
  const marker = join(store.dir, "last-auto-fetch");
  const last = fs.statSync(marker, { throwIfNoEntry: false })?.mtimeMs ?? 0;
  if (Math.abs(Date.now() - last) < FETCH_INTERVAL) return;
  fs.writeFileSync(marker, "\n");
  startDetached(store, launcher, "auto-fetch");
}
