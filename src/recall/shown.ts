// Which notes an agent session has had. Each is an empty file, so that of two processes only one can claim it.
import fs from "node:fs";
import { join } from "node:path";
import { DAY } from "../platform/clock.ts";
import { createOnce, listFolder } from "../platform/files.ts";
import { sha256 } from "../platform/hash.ts";
import type { Store } from "../store/store.ts";

export interface SessionMemory {
  has(name: string): boolean;
  /** False if it was claimed before. */
  claim(name: string): boolean;
}

const KEPT_FOR = 30 * DAY;

function sessionsFolder(store: Store): string {
  return join(store.dir, "shown");
}

function folderOf(store: Store, session: string): string {
  return join(sessionsFolder(store), /^[a-z\d][a-z\d_-]{0,80}$/.test(session) ? session : sha256(session));
}

/** With no session there is nothing to remember by, so everything may be shown. */
export function sessionMemory(store: Store, session: string | undefined): SessionMemory {
  if (!session) return { has: () => false, claim: () => true };
  const folder = folderOf(store, session);
  const known = new Set(listFolder(folder));
  const claim = (name: string): boolean => {
    try {
      return createOnce(join(folder, name));
    } catch {
      // Where .git is read-only, a note shown twice is better than one never shown.
      return true;
    }
  };
  return { has: (name) => known.has(name), claim };
}

/** After a compaction the agent no longer has what it was shown. */
export function forgetSession(store: Store, session: string): void {
  fs.rmSync(folderOf(store, session), { recursive: true, force: true });
}

export function forgetOldSessions(store: Store): void {
  for (const name of listFolder(sessionsFolder(store))) {
    const folder = join(sessionsFolder(store), name);
    const used = fs.statSync(folder, { throwIfNoEntry: false })?.mtimeMs ?? 0;
    if (Date.now() - used > KEPT_FOR) fs.rmSync(folder, { recursive: true, force: true });
  }
}
