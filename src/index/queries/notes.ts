// Finds notes by their columns and labels.

import { type Kind, STAND_IN } from "../../store/formats/note.ts";
import type { Verdict } from "../../store/refs/verdict.ts";
import { type LabelKind, label } from "../labels.ts";
import type { HeldNote, Scope } from "../refresh/choose-copy.ts";
import { DERIVED } from "../schema.ts";
import { asList, type Database, LIST, parseStored, type SqlValue } from "../sqlite.ts";

export interface IndexedNote extends HeldNote {
  /** Its row. Keys rise in the order in which notes were first seen. */
  readonly key: number;
}

/** Whose notes count: this clone's own, and those that these users wrote. */
export interface Audience {
  readonly users: readonly string[];
  readonly verdicts: readonly Verdict[];
}

export interface NoteFilter {
  readonly kind?: Kind;
  readonly scope?: Scope;
  readonly own?: boolean;
  readonly inferred?: boolean;
  /** Only notes that say why or how wrong. */
  readonly reasoned?: boolean;
  /** Stand-ins and upkeep records too, which no list shows. */
  readonly standIns?: boolean;
  /** The reasons in commit messages and decision records too, which no list shows. */
  readonly derived?: boolean;
  readonly audience?: Audience;
  readonly exceptUser?: string;
  /** The start of a user id, or a part of a name. An inferred note's author is its commit's. */
  readonly author?: string;
  readonly since?: number;
  readonly until?: number;
  /** Notes with any of these labels. */
  readonly labels?: readonly string[];
}

export interface Condition {
  readonly sql: string;
  readonly values: readonly SqlValue[];
}

/** A condition on the `notes` table. */
export function conditionOf(filter: NoteFilter): Condition {
  const parts: Condition[] = [];
  const add = (sql: string, ...values: (SqlValue | boolean | undefined)[]): void => {
    if (values.includes(undefined)) return;
    parts.push({ sql, values: values.map((value) => (typeof value === "boolean" ? Number(value) : (value ?? null))) });
  };
  for (const column of ["kind", "scope", "own", "inferred", "reasoned"] as const) add(`${column} = ?`, filter[column]);
  if (!filter.standIns) add("scope != ?", STAND_IN);
  if (!filter.derived) add("scope != ?", DERIVED);
  const { audience } = filter;
  if (audience)
    add(`(own OR (user IN ${LIST} AND verdict IN ${LIST}))`, asList(audience.users), asList(audience.verdicts));
  add("user != ?", filter.exceptUser);
  const author = filter.author?.normalize().toLowerCase();
  add("(instr(author, ?) = 1 OR instr(author_name, ?) > 0)", author, author);
  add("notes.created >= ?", filter.since);
  add("notes.created < ?", filter.until);
  add(`key IN (SELECT note FROM labels WHERE label IN ${LIST})`, filter.labels && asList(filter.labels));
  return { sql: parts.map(({ sql }) => sql).join(" AND ") || "true", values: parts.flatMap(({ values }) => values) };
}

/** In the order of `keys`. */
export function notesByKey(index: Database, keys: readonly number[]): IndexedNote[] {
  if (keys.length === 0) return [];
  const sql =
    "SELECT content.key, content.json FROM json_each(?) CROSS JOIN note_content AS content ON content.key = value";
  return index
    .all<{ key: number; json: string }>(sql, asList(keys))
    .map(({ key, json }) => ({ ...parseStored(json), key }));
}

function notesWhere(index: Database, clauses: string, ...values: SqlValue[]): IndexedNote[] {
  return notesByKey(index, index.column("key", `SELECT key FROM notes WHERE ${clauses}`, ...values));
}

export const RECENT_FIRST = "ORDER BY created DESC, id DESC, user";

/** Recent first. */
export function filterNotes(index: Database, filter: NoteFilter, limit = -1): IndexedNote[] {
  const { sql, values } = conditionOf(filter);
  return notesWhere(index, `${sql} ${RECENT_FIRST} LIMIT ?`, ...values, limit);
}

/** The first `limit` of `keys` that pass the filter. */
export function firstPassing(index: Database, keys: readonly number[], filter: NoteFilter, limit: number): number[] {
  if (keys.length === 0) return [];
  const { sql, values } = conditionOf(filter);
  const passing = `SELECT key FROM (SELECT value FROM json_each(?)) CROSS JOIN notes ON key = value WHERE ${sql} LIMIT ?`;
  return index.column("key", passing, asList(keys), ...values, limit);
}

