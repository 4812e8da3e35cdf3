// What searching history has found for each note, and what was derived from its commit.
import { asList, type Database, LIST, parseStored } from "../sqlite.ts";

/** The kinds of evidence, from the surest to the least sure. */
export type Via =
  | "commit"
  | "rewrite"
  | "patch-id"
  | "branch-patch-id"
  | "pull-request"
  | "squash-message"
  | "tree"
  | "fingerprint"
  | "same-place"
  | "upkeep";

export interface Landing {
  readonly seq: number;
  readonly via: Via;
  /** How much of the change it carries, from 0 to 1. */
  readonly share: number;
  /** It has the author's date and the subject of the note's own commit. */
  readonly isSameWriting: boolean;
}

export interface Search {
  readonly upTo: number;
  readonly landings: readonly Landing[];
}

function read<Value>(index: Database, table: string, keys: readonly number[]): Map<number, Value> {
  if (keys.length === 0) return new Map();
  const rows = index.all<{ note: number; json: string }>(
    `SELECT note, json FROM ${table} WHERE note IN ${LIST}`,
    asList(keys),
  );
  return new Map(rows.map(({ note, json }) => [note, parseStored(json)]));
}

function save(index: Database, table: string, values: ReadonlyMap<number, unknown>): void {
  const rows = [...values].map(([key, value]) => [key, JSON.stringify(value)]);
  index.insert(table, rows, "ON CONFLICT DO UPDATE SET json = excluded.json");
}

export function readSearches(index: Database, keys: readonly number[]): Map<number, Search> {
  return read(index, "searches", keys);
}

export function saveSearches(index: Database, searches: ReadonlyMap<number, Search>): void {
  save(index, "searches", searches);
}

export function forgetSearches(index: Database): void {
  index.run("DELETE FROM searches");
}

/** anchors/follow/baseline.ts says what one is. */
export function readBaselines<Baseline>(index: Database, keys: readonly number[]): Map<number, Baseline> {
  return read(index, "baselines", keys);
}

export function saveBaselines(index: Database, baselines: ReadonlyMap<number, unknown>): void {
  save(index, "baselines", baselines);
}
