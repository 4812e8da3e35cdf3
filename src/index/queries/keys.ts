// Keys without their notes, for lists that are too long to read whole.
import { STAND_IN } from "../../store/formats/note.ts";
import { label } from "../labels.ts";
import { asList, type Database, LIST } from "../sqlite.ts";
import { conditionOf, type NoteFilter, RECENT_FIRST } from "./notes.ts";

/** Recent first. */
export function keysOf(index: Database, filter: NoteFilter, limit = -1): number[] {
  const { sql, values } = conditionOf(filter);
  return index.column("key", `SELECT key FROM notes WHERE ${sql} ${RECENT_FIRST} LIMIT ?`, ...values, limit);
}

/** One user's written notes, recent first. Naming both values of `own` lets it use the writers' index. */
export function keysWrittenBy(index: Database, user: string): number[] {
  const { sql, values } = conditionOf({ inferred: false });
  const written = `SELECT key FROM notes WHERE own IN (0, 1) AND user = ? AND ${sql} ORDER BY +created DESC`;
  return index.column("key", written, user, ...values);
}

/** The written notes that were recorded with each of these commits checked out, recent first. */
export function keysWrittenOn(index: Database, commits: readonly string[]): { commit: string; key: number }[] {
  const sql = `SELECT substr(label, instr(label, ':') + 1) AS "commit", key FROM labels CROSS JOIN notes ON key = note
    WHERE label IN ${LIST} AND NOT inferred ORDER BY labels.created DESC, key DESC`;
  return index.all(sql, asList(commits.map((commit) => label("commit", commit))));
}

const MOST_COMPLETIONS = 12;
const LONGEST_SUFFIX = 5;

/** The terms that a half-typed word may become. Terms are stems, so `retryi` has already passed its own. */
export function completionsOf(index: Database, start: string): string[] {
  const longer = "SELECT term FROM term_counts WHERE term >= ? AND term < ? ORDER BY notes DESC LIMIT ?";
  const found = index.column<string>("term", longer, start, `${start}\u{10FFFF}`, MOST_COMPLETIONS);
  if (found.length > 0) return found;
  const stems = Array.from({ length: LONGEST_SUFFIX }, (_, cut) => start.slice(0, -1 - cut));
  const shorter = `SELECT term FROM term_counts WHERE term IN ${LIST} ORDER BY length(term) DESC LIMIT 1`;
  return index.column("term", shorter, asList(stems.filter((stem) => stem.length > 3)));
}

/** Differs once the index has been rebuilt in another order, after which a key may mean another note. */
export function indexIdentity(index: Database): string {
  const last = "SELECT key || ' ' || id AS name FROM notes ORDER BY key DESC LIMIT 20";
  return index.column<string>("name", last).join();
}

/** The latest note of everyone who has one here. It hops between users, where grouping reads every note. */
export function latestOfEachWriter(index: Database): number[] {
  const sql = `WITH RECURSIVE hop (writer) AS (
      SELECT min(user) FROM copies
      UNION ALL SELECT (SELECT min(user) FROM copies WHERE user > writer) FROM hop WHERE writer NOT NULL
    ) SELECT (
      SELECT notes.key FROM copies CROSS JOIN notes USING (id, user) WHERE user = writer AND scope != '${STAND_IN}'
      ORDER BY copies.id DESC LIMIT 1
    ) AS latest FROM hop WHERE latest NOT NULL`;
  return index.column("latest", sql);
}
