// How well notes' words fit a prompt's: BM25F with word pairs, over a shortlist of bounded size.

import { firstPassing, type NoteFilter } from "../../index/queries/notes.ts";
import { keysWithTerms, latestWithAll, termsByKey } from "../../index/queries/text.ts";
import type { NoteTerms } from "../../index/refresh/note-rows.ts";
import { lengthOfTerms } from "../../index/refresh/note-rows.ts";
import { FIRST_NOTE_KEY } from "../../index/schema.ts";
import type { Database } from "../../index/sqlite.ts";
import { isInAnyProject } from "./everyday-words.ts";
import type { PromptTerms } from "./prompt-terms.ts";

const FIELD_WEIGHTS = [
  ["title", 3],
  ["body", 1],
  ["place", 0.5],
] as const;
const BM25 = { saturation: 1.2, lengthPenalty: 0.65 };

/** A change with a long story is a large one, and so the likelier to matter. */
const LENGTH_PENALTY_OF_CHANGES = 0.3;

/** Bounds on the work: the most telling terms first, until their lists of notes add up to `postings`. */
const BUDGET = { terms: 24, postings: 4000, shortlist: 40, named: 30, commonTerms: 3 };

/** What the newest commit's message counts for, and how that fades with each so many commits. */
const MESSAGES = { newest: 1.5, lately: 30, fading: 0.08 };

/** Among so few, one word of a title is no chance match. */
const FEW_NOTES = 50;

const KEY_RANGE = 2 ** 32;

export interface Wording {
  readonly score: number;
  /** The prompt's terms that the note has, the most telling first. */
  readonly shared: readonly string[];
  /** The prompt's pairs of neighbouring terms that it has side by side too. */
  readonly pairs: readonly string[];
  /** Its title has all that is particular to the prompt, which among many notes must be more than one word. */
  readonly isComplete: boolean;
}

/** Gives the wording of the notes that may fit best: of all that pass `filter`, and of those in `named`. */
export type Weigher = (filter: NoteFilter, named: readonly number[]) => Map<number, Wording>;

/** A second call weighs only the notes that the first did not. */
export function weigherFor(index: Database, prompt: Asked): Weigher {
  if (prompt.terms.size === 0) return () => new Map();
  const { rough, skipped } = roughScores(index, prompt);
  const weighed = new Map<number, Wording>();
  return (filter, named) => {
    // Where even the best terms are too common to list, the notes that have them all stand in.
    const common = skipped.length > 0 ? latestWithAll(index, skipped, filter, BUDGET.shortlist / 2) : [];
    const shortlist = [
      ...bestPassing(index, rough, filter),
      ...common,
      ...bestFirst(new Map(named.map((key) => [key, rough.get(key) ?? 0])), BUDGET.named),
    ];
    const fresh = shortlist.filter((key) => !weighed.has(key));
    for (const [key, wording] of wordingsOf(index, prompt, fresh)) weighed.set(key, wording);
    return new Map([...weighed].filter(([key]) => shortlist.includes(key)));
  };
}

/** The wording of all of `sure`, and of those of `others` that may fit best. */
export function wordingAmong(
  index: Database,
  asked: Asked,
  sure: readonly number[],
  others: readonly number[],
): Map<number, Wording> {
  if (asked.terms.size === 0) return new Map();
  const rough = others.length > BUDGET.named ? roughScores(index, asked).rough : undefined;
  const likely = rough ? bestFirst(new Map(others.map((key) => [key, rough.get(key) ?? 0])), BUDGET.named / 2) : others;
  return wordingsOf(index, asked, [...sure, ...likely]);
}

/** What some prompts have asked, which need not have one topic. */
export type Asked = Omit<PromptTerms, "topic"> & Partial<Pick<PromptTerms, "topic">> & { readonly lastCommit?: number };

function wordingsOf(index: Database, asked: Asked, keys: readonly number[]): Map<number, Wording> {
  const penaltyOf = (key: number): number =>
    key < FIRST_NOTE_KEY || !asked.topic ? LENGTH_PENALTY_OF_CHANGES : BM25.lengthPenalty;
  // A search skips the other terms, which are most, without making a string of each.
  const wanted = new RegExp(`(?<![^ ])(?:${[...asked.terms.keys()].join("|")})(?![^ ])`, "g");
  return new Map(
    [...termsByKey(index, keys)].map(([key, terms]) => [
      key,
      wordingOf(asked, wanted, terms, weightOf(key, asked), penaltyOf(key)),
    ]),
  );
}

