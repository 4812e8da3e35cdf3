// A git process that is killed while it moves a ref leaves `<ref>.lock`, and git never clears that by itself.
import fs from "node:fs";
import { join } from "node:path";
import { sleepSync } from "../platform/clock.ts";
import { listFolder } from "../platform/files.ts";
import { foldersUnder } from "../platform/stamp.ts";
import type { Repository } from "./repository.ts";

/** Git holds a ref's lock for an instant. */
const LONGEST_HOLD = 3000;

/** Only for refs that nothing but Logbook writes, under a lock that keeps other Logbook processes from them. */
export function clearDeadRefLocks(repo: Repository, prefix: string): void {
  const modified = (path: string): number | undefined => fs.statSync(path, { throwIfNoEntry: false })?.mtimeMs;
  const locks = foldersUnder(join(repo.commonDir, prefix)).flatMap((folder) =>
    listFolder(folder).flatMap((name) => (name.endsWith(".lock") ? [join(folder, name)] : [])),
  );
  for (const path of locks) {
    const made = modified(path);
    if (made === undefined) continue;
    const deadAt = Math.min(made, Date.now()) + LONGEST_HOLD;
    while (Date.now() < deadAt && modified(path) === made) sleepSync(50);
    if (modified(path) === made) fs.rmSync(path, { force: true });
  }
}
