// What hooks remember about an agent session between calls. None of it is worth keeping for long.
import fs from "node:fs";
import { join } from "node:path";
import { DAY } from "../platform/clock.ts";
import { listFolder } from "../platform/files.ts";
import { sha256 } from "../platform/hash.ts";
import type { Store } from "./store.ts";

const KEPT_FOR = 30 * DAY;

/** A host's session id, as a file name that means the same on every file system. */
export function sessionName(session: string): string {
  if (/^[a-z\d][a-z\d_-]{0,80}$/.test(session)) return session;
  return `${
    session
      .toLowerCase()
      .replace(/[^a-z\d]+/g, "_")
      .replace(/^_/, "")
      .slice(0, 40) || "session"
  }-${sha256(session).slice(0, 12)}`;
}

export function sessionFolder(store: Store, session: string): string {
  return join(store.dir, "sessions", sessionName(session));
}

export function forgetOldSessions(store: Store): void {
  for (const name of listFolder(join(store.dir, "sessions"))) {
    const folder = join(store.dir, "sessions", name);
    const paths = [folder, ...listFolder(folder).map((entry) => join(folder, entry))];
    const isOld = (path: string): boolean =>
      Date.now() - (fs.statSync(path, { throwIfNoEntry: false })?.mtimeMs ?? 0) > KEPT_FOR;
    if (paths.every(isOld)) fs.rmSync(folder, { recursive: true, force: true });
  }
}
