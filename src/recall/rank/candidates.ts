// The notes that a subject is about, in an order in which no one writer can crowd out the rest.

import type { Checkout } from "../../index/history/checkout.ts";
import { type IndexedNote, type NoteFilter, notesByIdPrefix, notesByKey } from "../../index/queries/notes.ts";
import type { Reader } from "../../notes/read/reader.ts";
import { DAY } from "../../platform/clock.ts";
import { unique } from "../../platform/lists.ts";
import type { PromptTerms } from "./prompt-terms.ts";
import { type Ranked, type Ranking, rankerFor, type Subject, scoreOf } from "./rank.ts";

/** From the nearest: the lines that an edit changed, those that were seen, and the function around them. */
export const NEARNESSES = ["changed", "lines", "function"] as const;
export type Nearness = (typeof NEARNESSES)[number];

export interface Via {
  readonly way: "upstream" | "upstream macro" | "downstream";
  readonly name: string;
  readonly distance: number;
  readonly model: string;
}

export type Candidate = IndexedNote & {
  readonly score: number;
  /** Absent for one that was carried over from a parent session. */
  readonly rank?: Ranked;
  /** The file at hand that brought it. */
  readonly file?: string;
  readonly nearness?: Nearness | undefined;
  /** It is on `name`, which dbt's lineage ties to the model at hand. */
  readonly via?: Via | undefined;
  /** It comes when its own lines do, so it need not be given before. */
  readonly canWait?: boolean;
};

export interface Candidates {
  readonly candidates: readonly Candidate[];
  /** How many more fit, but were too many to look at. */
  readonly unseen: number;
  readonly prompt?: RankedPrompt;
}

export interface RankedPrompt extends PromptTerms {
  /** The keys of the notes that fit it best, even if not well enough to be given. */
  readonly best: readonly number[];
}

/** Among notes that fit about as well, a finding goes first, and so does a note from the branch being worked on. */
const BONUS = { finding: 1.15, thisBranch: 1.1 };

/** What is worked on next has most often been changed lately. */
const OLDER = 0.05;

/** A writer has this many turns before every other has had theirs. A digest has room for three notes at the least. */
const TURNS = 2;

/** What the parent was given goes before the notes that are merely on the files being worked on. */
const CARRIED_SCORE = 100;
const MOST_CARRIED = 30;

export function injectableBy({ trust }: Reader): NoteFilter {
  return { reasoned: true, derived: true, audience: trust.audience };
}

/** At most `limit` of each ranking are read. */
export function candidatesFor(reader: Reader, subject: Subject, limit: number): Candidates {
  const { audience } = reader.trust;
  const filter = injectableBy(reader);
  const fitting = ({ ranked }: Ranking): Ranked[] => ranked.filter(({ flaw }) => !flaw);
  const rank = rankerFor(reader, subject);
  const ranking = rank(filter);
  const found = withNotes(reader, fitting(ranking).slice(0, limit));
  const [loudest, second] = unique(found.filter(({ note }) => note.provenance !== "inferred").map(({ user }) => user));
  // Ranking looks at a bounded number of notes, all of which one writer can supply.
  const hasOthers = audience.users.some((user) => user !== loudest) || loudest !== reader.store.config.user;
  const others =
    loudest && found.length > TURNS && !second && hasOthers
      ? withNotes(reader, fitting(rank({ ...filter, inferred: false, exceptUser: loudest })).slice(0, limit))
      : [];
  const carried = carriedNotes(reader, subject.carried ?? []);
  const notCarried = [...found, ...others].filter(({ key }) => !carried.some((held) => held.key === key));
  const unseen = Math.max(ranking.crowd, fitting(ranking).length) - found.length - others.length;
  const prompt = { ...ranking.prompt, best: ranking.ranked.map(({ key }) => key) };
  return { candidates: [...carried, ...notCarried], unseen: Math.max(0, unseen), prompt };
}

export function withNotes({ index, checkout }: Reader, ranked: readonly Ranked[]): Candidate[] {
  const ranks = new Map(ranked.map((rank) => [rank.key, rank]));
  const sideBranch = checkout.branch === checkout.defaultBranch ? undefined : checkout.branch;
  const ageOf = ageAt(checkout);
  return notesByKey(index, [...ranks.keys()]).map((held) => {
    const { kind, anchor } = held.note;
    const rank = ranks.get(held.key);
    const bonus =
      (kind === "finding" ? BONUS.finding : 1) * (sideBranch && held.branch === sideBranch ? BONUS.thisBranch : 1);
    // A note on twenty files says less about any one of them.
    const focus = Math.max(1, anchor.paths.length) ** -0.25;
    const canWait = isOfItsLines(held);
    const recency = canWait && !held.ground ? Math.exp(-OLDER * ageOf(held)) : 1;
    return { ...held, rank, canWait, score: (rank ? scoreOf(rank, focus) : 0) * bonus * recency };
  });
}

/** A change is about the lines that its commit wrote. */
export function isOfItsLines({ note: { kind, anchor } }: IndexedNote): boolean {
  return kind === "change" && anchor.sha !== "" && anchor.paths.length > 0;
}

/** Gives a note's age at HEAD, on a scale that rises by 1 for the first week and as much again for the next three. */
export function ageAt({ graph, head }: Checkout): (held: IndexedNote) => number {
  const now = graph.find(head.tips[0] ?? "")?.committed ?? 0;
  return ({ note }) => Math.log1p(Math.max(0, now - note.created) / (4 * DAY));
}

function carriedNotes({ index }: Reader, names: readonly string[]): Candidate[] {
  return names.slice(-MOST_CARRIED).flatMap((name) => {
    const [, user, id] = name.match(/^([^-]+)-(.+)$/) ?? [];
    const notes = id ? notesByIdPrefix(index, id, 20) : [];
    return notes
      .filter((held) => held.user === user && held.note.id === id)
      .map((held) => ({ ...held, score: CARRIED_SCORE }));
  });
}

export function takingTurns<Note extends Candidate>(notes: readonly Note[], worth: (note: Note) => number): Note[] {
  const taken = new Map<string, number>();
  const inRounds = notes
    .toSorted((a, b) => worth(b) - worth(a) || b.note.created - a.note.created)
    .map((note) => {
      // Commit messages lie under the reader's id, and are everyone's.
      const turn = note.ground ? 0 : (taken.get(note.user) ?? 0);
      if (!note.ground) taken.set(note.user, turn + 1);
      return { note, round: Math.floor(turn / TURNS) };
    });
  return inRounds.sort((a, b) => a.round - b.round).map(({ note }) => note);
}
