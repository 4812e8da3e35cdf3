// Reads the records whose copies changed and makes their rows again, a batch to a transaction, so
// that a build that is cut short keeps what it has done.

import { checkDeadline } from "../../platform/clock.ts";
import { groupBy, unique } from "../../platform/lists.ts";
import type { Progress } from "../../platform/progress.ts";
import { RECORD_ID } from "../../store/formats/ids.ts";
import type { Note } from "../../store/formats/note.ts";
import { decodeNote } from "../../store/formats/note-format.ts";
import type { Problem } from "../../store/formats/problems.ts";
import { readFromShelf } from "../../store/private-log.ts";
import { openPurgedLog } from "../../store/refs/purged-log.ts";
import { readRecords } from "../../store/refs/writer-tree.ts";
import type { Store } from "../../store/store.ts";
import { withCommitAuthors } from "../history/commit-authors.ts";
import { forgetFiledMoves } from "../meta.ts";
import { lastNoteKey } from "../queries/health.ts";
import { FIRST_NOTE_KEY } from "../schema.ts";
import type { Database } from "../sqlite.ts";
import { type Copy, chooseCopy, type Tombstone } from "./choose-copy.ts";
import { addNotes, removeNotes } from "./note-rows.ts";

interface RecordName {
  readonly user: string;
  readonly id: string;
}

type CopyRow = RecordName & Omit<Copy, "note">;

/** How many records were waiting. */
export function drainQueue(store: Store, index: Database, progress?: Progress): number {
  const total = index.get<{ count: number }>("SELECT count(*) AS count FROM queue")?.count ?? 0;
  // Under a deadline a batch must be short enough to finish; without one, fewer commits are faster.
  const size = store.repo.deadline === undefined ? 2500 : 250;
  for (let done = 0; index.get("SELECT 1 FROM queue LIMIT 1"); done += size) {
    checkDeadline(store.repo.deadline);
    progress?.("Indexing notes", Math.min(done, total), total);
    index.transaction(() => drainBatch(store, index, size));
  }
  return total;
}

/** Tries again the records whose blobs a partial clone lacked. */
export function requeueMissing(index: Database): void {
  if (!index.get("SELECT 1 FROM copies WHERE problem = 'missing'")) return;
  index.transaction(() => {
    index.run("INSERT OR IGNORE INTO queue SELECT user, id FROM copies WHERE problem = 'missing'");
    index.run("UPDATE copies SET problem = NULL WHERE problem = 'missing'");
  });
}

function drainBatch(store: Store, index: Database, size: number): void {
  const batch = `(SELECT user, id FROM queue ORDER BY id, user LIMIT ${size}) AS batch`;
  const joined = (table: string): string =>
    `${batch} CROSS JOIN ${table} USING (user, id) CROSS JOIN sources ON sources.name = ${table}.source`;
  const rows = index.all<CopyRow>(
    `SELECT batch.user, id, source, device, origin, version, seen, verdict FROM ${joined("copies")} WHERE copies.problem IS NULL`,
  );
  const nameOf = ({ user, id }: RecordName): string => `${user} ${id}`;
  // An impostor's tombstone counts for nothing, nor does an outsider's.
  const valid = index.all<RecordName & Tombstone & Pick<Copy, "device" | "verdict">>(
    `SELECT batch.user, id, device, origin, verdict FROM ${joined("tombstones")} WHERE verdict IN ('verified', 'unverified') OR origin = 'own'`,
  );
  const tombstones = groupBy(valid, nameOf);
  const purged = openPurgedLog(store);
  purged.remember(valid.filter(({ origin, id }) => origin === "fetched" && RECORD_ID.test(id)));
  const living = rows.filter((row) => row.origin !== "fetched" || !purged.covers(row));
  const held = [...groupBy(readCopies(store, index, living), nameOf)].flatMap(
    ([name, copies]) => chooseCopy(copies[0]?.user ?? "", copies, tombstones.get(name) ?? []) ?? [],
  );
  const stale = index.all<RecordName & { key: number }>(
    `SELECT key, user, id FROM ${batch} CROSS JOIN notes USING (user, id)`,
  );
  // A note that takes the place of a commit's row gets a key of its own.
  const keys = new Map(stale.filter(({ key }) => key >= FIRST_NOTE_KEY).map((row) => [nameOf(row), row.key]));
  let lastKey = lastNoteKey(index);
  removeNotes(
    index,
    stale.map(({ key }) => key),
  );
  addNotes(
    index,
    withCommitAuthors(store, held).map((one) => ({
      key: keys.get(nameOf({ user: one.user, id: one.note.id })) ?? ++lastKey,
      held: one,
    })),
  );
  forgetFiledMoves(index);
  index.run(`DELETE FROM queue WHERE (user, id) IN (SELECT user, id FROM ${batch})`);
}

/** The copies that can be read. Each of the others has its problem recorded. */
function readCopies(store: Store, index: Database, rows: readonly CopyRow[]): (RecordName & Copy)[] {
  const blobIds = unique(
    rows.filter(({ origin }) => origin === "own" || origin === "fetched").map((row) => row.version),
  );
  const bytesOf = readRecords(store.repo, blobIds);
  const read = ({ origin, id, version }: CopyRow): Note | Problem | undefined => {
    if (origin === "private" || origin === "pending") return readFromShelf(store, origin, id);
    const bytes = bytesOf(version);
    return typeof bytes === "string" ? bytes : decodeNote(bytes, id);
  };
  return rows.flatMap((row) => {
    const note = read(row);
    if (typeof note === "object") return [{ ...row, note }];
    const sql = "UPDATE copies SET problem = ? WHERE user = ? AND id = ? AND source = ?";
    if (note) index.run(sql, note, row.user, row.id, row.source);
    return [];
  });
}
