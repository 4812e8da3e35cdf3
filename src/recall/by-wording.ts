// How well notes' words fit a prompt's: BM25F with word pairs, scaled so that one threshold holds
// for a handful of notes and for a hundred thousand.
import type { Reader } from "../notes/reader.ts";
import { sum } from "../platform/lists.ts";
import type { NoteFilter } from "../store/index/note-queries.ts";
import { type Corpus, type NoteTerms, readCorpus } from "../store/index/note-rows.ts";
import { termsOf } from "../store/index/terms.ts";
import { bestMatches, termCounts, termsByKey } from "../store/index/text-queries.ts";

const WEIGHTS = { title: 3, body: 1, place: 0.5, firstLine: 3, pair: 0.3 };
const SATURATION = 1.2;
const LENGTH_PENALTY = 0.75;

/** A few notes say little about which words are rare, so rarity is judged as if there were at least this many. */
const SMALLEST_CORPUS = 30;

/** Bounds on the work: rare terms first, until their lists of notes add up to `postings`. */
const BUDGET = { terms: 24, postings: 2500, candidates: 40 };

interface PromptTerm {
  readonly weight: number;
  readonly notes: number;
  readonly rarity: number;
}

interface Prompt {
  /** The terms that some note has. */
  readonly terms: ReadonlyMap<string, PromptTerm>;
  readonly pairs: ReadonlyMap<string, number>;
  /** Turns a raw score into a fit. */
  readonly scale: number;
  readonly size: number;
}

export interface Wording {
  readonly fits: ReadonlyMap<number, number>;
  /** How many distinct terms the prompt has. */
  readonly promptSize: number;
}

/** The fit of the best-worded notes, and of those in `also`. */
export function weighWording({ index }: Reader, text: string, filter: NoteFilter, also: Iterable<number>): Wording {
  const corpus = readCorpus(index);
  const prompt = analyse(text, corpus, (terms) => termCounts(index, terms));
  const query = { parts: rarest(prompt).map((term) => [[term]]), require: "any" } as const;
  const keys = bestMatches(index, query, filter, { limit: BUDGET.candidates, scanned: BUDGET.postings });
  const fits = [...termsByKey(index, [...keys, ...also])].map(
    ([key, terms]) => [key, fit(prompt, terms, corpus)] as const,
  );
  return { fits: new Map(fits), promptSize: prompt.size };
}

function analyse(text: string, corpus: Corpus, countsOf: (terms: Iterable<string>) => Map<string, number>): Prompt {
  const [firstLine = "", ...rest] = text.trim().split("\n");
  const weights = new Map<string, number>();
  const pairWeights = new Map<string, number>();
  for (const [part, weight] of [[rest.join("\n"), 1] as const, [firstLine, WEIGHTS.firstLine] as const]) {
    const { sequence, extras } = termsOf(part);
    for (const term of [...sequence, ...extras.filter((extra) => extra.length > 1)]) weights.set(term, weight);
    for (let at = 1; at < sequence.length; at++) pairWeights.set(`${sequence[at - 1]} ${sequence[at]}`, weight);
  }
  const counts = countsOf(weights.keys());
  const total = Math.max(corpus.notes, SMALLEST_CORPUS);
  const rarityOf = (notes: number): number => Math.log(1 + (total - notes + 0.5) / (notes + 0.5));
  const terms = new Map(
    [...counts].map(([term, notes]) => [term, { weight: weights.get(term) ?? 0, notes, rarity: rarityOf(notes) }]),
  );
  const pairs = [...pairWeights].flatMap(([pair, weight]) => {
    const [a, b] = pair.split(" ").map((term) => terms.get(term));
    return a && b ? [[pair, weight * WEIGHTS.pair * Math.min(a.rarity + b.rarity, rarityOf(1))] as const] : [];
  });
  // A prompt made mostly of words that no note has is about something else.
  const known = sum([...terms.values()].map(({ rarity }) => rarity));
  const knownShare = known / (known + (weights.size - terms.size) * rarityOf(0) || 1);
  return { terms, pairs: new Map(pairs), scale: knownShare / rarityOf(1), size: weights.size };
}

function rarest({ terms }: Prompt): string[] {
  const chosen: string[] = [];
  let postings = 0;
  for (const [term, { notes }] of [...terms].sort(([, a], [, b]) => b.weight * b.rarity - a.weight * a.rarity)) {
    if (chosen.length > 0 && postings + notes > BUDGET.postings) continue;
    postings += notes;
    if (chosen.push(term) === BUDGET.terms) break;
  }
  return chosen;
}

function fit(prompt: Prompt, note: NoteTerms, corpus: Corpus): number {
  const frequencies = new Map<string, number>();
  const count = (key: string, weight: number): unknown => frequencies.set(key, (frequencies.get(key) ?? 0) + weight);
  for (const field of ["title", "body", "place"] as const) {
    let previous: string | undefined;
    for (const term of note[field].split(" ")) {
      const isShared = prompt.terms.has(term);
      if (isShared) count(term, WEIGHTS[field]);
      if (isShared && previous) count(`${previous} ${term}`, WEIGHTS[field]);
      previous = isShared ? term : undefined;
    }
  }
  const relativeLength = (note.title.length + note.body.length) / (corpus.length / corpus.notes || 1);
  const damping = SATURATION * (1 - LENGTH_PENALTY + LENGTH_PENALTY * relativeLength);
  let score = 0;
  let sharedTerms = 0;
  for (const [key, frequency] of frequencies) {
    const term = prompt.terms.get(key);
    if (term) sharedTerms++;
    score += ((term ? term.weight * term.rarity : (prompt.pairs.get(key) ?? 0)) * frequency) / (frequency + damping);
  }
  // One word in common is a coincidence.
  return (sharedTerms > 1 ? score : score / 3) * prompt.scale;
}
