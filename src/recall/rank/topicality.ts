// Whether a prompt is about this repository at all. A score cannot tell: among thousands of notes, one always shares
// a few words with anything.
import { sum } from "../../platform/lists.ts";
import { isEveryday } from "./everyday-words.ts";
import { isOfTheTrade } from "./trade-words.ts";

/** Fitted together with the gate in rank.ts; see docs/performance.md. */
const WEIGHTS = { jargon: 1.9, coverage: 1.7, strangeness: 0.4, length: 0.15, phrasing: 0.9, ownWord: 0.55 };

const USUAL_TERMS = 12;

/** With these, a prompt is neither more nor less familiar. */
const USUAL = { phrasing: 0.42, ownWord: 0.6 };

/** In characters of terms: some two thousand notes. Among few, it means little that a word or a pair is rare. */
const MUCH_WRITTEN = 800_000;

/** In an unspaced script most pairs of characters straddle two words, so one that no note has says little. */
const UNKNOWN_PAIR = 0.2;

export interface Topic {
  /** The weight of each term that is no everyday one. */
  readonly particular: ReadonlyMap<string, number>;
  readonly particularWeight: number;
  /** How widely the notes use those terms, from 0 to 1. Words that many use are the project's own. */
  readonly jargon: number;
  /** The same, for the most widely used one that other projects seldom use. */
  readonly ownWord: number;
  readonly doubt: number;
}

/** `counts` is how many of `notes` have each term, and `written` the length of all their text. */
export function topicOf(
  weights: ReadonlyMap<string, number>,
  counts: ReadonlyMap<string, number>,
  notes: number,
  written: number,
): Topic {
  const particular = new Map<string, number>();
  let [all, familiar, unknown, ownWord] = [0, 0, 0, 0];
  for (const [term, usual] of weights) {
    const count = counts.get(term) ?? 0;
    const weight = count === 0 && term >= "\u0E00" ? usual * UNKNOWN_PAIR : usual;
    all += weight;
    if (isEveryday(term)) continue;
    particular.set(term, weight);
    if (count === 0) unknown += weight;
    const spread = Math.log1p(count) / Math.log1p(notes);
    familiar += weight * spread;
    if (spread > ownWord && !isOfTheTrade(term)) ownWord = spread;
  }
  const particularWeight = sum(particular.values());
  // The more has been written, the more it means that a word is nowhere in it.
  const strangeness = (unknown / (all || 1)) * Math.log1p(written / 1000);
  // A long text shares some words with any note.
  const length = Math.log(Math.max(1, all / USUAL_TERMS));
  const doubt = WEIGHTS.strangeness * strangeness + WEIGHTS.length * length;
  return { particular, particularWeight, jargon: familiar / (particularWeight + 0.5), ownWord, doubt };
}

/** What scores are multiplied by. A prompt is on topic if it has the project's words, or if one note has most of its. */
export function topicality({ particular, particularWeight, jargon, doubt }: Topic, shared: readonly string[]): number {
  const coverage = sum(shared.map((term) => particular.get(term) ?? 0)) / (particularWeight + 0.5);
  return Math.exp(Math.max(WEIGHTS.jargon * jargon, WEIGHTS.coverage * coverage ** 3) - doubt);
}

/**
 * What topicality is multiplied by, once much is written. Projects share most of their words, but not their own few,
 * nor the ways to put two together. `found` of the prompt's `pairs` stand in the notes that fit it best.
 */
export function familiarityOf({ ownWord }: Topic, found: number, pairs: number, written: number): number {
  const phrasing = (found - USUAL.phrasing * pairs) / (pairs + 1);
  const evidence = Math.sqrt(Math.min(1, written / MUCH_WRITTEN));
  return Math.exp(evidence * (WEIGHTS.phrasing * phrasing + WEIGHTS.ownWord * (ownWord - USUAL.ownWord)));
}