/** Among all of history's messages one always fits by chance, but hardly among the latest. A message's key is its seq. */
function weightOf(key: number, { lastCommit }: Asked): number {
  if (key >= FIRST_NOTE_KEY || lastCommit === undefined) return 1;
  return MESSAGES.newest * (1 + Math.max(0, lastCommit - key) / MESSAGES.lately) ** -MESSAGES.fading;
}

/** Nearly all notes pass the filter as a rule, so the rest of the list is looked at only if they do not. */
function bestPassing(index: Database, scores: ReadonlyMap<number, number>, filter: NoteFilter): number[] {
  const among = (count: number): number[] => firstPassing(index, bestFirst(scores, count), filter, BUDGET.shortlist);
  const found = among(4 * BUDGET.shortlist);
  return found.length === BUDGET.shortlist || scores.size <= 4 * BUDGET.shortlist ? found : among(scores.size);
}

/** Then the latest. Thousands of keys sort several times faster as plain numbers, with the score in their high digits. */
function bestFirst(scores: ReadonlyMap<number, number>, count: number): number[] {
  const packed = new Float64Array(scores.size);
  let at = 0;
  scores.forEach((score, key) => {
    packed[at++] = Math.round(score * 10_000) * KEY_RANGE + key;
  });
  return Array.from(packed.sort().reverse().subarray(0, count), (both) => both % KEY_RANGE);
}

/** For each note, the worth of the listed terms that it has. `skipped` is the best terms, if too few were listed. */
function roughScores(index: Database, asked: Asked): { rough: Map<number, number>; skipped: string[] } {
  const { terms } = asked;
  const listed: string[] = [];
  let postings = 0;
  for (const [term, { notes }] of terms) {
    if (postings + notes > BUDGET.postings) continue;
    postings += notes;
    if (listed.push(term) === BUDGET.terms) break;
  }
  const rough = new Map<number, number>();
  for (const [term, keys] of keysWithTerms(index, listed)) {
    const worth = terms.get(term)?.worth ?? 0;
    for (const key of keys) rough.set(key, (rough.get(key) ?? 0) + worth * weightOf(key, asked));
  }
  const best = [...terms.keys()].slice(0, BUDGET.commonTerms);
  return { rough, skipped: listed.length < best.length ? best : [] };
}

function wordingOf(
  { terms, pairs, corpus, topic }: Asked,
  wanted: RegExp,
  note: NoteTerms,
  weight: number,
  penalty: number,
): Wording {
  const frequencies = new Map<string, number>();
  for (const [field, times] of FIELD_WEIGHTS) {
    let [previous, end] = ["", -2];
    for (let match = wanted.exec(note[field]); match; match = wanted.exec(note[field])) {
      const term = match[0];
      frequencies.set(term, (frequencies.get(term) ?? 0) + times);
      const pair = match.index === end + 1 && `${previous} ${term}`;
      if (pair && pairs.has(pair)) frequencies.set(pair, (frequencies.get(pair) ?? 0) + times);
      previous = term;
      end = wanted.lastIndex;
    }
  }
  const relativeLength = lengthOfTerms(note) / (corpus.length / corpus.notes || 1);
  const damping = BM25.saturation * (1 - penalty + penalty * relativeLength);
  const worthOf = (key: string): number => terms.get(key)?.worth ?? pairs.get(key) ?? 0;
  let score = 0;
  for (const [key, frequency] of frequencies) score += (worthOf(key) * frequency) / (frequency + damping);
  const shared = [...frequencies.keys()].filter((key) => terms.has(key)).sort((a, b) => worthOf(b) - worthOf(a));
  const isOwnWord = (term: string): boolean => topic?.particular.has(term) === true && !isInAnyProject(term);
  const isComplete =
    topic !== undefined &&
    (topic.particular.size > 1 || (corpus.notes <= FEW_NOTES && shared.some(isOwnWord))) &&
    topic.particular.size <= shared.length &&
    [...topic.particular.keys()].every((term) => ` ${note.title} `.includes(` ${term} `));
  return { score: score * weight, shared, pairs: [...frequencies.keys()].filter((key) => pairs.has(key)), isComplete };
}
