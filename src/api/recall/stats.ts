// How much of the history has a real reason, and how the notes stand.

import type { Freshness } from "../../anchors/freshness-levels.ts";
import { type AnchorState, hasLanded, placeNotes } from "../../anchors/placement/placement.ts";
import { forgetSearches, type Via } from "../../index/history/landings.ts";
import { commitsWithReasons } from "../../index/queries/health.ts";
import { filterNotes, type IndexedNote } from "../../index/queries/notes.ts";
import type { Reader } from "../../notes/read/reader.ts";
import { placeAndAssess } from "../../notes/read/state.ts";
import { type NoteView, viewsOf } from "../../notes/read/view.ts";
import { parseTime } from "../../platform/dates.ts";
import { countBy } from "../../platform/lists.ts";
import { givesReason, type Kind } from "../../store/formats/note.ts";
import type { Caller } from "../caller.ts";
import { searching } from "../open-notes.ts";
import { type Use, useSince } from "./use.ts";

type Counts<Key extends string> = Partial<Record<Key, number>>;

/** The `--json` form of `stats`. A merge is counted only if it has a note. */
export interface Stats {
  readonly commits: {
    readonly total: number;
    readonly with_reason: number;
    readonly with_note: number;
    readonly inferred_only: number;
    /** Those whose own message gives a reason, with a note or without. */
    readonly reason_in_message: number;
  };
  /** The share of commits with a note that says why or how wrong, from 0 to 1. */
  readonly coverage: number;
  readonly shallow: boolean;
  readonly notes: {
    readonly total: number;
    readonly inferred: number;
    readonly with_reason: number;
    readonly private: number;
  };
  /** These leave out inferred notes. */
  readonly kinds: Counts<Kind>;
  readonly states: Counts<AnchorState>;
  readonly via: Counts<Via>;
  readonly freshness: Counts<Freshness>;
  readonly recall: Use;
}

export interface StatsOptions {
  /** Count what agents were shown from this time on, such as `7d` or `2026-12-01`. */
  readonly since?: string;
}

/** How much of the history has a recorded reason, and what agents were shown. */
export async function stats(caller: Caller, options: StatsOptions = {}): Promise<Stats> {
  const since = options.since === undefined ? undefined : parseTime(options.since).start;
  const counted = await searching(caller, (reader): Stats => {
    const stock = takeStock(reader).stats;
    const reason_in_message = commitsWithReasons(reader.index).filter((seq) => reader.checkout.head.has(seq)).length;
    return { ...stock, commits: { ...stock.commits, reason_in_message }, recall: useSince(reader, since) };
  });
  const message = "This clone is shallow, so older commits are not counted.";
  if (counted.shallow) caller.notify({ code: "shallow", message, follows: true });
  return counted;
}

export interface Reconciled extends Pick<Stats, "states" | "via" | "freshness"> {
  /** Not counting inferred ones. */
  readonly notes: number;
  readonly placed: number;
  /** The latest ten that have no commit. */
  readonly unplaced: readonly NoteView[];
}

/** Looks afresh for the commit of every note, and reports how that went. */
export function reconcile(caller: Caller): Promise<Reconciled> {
  return searching(caller, (reader) => {
    forgetSearches(reader.index);
    const { stats, unplaced } = takeStock(reader);
    const { states, via, freshness } = stats;
    const notes = stats.notes.total - stats.notes.inferred;
    const latest = viewsOf(reader, unplaced.slice(0, 10));
    return { notes, placed: notes - unplaced.length, states, via, freshness, unplaced: latest };
  });
}

type Stock = Omit<Stats, "commits" | "recall"> & { readonly commits: Omit<Stats["commits"], "reason_in_message"> };

/** Places and assesses every note, so nothing is left for a later read to do. */
export function takeStock(reader: Reader): { stats: Stock; unplaced: IndexedNote[] } {
  const { graph, head, incomplete } = reader.checkout;
  const all = filterNotes(reader.index, {});
  const written = all.filter(({ note }) => note.provenance !== "inferred");
  const judged = placeAndAssess(reader, written);
  const placements = placeNotes(
    reader,
    all.filter(({ key }) => !judged.has(key)),
  );
  for (const [key, { placement }] of judged) placements.set(key, placement);
  const commitsOf = (notes: readonly IndexedNote[]): Set<string | null> =>
    new Set(
      notes
        .flatMap(({ key }) => placements.get(key) ?? [])
        .filter(hasLanded)
        .map(({ commit }) => commit),
    );
  const reasoned = written.filter(({ note }) => givesReason(note));
  const [withReason, withNote, withAny] = [commitsOf(reasoned), commitsOf(written), commitsOf(all)];
  const history = graph.between(
    [],
    head.tips.flatMap((tip) => graph.find(tip)?.seq ?? []),
  );
  const total = history.filter(({ parents, oid }) => parents.length < 2 || withAny.has(oid)).length;
  const placed = written.flatMap(({ key }) => placements.get(key) ?? []);
  const stats = {
    commits: {
      total,
      with_reason: withReason.size,
      with_note: withNote.size,
      inferred_only: withAny.size - withNote.size,
    },
    coverage: withReason.size / (total || 1),
    shallow: incomplete,
    notes: {
      total: all.length,
      inferred: all.length - written.length,
      with_reason: reasoned.length,
      private: written.filter(({ scope }) => scope === "private").length,
    },
    kinds: countBy(written, ({ note }) => note.kind),
    states: countBy(placed, ({ state }) => state),
    via: countBy(
      placed.flatMap(({ via }) => via ?? []),
      (via) => via,
    ),
    freshness: countBy(judged.values(), ({ condition }) => condition.freshness),
  };
  return { stats, unplaced: written.filter(({ key }) => !placements.get(key)?.commit) };
}
