// A lock between processes that needs no repair: one whose owner has died is taken over.
import fs from "node:fs";
import { dirname, join } from "node:path";
import { MINUTE, sleepSync } from "./clock.ts";
import { errorCode, UserError } from "./errors.ts";
import { ifPresent, listFolder } from "./files.ts";

/** A process id can be reused, so even a live owner is not believed for ever. */
const LONGEST_HOLD = 10 * MINUTE;
const LONGEST_WAIT = MINUTE;

type Release = () => void;

/**
 * The lock is a folder holding one file, named for its owner. Renaming a folder succeeds only onto
 * nothing or an empty one, and removing a dead owner's file cannot remove a newer owner's.
 */
export function tryLock(path: string): Release | undefined {
  if (isLocked(path)) return undefined;
  fs.mkdirSync(dirname(path), { recursive: true });
  const claim = fs.mkdtempSync(`${path}-`);
  const owner = `${process.pid}-${Date.now()}`;
  fs.writeFileSync(join(claim, owner), "");
  try {
    fs.renameSync(claim, path);
    return () => vacate(path, [owner]);
  } catch (error) {
    fs.rmSync(claim, { recursive: true, force: true });
    if (["ENOTEMPTY", "EEXIST", "EPERM"].includes(errorCode(error) ?? "")) return undefined;
    throw error;
  }
}

/** Clears the lock on the way if its owner is gone. */
export function isLocked(path: string): boolean {
  const owners = listFolder(path);
  if (owners.some(isAlive)) return true;
  vacate(path, owners);
  return false;
}

export function waitForLock(path: string): Release {
  const giveUpAt = Date.now() + LONGEST_WAIT;
  while (Date.now() < giveUpAt) {
    const release = tryLock(path);
    if (release) return release;
    sleepSync(5 + Math.random() * 30);
  }
  throw new UserError("busy", `Another logbook process holds ${path}.`, { hint: "Try again when it is done." });
}

export function withLock<Result>(path: string, work: () => Result): Result {
  const release = waitForLock(path);
  try {
    return work();
  } finally {
    release();
  }
}

function vacate(path: string, owners: readonly string[]): void {
  for (const owner of owners) fs.rmSync(join(path, owner), { force: true });
  try {
    ifPresent(() => fs.rmdirSync(path));
  } catch (error) {
    // Another process has moved in already.
    if (errorCode(error) !== "ENOTEMPTY" && errorCode(error) !== "EEXIST") throw error;
  }
}

function isAlive(owner: string): boolean {
  const [pid = 0, since = 0] = owner.split("-").map(Number);
  if (!(pid > 0 && Date.now() - since < LONGEST_HOLD)) return false;
  try {
    return process.kill(pid, 0);
  } catch (error) {
    return errorCode(error) === "EPERM";
  }
}
