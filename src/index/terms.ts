// Turns text into the terms that are indexed and searched. A term holds only letters and digits,
// so nothing a person types can be FTS syntax.
import { stemmer } from "stemmer";
import { lazyPattern } from "../platform/text.ts";

const STOP_WORDS = new Set(
  `a about after all also am an and any are as at be because been before being but by can could did do does doing don
  for from had has have he her here his how i if in into is it its just let ll me my no not now of on or our please re s
  she should so some such t than that the their them then there these they this those to too us ve very was we were
  what when where which while who why will with would you your`.split(/\s+/),
);

/** Scripts written without spaces, which are indexed by overlapping pairs of characters. */
const UNSPACED_RUN = /([\u0E00-\u0EFF\u1100-\u11FF\u3040-\u30FF\u3400-\u9FFF\uAC00-\uD7AF\u{20000}-\u{2FFFF}]+)/u;

/** They follow a noun with no space, and differ with its part in the sentence. */
const KOREAN_PARTICLES =
  /(?<=[\uAC00-\uD7AF]{2})(?:에서|에게|으로|부터|까지|처럼|보다|[은는이가을를에의로도만과와들]){1,3}$/;

const COMPOUND = /[a-z\d][A-Z]|[A-Z]{2}[a-z]{2}/;

const JOINED = /(?<![A-Za-z\d])[A-Za-z\d]{1,40}(?:_[A-Za-z\d]{1,40}){1,8}/g;

const WORD = lazyPattern(String.raw`[\p{L}\p{N}\p{M}]+`, "gu");

export interface Terms {
  /** In reading order, so that neighbours form a phrase. */
  readonly sequence: string[];
  /** Other ways to the same text: the parts of `camelCase`, and single characters of unspaced scripts. */
  readonly extras: string[];
}

export function termsOf(text: string): Terms {
  const terms: Terms = { sequence: [], extras: [] };
  const hasCompounds = COMPOUND.test(text) || /[\u0080-\uFFFF]/.test(text);
  for (const word of wordsOf(text)) {
    if (word.charCodeAt(0) >= 0xe00 && UNSPACED_RUN.test(word)) {
      const characters = [...(word >= "\uAC00" ? word.replace(KOREAN_PARTICLES, "") : word)];
      const pairs = characters.slice(1).map((character, at) => characters[at] + character);
      terms.sequence.push(...(pairs.length > 0 ? pairs : characters));
      if (pairs.length > 0) terms.extras.push(...characters);
      continue;
    }
    addTerm(terms.sequence, word);
    if (hasCompounds && COMPOUND.test(word)) {
      for (const part of word.split(/(?<=[a-z\d])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z]{2})/)) addTerm(terms.extras, part);
    }
  }
  return terms;
}

/** `MAX_RETRIES` as one term, which is far rarer than its parts, and the same as that of `maxRetries`. */
export function joinedNamesIn(text: string): string[] {
  const terms: string[] = [];
  for (const name of (text.includes("_") && text.match(JOINED)) || []) addTerm(terms, name.replaceAll("_", ""));
  return terms;
}

function wordsOf(text: string): string[] {
  // Dashes, quotes and arrows only part words.
  if (!/[\u0080-\u200F\u2020-\u218F\u2200-\uFFFF]/.test(text)) return text.match(/[A-Za-z\d]+/g) ?? [];
  const unaccented = text.normalize("NFKD").replace(/[\u0300-\u036F]/g, "");
  const words = unaccented.normalize("NFC").match(WORD()) ?? [];
  return words.flatMap((word) => word.split(UNSPACED_RUN)).filter((word) => word !== "");
}

const LONGEST_TERM = 64;
const stems = new Map<string, string>();

function addTerm(terms: string[], word: string): void {
  let stem = stems.get(word);
  if (stem === undefined) {
    const lower = word.toLowerCase();
    stem = STOP_WORDS.has(lower) ? "" : stemOf(lower).slice(0, LONGEST_TERM).toWellFormed();
    if (stems.size < 100_000) stems.set(word, stem);
  }
  if (stem !== "") terms.push(stem);
}

function stemOf(word: string): string {
  if (/^[a-z]+$/.test(word)) return word.length <= LONGEST_TERM ? stemmer(word) : word;
  // Most inflection in Cyrillic languages lies in a word's last vowels.
  return word.replaceAll("ß", "ss").replace(/(?<=^[а-я]{3,20}?)(?:ами|ями|ого|ов|ам|ах|ом|ем|[аеиоуыьэюя]{1,2})$/, "");
}
