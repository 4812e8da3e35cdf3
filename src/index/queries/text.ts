// Finds notes by their terms.

import type { NoteTerms } from "../refresh/note-rows.ts";
import { asList, type Database, LIST, parseStored } from "../sqlite.ts";
import { type Condition, conditionOf, type NoteFilter } from "./notes.ts";

/** Terms that must stand next to each other. */
export type Phrase = readonly string[];

/** Any one of several spellings of the same thing. */
export type Alternatives = readonly Phrase[];

export interface TextQuery {
  readonly parts: readonly Alternatives[];
  readonly require: "all" | "any";
}

function matchExpression({ parts, require }: TextQuery): string {
  const anyOf = (phrases: Alternatives): string => `(${phrases.map((phrase) => `"${phrase.join(" ")}"`).join(" OR ")})`;
  return parts.map(anyOf).join(require === "all" ? " AND " : " OR ");
}

/** The best `limit` notes by BM25. Of more than `scanned` matches, only the latest indexed are weighed. */
export function bestMatches(
  index: Database,
  query: TextQuery,
  filter: NoteFilter,
  { limit, scanned }: { limit: number; scanned: number },
): number[] {
  if (query.parts.length === 0) return [];
  const { sql, values }: Condition = conditionOf(filter);
  const matches = `SELECT key, created, bm25(note_terms, 3, 1, 1) * (CASE WHEN inferred THEN 0.5 ELSE 1 END) AS score
    FROM note_terms CROSS JOIN notes ON key = note_terms.rowid WHERE note_terms MATCH ? AND ${sql}
    ORDER BY note_terms.rowid DESC LIMIT ?`;
  const best = `SELECT key FROM (${matches}) ORDER BY score, created DESC LIMIT ?`;
  return index.column("key", best, matchExpression(query), ...values, scanned, limit);
}

/** For text that has no terms, such as `don't` or `=>`. It reads notes until it has enough, latest first. */
export function notesContaining(index: Database, text: string, filter: NoteFilter, limit: number): number[] {
  const { sql, values } = conditionOf(filter);
  const words = `replace(lower((SELECT group_concat(value, ' ') FROM json_each(note_content.json, '$.note.body'))), '’', char(39))`;
  const found = `SELECT key FROM notes CROSS JOIN note_content USING (key) WHERE ${sql}
    AND instr(${words}, replace(lower(?), '’', char(39))) ORDER BY key DESC LIMIT ?`;
  return index.column("key", found, ...values, text, limit);
}

/** How many notes hold each of the terms that any note holds. */
export function termCounts(index: Database, terms: Iterable<string>): Map<string, number> {
  const sql = `SELECT json_group_object(term, notes) AS counts FROM term_counts WHERE term IN ${LIST}`;
  return new Map(Object.entries(parseStored(index.get<{ counts: string }>(sql, asList(terms))?.counts ?? "{}")));
}

export function termsByKey(index: Database, keys: readonly number[]): Map<number, NoteTerms> {
  const sql = `SELECT rowid AS key, title, body, place FROM note_terms WHERE rowid IN ${LIST}`;
  return new Map(index.all<NoteTerms & { key: number }>(sql, asList(keys)).map((row) => [row.key, row]));
}

/** The keys of the notes that hold each term. It reads nothing else, and so costs a fraction of a ranked search. */
export function keysWithTerms(index: Database, terms: readonly string[]): Map<string, number[]> {
  if (terms.length === 0) return new Map();
  const keys = `SELECT json_group_array(rowid) FROM note_terms WHERE note_terms MATCH '"' || value || '"'`;
  const sql = `SELECT value AS term, (${keys}) AS keys FROM json_each(?)`;
  return new Map(
    index.all<{ term: string; keys: string }>(sql, asList(terms)).map(({ term, keys }) => [term, parseStored(keys)]),
  );
}

/** The latest indexed notes that hold all of `terms`. */
export function latestWithAll(index: Database, terms: readonly string[], filter: NoteFilter, limit: number): number[] {
  const { sql, values } = conditionOf(filter);
  const latest = `SELECT key FROM note_terms CROSS JOIN notes ON key = note_terms.rowid
    WHERE note_terms MATCH ? AND ${sql} ORDER BY note_terms.rowid DESC LIMIT ?`;
  const expression = matchExpression({ parts: terms.map((term) => [[term]]), require: "all" });
  return index.column("key", latest, expression, ...values, limit);
}
