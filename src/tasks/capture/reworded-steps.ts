// An agent rewords a step when it copies it to its todo list, and again when it revises the plan.

import { termsOf } from "../../index/terms.ts";
import { folded, rootOf } from "../model/roots.ts";
import { readLabel, splitTags } from "./titles.ts";

/** Words that search passes over, but without which a title may say the opposite. */
const TURNING_WORDS = /\b(?:not|no|before|after|from)\b|n['’]t\b/gi;

/** The same for two titles that differ only in labels, markup, letter case, small words and word endings. */
export function gistOf(title: string): string {
  const plain = readLabel(splitTags(title).text).title;
  // `Plan A` is not `Plan I`, and `C` is not `C++`.
  const marks = plain.match(/(?<= )[A-Z]$|(?<=\w)(?:\+\+|#)/g) ?? [];
  // The stemmer makes `ad` of `adding`.
  const stems = termsOf(plain).sequence.map((stem) => (stem === "ad" ? "add" : stem));
  const words = [...stems, ...(plain.match(TURNING_WORDS) ?? []), ...marks];
  return (words.join(" ") || plain).toLowerCase();
}

/** Gives a quick way to those that may have at `least` so many of a title's words. */
export function titleSieve<Titled extends { readonly title: string }>(
  all: readonly Titled[],
): (title: string, least: number) => Titled[] {
  const titles = all.map(({ title }) => folded(title));
  return (title, least) => {
    const roots = [...new Set(termsOf(readLabel(splitTags(title).text).title).sequence.map(rootOf))];
    const spare = Math.max(0, roots.length - least);
    return all.filter((_one, at) => {
      let missing = 0;
      for (const root of roots) if (!titles[at]?.includes(root) && ++missing > spare) return false;
      return true;
    });
  };
}

/** Verbs that say the same. A title with no verb may mean either of the first two. */
const DEEDS = [
  "add implement create write build introduce",
  "fix resolve repair correct",
  "remove delete drop",
  "update change modify adjust",
];

/** A title that has one of these, where the other has not, is about a part of the work or about something near it. */
const SIDE_WORK = `test spec doc documentation document readme review investigate research check verify plan design draft stub
  start prepare part partial first initial basic only except without debug log revert disable remove old legacy not no before after from`;

/** Where a title goes on to say how or where. */
const DETAIL = /\s(?:in|to|for|on|with|using|via|when|so)\s|\s*[(:—–]/gi;

/** `deed` is an index into DEEDS, or -1. */
function wordingOf(title: string): { title: string; deed: number; words: string[] } {
  const stems = gistOf(title).split(" ");
  const deed = DEEDS.findIndex((verbs) => termsOf(verbs).sequence.includes(stems[0] ?? ""));
  return { title, deed, words: deed === -1 ? stems : stems.slice(1) };
}

/** Whether two titles surely name one piece of work. No word may stand in another's place, but for a verb's synonym. */
export function isRewording(one: string, other: string): boolean {
  const [a, b] = [wordingOf(one), wordingOf(other)];
  const [short, long] = a.words.length <= b.words.length ? [a, b] : [b, a];
  const isSameDeed = a.deed === b.deed || (Math.min(a.deed, b.deed) === -1 && Math.max(a.deed, b.deed) <= 1);
  if (!isSameDeed || short.words.length < 2 || !short.words.every((word) => long.words.includes(word))) return false;
  const extra = long.words.filter((word) => !short.words.includes(word));
  const isInOrder = long.words.filter((word) => !extra.includes(word)).join() === short.words.join();
  // With these, the order of the words is what they mean.
  if (extra.length === 0)
    return isInOrder || ![one, other].every((title) => /\b(?:to|into|from|with|over|before|after|by)\b/i.test(title));
  const sideWork = gistOf(SIDE_WORK).split(" ");
  if (
    !isInOrder ||
    /\band\b|[,;&+]/i.test(long.title) ||
    extra.some((word) => sideWork.includes(word) || /\d|'/.test(word))
  )
    return false;
  const endsInDetail = [...long.title.matchAll(DETAIL)].some(
    ({ index }) => wordingOf(long.title.slice(0, index)).words.join() === short.words.join(),
  );
  // One more word that only describes: the last is what the title is about, and the first may be its verb.
  const isInside = extra[0] !== long.words.at(-1) && (long.deed !== -1 || extra[0] !== long.words[0]);
  return endsInDetail || (extra.length === 1 && short.words.length >= 3 && isInside);
}
