// The notes that quote an error. Words in common are not enough: they must stand together, as in the error.
import type { NoteFilter } from "../../index/queries/notes.ts";
import { termCounts, termsByKey } from "../../index/queries/text.ts";
import { readCorpus } from "../../index/refresh/note-rows.ts";
import { FIRST_NOTE_KEY } from "../../index/schema.ts";
import type { Database } from "../../index/sqlite.ts";
import { termsOf } from "../../index/terms.ts";
import { sum, unique } from "../../platform/lists.ts";
import { weigherFor } from "./by-wording.ts";
import { isEveryday } from "./everyday-words.ts";
import { promptTerms, rarityAmong } from "./prompt-terms.ts";

/** Such as `TS2345`, `ORA-00060` and `ERR_SSL_BAD_DECRYPT`. */
const CODE = /\b(?:[A-Z]{1,4}-?\d{3,5}|[A-Z]+(?:_[A-Z]+){2,}|E(?:CONN|ADDR|MFILE|NOSPC|TIMED|XDEV|PIPE)[A-Z]*)\b/g;

/** A quotation has this many terms, this much of its line unless it is long, and terms that are this rare together. */
const LEAST = { terms: 3, share: 0.5, long: 4, rarity: 1.3 };
const MOST_NOTES_WITH_CODE = 3;

/** Best first, each with how much of an error it quotes. */
export function notesQuoting(
  index: Database,
  errors: readonly string[],
  filter: NoteFilter,
): { key: number; fit: number }[] {
  // Line numbers, ports and ids differ each time.
  const steady = (terms: readonly string[]): string[] => terms.filter((term) => !/^\d+$/.test(term));
  const lines = errors.map((line) => steady(termsOf(line).sequence));
  const codes = (errors.join("\n").match(CODE) ?? []).map((code) => termsOf(code).sequence);
  const counts = termCounts(index, unique([...lines, ...codes].flat()));
  const rarity = rarityAmong(readCorpus(index).notes);
  const rareCodes = codes.filter((terms) => terms.some((term) => (counts.get(term) ?? 0) <= MOST_NOTES_WITH_CODE));
  const shortlist = weigherFor(index, promptTerms(index, errors.join("\n"), []))(filter, []);
  const found = [...termsByKey(index, [...shortlist.keys()])].map(([key, { title, body }]) => {
    const whole = ` ${title} ${body} `;
    const text = ` ${steady(whole.split(" ")).join(" ")} `;
    const fits = lines.map((terms) => {
      const isPair = (at: number): boolean => text.includes(` ${terms[at]} ${terms[at + 1]} `);
      const quoted = terms.filter((_term, at) => isPair(at - 1) || isPair(at));
      const worth = sum(unique(quoted).map((term) => (isEveryday(term) ? 0 : rarity(counts.get(term) ?? 1))));
      const isMuch =
        quoted.length >= LEAST.long || (quoted.length >= LEAST.terms && quoted.length >= LEAST.share * terms.length);
      return (isMuch || quoted.length === terms.length) && worth >= LEAST.rarity ? worth : 0;
    });
    const hasCode = key >= FIRST_NOTE_KEY && rareCodes.some((terms) => whole.includes(` ${terms.join(" ")} `));
    return { key, fit: Math.max(Number(hasCode), ...fits) };
  });
  return found.filter(({ fit }) => fit > 0).sort((a, b) => b.fit - a.fit);
}
