// How well notes' words fit a prompt's: BM25F with word pairs, over a shortlist of bounded size.

import { firstPassing, type NoteFilter } from "../../index/queries/notes.ts";
import { keysWithTerms, latestWithAll, termsByKey } from "../../index/queries/text.ts";
import type { NoteTerms } from "../../index/refresh/note-rows.ts";
import { FIRST_NOTE_KEY } from "../../index/schema.ts";
import type { Database } from "../../index/sqlite.ts";
import type { PromptTerms } from "./prompt-terms.ts";

const FIELD_WEIGHTS = [
  ["title", 3],
  ["body", 1],
  ["place", 0.5],
] as const;
const SATURATION = 1.2;
const LENGTH_PENALTY = 0.65;

/** Bounds on the work: the most telling terms first, until their lists of notes add up to `postings`. */
const BUDGET = { terms: 24, postings: 4000, shortlist: 40, named: 30, commonTerms: 3 };

const MESSAGE_WEIGHT = 0.9;

const KEY_RANGE = 2 ** 32;

export interface Wording {
  readonly score: number;
  /** The prompt's terms that the note has, the most telling first. */
  readonly shared: readonly string[];
  /** Its title has all that is particular to the prompt, which is more than one word. */
  readonly isComplete: boolean;
}

/** The wording of the notes that may fit best: of all, and of those in `named`. */
export function weighWording(
  index: Database,
  prompt: PromptTerms,
  filter: NoteFilter,
  named: readonly number[],
): Map<number, Wording> {
  if (prompt.terms.size === 0) return new Map();
  const { rough, skipped } = roughScores(index, prompt);
  // Where even the best terms are too common to list, the notes that have them all stand in.
  const common = skipped.length > 0 ? latestWithAll(index, skipped, filter, BUDGET.shortlist / 2) : [];
  const shortlist = [
    ...bestPassing(index, rough, filter),
    ...common,
    ...bestFirst(new Map(named.map((key) => [key, rough.get(key) ?? 0])), BUDGET.named),
  ];
  return wordingsOf(index, prompt, shortlist);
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
export type Asked = Omit<PromptTerms, "topic"> & Partial<Pick<PromptTerms, "topic">>;

function wordingsOf(index: Database, asked: Asked, keys: readonly number[]): Map<number, Wording> {
  return new Map([...termsByKey(index, keys)].map(([key, terms]) => [key, wordingOf(asked, terms, weightOf(key))]));
}

/** There are far more commit messages than notes, so one is likelier to fit by chance. */
function weightOf(key: number): number {
  return key < FIRST_NOTE_KEY ? MESSAGE_WEIGHT : 1;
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
function roughScores(index: Database, { terms }: Asked): { rough: Map<number, number>; skipped: string[] } {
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
    for (const key of keys) rough.set(key, (rough.get(key) ?? 0) + worth * weightOf(key));
  }
  const best = [...terms.keys()].slice(0, BUDGET.commonTerms);
  return { rough, skipped: listed.length < best.length ? best : [] };
}

function wordingOf({ terms, pairs, corpus, topic }: Asked, note: NoteTerms, weight: number): Wording {
  const frequencies = new Map<string, number>();
  for (const [field, times] of FIELD_WEIGHTS) {
    let previous: string | undefined;
    for (const term of note[field].split(" ")) {
      if (!terms.has(term)) {
        previous = undefined;
        continue;
      }
      frequencies.set(term, (frequencies.get(term) ?? 0) + times);
      const pair = previous && `${previous} ${term}`;
      if (pair && pairs.has(pair)) frequencies.set(pair, (frequencies.get(pair) ?? 0) + times);
      previous = term;
    }
  }
  const relativeLength = (note.title.length + note.body.length) / (corpus.length / corpus.notes || 1);
  const damping = SATURATION * (1 - LENGTH_PENALTY + LENGTH_PENALTY * relativeLength);
  const worthOf = (key: string): number => terms.get(key)?.worth ?? pairs.get(key) ?? 0;
  let score = 0;
  for (const [key, frequency] of frequencies) score += (worthOf(key) * frequency) / (frequency + damping);
  const shared = [...frequencies.keys()].filter((key) => terms.has(key)).sort((a, b) => worthOf(b) - worthOf(a));
  const isComplete =
    topic !== undefined &&
    topic.particular.size > 1 &&
    topic.particular.size <= shared.length &&
    [...topic.particular.keys()].every((term) => ` ${note.title} `.includes(` ${term} `));
  return { score: score * weight, shared, isComplete };
}
