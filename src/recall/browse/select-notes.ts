// The notes that `list` or `query` would give, narrowed by the filters that only the survey can answer.
import { FRESHNESSES } from "../../anchors/freshness-levels.ts";
import { resolveCommit } from "../../git/refs.ts";
import { label } from "../../index/labels.ts";
import { completionsOf, keysOf } from "../../index/queries/keys.ts";
import { firstPassing, type NoteFilter, notesByIdPrefix } from "../../index/queries/notes.ts";
import { termsOf } from "../../index/terms.ts";
import { parseFilter, type TypedFilter } from "../../notes/read/filters.ts";
import type { Reader } from "../../notes/read/reader.ts";
import { usageError } from "../../platform/errors.ts";
import { unique } from "../../platform/lists.ts";
import { type QueryResult, queryNotes } from "../search/query.ts";
import type { Survey } from "./survey.ts";

export interface Selection extends TypedFilter {
  readonly q?: string;
  /** A freshness, or `stale` for what `list --stale` gives. */
  readonly freshness?: string;
  /** A revision, or `none` for the notes that are not in HEAD's history. */
  readonly commit?: string;
}

export interface Selected {
  /** Best first for a search, and otherwise recent first. */
  readonly keys: readonly number[];
  /** How loosely the words were taken, because no note has them all as they were typed. */
  readonly match: "exact" | "some-words" | "completed";
  /** More notes match the words than are given. */
  readonly isCut: boolean;
}

const MOST_MATCHES = 500;

/** Where a filter is applied after the search, it must have more than the best few to choose from. */
const MOST_NARROWED = 10_000;

export function selectNotes(reader: Reader, survey: Survey, selection: Selection): Selected {
  const { index, store } = reader;
  const listed = parseFilter(reader, store.repo.root, selection);
  const tests = [...freshnessTest(survey, selection), ...commitTest(reader, survey, selection)];
  const fits = (key: number): boolean => tests.every((test) => test(key));
  const text = selection.q ?? "";
  if (text.trim() === "") return { keys: keysOf(index, listed).filter(fits), match: "exact", isCut: false };
  const filter = { ...listed, derived: true };
  const limit = tests.length > 0 ? MOST_NARROWED : MOST_MATCHES;
  const { notes, match } = searchAsTyped(reader, text, filter, limit);
  const named = /^[\da-f-]{8,}$/i.test(text.trim()) ? notesByIdPrefix(index, text.trim().toLowerCase(), 20) : [];
  const keyOf = ({ key }: { key: number }): number => key;
  const keys = unique([...firstPassing(index, named.map(keyOf), filter, 20), ...notes.map(keyOf)]).filter(fits);
  return {
    keys: keys.slice(0, MOST_MATCHES),
    match: notes.length > 0 && keys.length > 0 ? match : "exact",
    isCut: notes.length === limit || keys.length > MOST_MATCHES,
  };
}

/** Gives what `query` does. Only where that is nothing may the last word be the start of one, unless a space has ended it. */
function searchAsTyped(
  reader: Reader,
  text: string,
  filter: NoteFilter,
  limit: number,
): Pick<QueryResult, "notes"> & Pick<Selected, "match"> {
  const { notes, isPartial } = queryNotes(reader, text, filter, limit);
  const start = text.match(/(?<!\S)[\p{L}\p{N}]+$/u)?.[0];
  const isWhole =
    notes.length > 0 ||
    !start ||
    termsOf(start).sequence.length > 1 ||
    // A word that some note has is whole, even if the filters leave that note out.
    queryNotes(reader, start, { derived: true }, 1).notes.length > 0;
  if (isWhole) return { notes, match: isPartial ? "some-words" : "exact" };
  const endings = completionsOf(reader.index, start.toLowerCase());
  return { notes: queryNotes(reader, text, filter, limit, endings).notes, match: "completed" };
}

type Test = (key: number) => boolean;

function freshnessTest(survey: Survey, { freshness }: Selection): Test[] {
  if (!freshness) return [];
  const known = ["stale", ...FRESHNESSES];
  if (!known.includes(freshness))
    throw usageError("bad-freshness", `"${freshness}" is not a freshness.`, `Use one of: ${known.join(", ")}.`);
  if (freshness === "stale") return [(key) => survey.get(key)?.isStale === true];
  // The survey leaves out commits' messages and decision records, whose code is never judged.
  return [(key) => (survey.covers(key) ? survey.get(key)?.freshness : "unknown") === freshness];
}

function commitTest({ store, index }: Reader, survey: Survey, { commit }: Selection): Test[] {
  if (!commit) return [];
  if (commit === "none") return [(key) => survey.get(key)?.hasLanded === false];
  const oid = resolveCommit(store.repo, commit.trim());
  if (!oid) throw usageError("bad-commit", `"${commit}" names no one commit here.`, "Give more of its id, or a tag.");
  const messages = new Set(keysOf(index, { labels: [label("commit", oid)], inferred: true, derived: true }));
  return [(key) => messages.has(key) || survey.get(key)?.commit === oid];
}
