// The notes and records of this clone on which no person has decided. One that was purged has been decided on.
import { STAND_IN } from "../../store/formats/note.ts";
import type { Database } from "../sqlite.ts";

/** The column `scope` tells an upkeep record from a note, and the content says whether either is private. */
const UNDECIDED = `FROM notes JOIN note_content USING (key)
  WHERE own = 1 AND scope = ? AND inferred = 0 AND json ->> '$.scope' = 'private' AND json ->> '$.note.keptPrivate' IS NULL
    AND NOT EXISTS (SELECT 1 FROM tombstones WHERE tombstones.user = notes.user AND tombstones.id = notes.id)`;

/** Oldest first. */
export function keysAwaitingReview(index: Database, what: "notes" | "upkeep"): number[] {
  return index.column("key", `SELECT key ${UNDECIDED} ORDER BY created, id`, what === "notes" ? "private" : STAND_IN);
}

/** The notes that agents wrote, and that no person has edited. */
export function countAwaitingReview(index: Database): number {
  const sql = `SELECT count(*) AS count ${UNDECIDED} AND json ->> '$.note.provenance' = 'agent-written'`;
  return index.get<{ count: number }>(sql, "private")?.count ?? 0;
}
