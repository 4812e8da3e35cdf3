// Finds notes by their terms.
import { type Condition, conditionOf, type NoteFilter } from "./note-queries.ts";
import type { NoteTerms } from "./note-rows.ts";
import { asList, type Database, LIST } from "./sqlite.ts";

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
  return index.all<{ key: number }>(best, matchExpression(query), ...values, scanned, limit).map(({ key }) => key);
}

/** How many notes hold each of the terms that any note holds. */
export function termCounts(index: Database, terms: Iterable<string>): Map<string, number> {
  const sql = `SELECT json_group_object(term, notes) AS counts FROM term_counts WHERE term IN ${LIST}`;
  return new Map(Object.entries(JSON.parse(index.get<{ counts: string }>(sql, asList(terms))?.counts ?? "{}")));
}

export function termsByKey(index: Database, keys: readonly number[]): Map<number, NoteTerms> {
  const sql = `SELECT rowid AS key, title, body, place FROM note_terms WHERE rowid IN ${LIST}`;
  return new Map(index.all<NoteTerms & { key: number }>(sql, asList(keys)).map((row) => [row.key, row]));
}
