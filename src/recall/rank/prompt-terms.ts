// A prompt's terms, and what each is worth.

import { termCounts } from "../../index/queries/text.ts";
import { type Corpus, readCorpus } from "../../index/refresh/note-rows.ts";
import type { Database } from "../../index/sqlite.ts";
import { joinedNamesIn, termsOf } from "../../index/terms.ts";
import { isEveryday, isGrammar, withoutChineseGrammar } from "./everyday-words.ts";
import { type Topic, topicOf } from "./topicality.ts";

/** Beside a term of the first line, which has 1. */
const WEIGHTS = { laterLine: 0.4, identifierPart: 0.5, everyday: 0.75, pair: 0.25 };

/** A first line of more terms than this is a paragraph, and no longer a title. */
const TITLE_TERMS = 12;

/** A few notes say little about which words are rare, so rarity is judged as if there were at least this many. */
const SMALLEST_CORPUS = 30;

export interface PromptTerm {
  /** 1 for a term of the first line that a single note holds. */
  readonly worth: number;
  readonly notes: number;
}

export interface PromptTerms {
  /** The terms that some note has, the most telling first. */
  readonly terms: ReadonlyMap<string, PromptTerm>;
  /** The worth of neighbouring terms, joined by a space. */
  readonly pairs: ReadonlyMap<string, number>;
  readonly topic: Topic;
  readonly corpus: Corpus;
}

/** The words of `paths` tell what the prompt is about, but are not matched: they would find every other `page.tsx`. */
export function promptTerms(index: Database, text: string, paths: readonly string[]): PromptTerms {
  const { words, names, pairWeights } = weightsIn(paths.reduce((rest, path) => rest.replaceAll(path, " "), text));
  const inPaths = termsOf(paths.join(" ")).sequence.map((term) => [term, WEIGHTS.laterLine] as const);
  // A name's parts have told the topic already.
  const [weights, withPaths] = [new Map([...names, ...words]), new Map([...inPaths, ...words])];
  const corpus = readCorpus(index);
  const allCounts = termCounts(index, [...withPaths.keys(), ...names.keys()]);
  // Everyday words help to tell notes apart, but are no subject by themselves.
  const counts = [...weights.keys()].every(isEveryday) ? [] : [...allCounts].filter(([term]) => weights.has(term));
  const total = Math.max(corpus.notes, SMALLEST_CORPUS);
  const rarity = rarityAmong(corpus.notes);
  const rarities = new Map(
    counts.map(([term, notes]) => [term, rarity(notes) * (isEveryday(term) ? WEIGHTS.everyday : 1)]),
  );
  const terms = counts.map(
    ([term, notes]) => [term, { worth: (weights.get(term) ?? 0) * (rarities.get(term) ?? 0), notes }] as const,
  );
  const pairs = [...pairWeights].flatMap(([pair, weight]) => {
    const [a, b] = pair.split(" ").map((term) => rarities.get(term));
    return a && b ? [[pair, weight * WEIGHTS.pair * Math.min(a + b, 1)] as const] : [];
  });
  return {
    terms: new Map(terms.sort(([, a], [, b]) => b.worth - a.worth)),
    pairs: new Map(pairs),
    topic: topicOf(withPaths, allCounts, total, corpus.length),
    corpus,
  };
}

/** Gives the worth of a term that so many notes hold, which is 1 for a single note. */
export function rarityAmong(all: number): (notes: number) => number {
  const total = Math.max(all, SMALLEST_CORPUS);
  const idf = (notes: number): number => Math.log(1 + (total - notes + 0.5) / (notes + 0.5));
  return (notes) => idf(notes) / idf(1);
}

function weightsIn(text: string): Record<"words" | "names" | "pairWeights", Map<string, number>> {
  const [firstLine = "", ...laterLines] = withoutChineseGrammar(text).trim().split("\n");
  const first = termsOf(firstLine);
  const firstWeight = Math.max(WEIGHTS.laterLine, Math.min(1, (TITLE_TERMS / first.sequence.length) ** 0.7));
  const [weights, names, pairWeights] = [
    new Map<string, number>(),
    new Map<string, number>(),
    new Map<string, number>(),
  ];
  const rest = laterLines.join("\n");
  for (const [lines, { sequence, extras }, weight] of [
    [rest, termsOf(rest), WEIGHTS.laterLine],
    [firstLine, first, firstWeight],
  ] as const) {
    for (const name of joinedNamesIn(lines)) names.set(name, weight);
    for (const part of extras) {
      if (part.length > 1) weights.set(part, Math.max(weights.get(part) ?? 0, weight * WEIGHTS.identifierPart));
    }
    for (const term of sequence) weights.set(term, weight);
    for (let at = 1; at < sequence.length; at++) pairWeights.set(`${sequence[at - 1]} ${sequence[at]}`, weight);
  }
  for (const term of weights.keys()) if (isGrammar(term)) weights.delete(term);
  return { words: weights, names, pairWeights };
}
