// What the index skipped, and who has written.

import { STAND_IN } from "../../store/formats/note.ts";
import type { Problem } from "../../store/formats/problems.ts";
import { isKeptRef, isOutsideRef } from "../../store/refs/ref-names.ts";
import type { Verdict } from "../../store/refs/verdict.ts";
import { FIRST_NOTE_KEY } from "../schema.ts";
import type { Database } from "../sqlite.ts";

export interface Skipped {
  readonly source: string;
  /** Null where the whole ref was skipped. */
  readonly id: string | null;
  readonly problem: Problem;
}

export function skippedRecords(index: Database): Skipped[] {
  const rows = index.all<Skipped>(`SELECT name AS source, NULL AS id, problem FROM sources WHERE problem IS NOT NULL
    UNION ALL SELECT source, id, problem FROM copies WHERE problem IS NOT NULL ORDER BY 1, 2`);
  // A kept ref is an old tip; what was wrong in it is no longer the writer's to mend.
  return rows.filter(({ source }) => !isKeptRef(source));
}

export interface WriterCount {
  readonly user: string;
  /** As their newest note has it, since that is what they chose last. */
  readonly display: string;
  readonly newest: number;
  /** How many of the notes say why or how wrong. */
  readonly reasoned: number;
  readonly notes: number;
  readonly own: number;
  readonly verdict: Verdict;
}

/** The users with shared notes. One whose notes differ in `own` or `verdict` has a row for each. */
export function sharedNotesByUser(index: Database): WriterCount[] {
  return index.all<WriterCount>(`SELECT user, display, key AS newest, max(created), count(*) AS notes,
    sum(reasoned) AS reasoned, own, verdict FROM notes
    WHERE scope = 'shared' GROUP BY own, user, verdict ORDER BY notes DESC, user`);
}

export function impostorRefs(index: Database): string[] {
  const rows = index.all<{ name: string }>("SELECT name FROM sources WHERE verdict = 'impostor' ORDER BY name");
  return rows.map(({ name }) => name).filter((name) => !isKeptRef(name) && !isOutsideRef(name));
}

/** The fetched copies of a user's notes that are not withdrawn. */
export function fetchedCopiesOf(
  index: Database,
  user: string,
): { id: string; device: string; version: string; verdict: Verdict }[] {
  const sql = `SELECT id, sources.device, version, sources.verdict FROM copies JOIN notes USING (user, id) JOIN sources ON name = source
    WHERE copies.user = ? AND origin = 'fetched' AND copies.problem IS NULL
      AND NOT EXISTS (SELECT 1 FROM tombstones AS buried WHERE buried.user = copies.user AND buried.id = copies.id)
    ORDER BY id, seen`;
  return index.all(sql, user);
}

/** The ids that two users have used. */
export function contestedIds(index: Database): string[] {
  return index.all<{ id: string }>("SELECT id FROM notes GROUP BY id HAVING count(*) > 1").map(({ id }) => id);
}

export function isSound(index: Database): boolean {
  return index.get<{ quick_check: string }>("PRAGMA quick_check(1)")?.quick_check === "ok";
}

export function lastNoteKey(index: Database): number {
  return index.get<{ seq: number }>("SELECT seq FROM sqlite_sequence WHERE name = 'notes'")?.seq ?? 0;
}

/** Others' notes that the index first saw after `lastKey`, recent first. */
export function keysAfter(index: Database, lastKey: number): number[] {
  const sql = "SELECT key FROM notes WHERE key > ? AND NOT own AND scope != ? ORDER BY +created DESC";
  return index.all<{ key: number }>(sql, lastKey, STAND_IN).map(({ key }) => key);
}

/** Other writers' confirmations, moves and retirements that came after `lastKey`. */
export function countUpkeepAfter(index: Database, lastKey: number): number {
  const sql = `SELECT count(*) AS count FROM notes WHERE key > ? AND NOT own
    AND key IN (SELECT note FROM labels WHERE label GLOB 'action:*')`;
  return index.get<{ count: number }>(sql, lastKey)?.count ?? 0;
}

/** The commits whose messages give a reason, by their numbers in the graph. */
export function commitsWithReasons(index: Database): number[] {
  const sql = "SELECT key FROM note_content WHERE key < ? AND json ->> 'ground' NOT NULL";
  return index.column("key", sql, FIRST_NOTE_KEY);
}