/** Those of `keys` that have one of the labels. */
export function keysLabelled(index: Database, keys: readonly number[], labels: readonly string[]): number[] {
  if (keys.length === 0 || labels.length === 0) return [];
  const labelled = `SELECT 1 FROM labels WHERE label IN ${LIST} AND labels.created = notes.created AND note = notes.key`;
  return index.column(
    "key",
    `SELECT key FROM notes WHERE key IN ${LIST} AND EXISTS (${labelled})`,
    asList(keys),
    asList(labels),
  );
}

export function countNotes(index: Database, filter: NoteFilter): number {
  const { sql, values } = conditionOf(filter);
  return index.get<{ count: number }>(`SELECT count(*) AS count FROM notes WHERE ${sql}`, ...values)?.count ?? 0;
}

/** The notes whose id, or short id, starts with `prefix`, in the order they were first seen. */
export function notesByIdPrefix(index: Database, prefix: string, limit: number): IndexedNote[] {
  const range = "(id >= ?1 AND id < ?2) OR (substr(id, 13) >= ?1 AND substr(id, 13) < ?2)";
  return notesWhere(index, `${range} ORDER BY +key LIMIT ?3`, prefix, `${prefix}~`, limit);
}

/** For each of `ids` that several users have used, those users. */
export function usersSharingIds(index: Database, ids: readonly string[]): Map<string, string[]> {
  const sql = `SELECT id, json_group_array(user) AS users FROM notes WHERE id IN ${LIST} GROUP BY id HAVING count(*) > 1`;
  return new Map(
    index.all<{ id: string; users: string }>(sql, asList(ids)).map((row) => [row.id, parseStored(row.users)]),
  );
}

/** The distinct values of one kind of label that start with `prefix`. */
export function labelValues(index: Database, kind: LabelKind, prefix = ""): string[] {
  const start = label(kind, prefix);
  // Hops from one label to the next, where DISTINCT would read every note's row.
  const sql = `WITH RECURSIVE hop (label) AS (
      SELECT min(label) FROM labels WHERE label >= ?1 AND label < ?2
      UNION ALL SELECT (SELECT min(label) FROM labels WHERE label > hop.label AND label < ?2) FROM hop WHERE label NOT NULL
    ) SELECT label FROM hop WHERE label NOT NULL`;
  return index.all<{ label: string }>(sql, start, `${start}\u{10FFFF}`).map((row) => row.label.slice(kind.length + 1));
}

/** The distinct values of one kind of label that start with any of `prefixes`. */
export function labelValuesStarting(index: Database, kind: LabelKind, prefixes: readonly string[]): string[] {
  const sql = "SELECT DISTINCT label FROM json_each(?) CROSS JOIN labels ON label >= value AND label < value || '~'";
  const rows = index.all<{ label: string }>(sql, asList(prefixes.map((prefix) => label(kind, prefix))));
  return rows.map((row) => row.label.slice(kind.length + 1));
}

/** How many notes each label has, for those that have any; the rarest first. */
export function labelTotals(index: Database, labels: readonly string[]): Map<string, number> {
  if (labels.length === 0) return new Map();
  const sql = `SELECT label, count(*) AS total FROM labels WHERE label IN ${LIST} GROUP BY label ORDER BY total`;
  return new Map(index.all<{ label: string; total: number }>(sql, asList(labels)).map((row) => [row.label, row.total]));
}

/** The newest `limit` notes under any of `labels`, without their content. */
export function headsUnder(index: Database, labels: readonly string[], filter: NoteFilter, limit: number): NoteHead[] {
  if (labels.length === 0) return [];
  const { sql, values } = conditionOf(filter);
  const newest = `SELECT DISTINCT key, kind, inferred, labels.created FROM labels CROSS JOIN notes ON key = note
    WHERE label IN ${LIST} AND ${sql} ORDER BY labels.created DESC LIMIT ?`;
  return index.column(
    "json_object('key', key, 'kind', kind, 'inferred', inferred)",
    newest,
    asList(labels),
    ...values,
    limit,
  );
}

export interface NoteHead {
  readonly key: number;
  readonly kind: Kind;
  readonly inferred: 0 | 1;
}

const MOST_LABELS = 24;

/** The newest `limit` notes under each label, with how many notes the label has in all. */
export function newestUnderLabels(
  index: Database,
  labels: readonly string[],
  filter: NoteFilter,
  limit: number,
): Map<string, { keys: number[]; total: number }> {
  const { sql, values } = conditionOf(filter);
  const totals = [...labelTotals(index, labels)].slice(0, MOST_LABELS);
  const newest = `SELECT key FROM labels CROSS JOIN notes ON key = note WHERE label = ? AND ${sql}
    ORDER BY labels.created DESC LIMIT ?`;
  return new Map(
    totals.map(([name, total]) => [name, { keys: index.column("key", newest, name, ...values, limit), total }]),
  );
}
