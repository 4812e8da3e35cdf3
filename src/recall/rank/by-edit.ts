// The notes that speak of a name which an edit puts in or takes out, whichever files they are on.
import { firstPassing, type NoteFilter } from "../../index/queries/notes.ts";
import { keysWithTerms, termCounts } from "../../index/queries/text.ts";
import type { Database } from "../../index/sqlite.ts";
import { termsOf } from "../../index/terms.ts";
import type { FilePart } from "../../journal/file-parts.ts";

/** A name that more notes use than this tells none of them apart. */
const MOST = { notes: 8, names: 40, passing: 30 };

/** Only `snake_case` and `camelCase`: a plain word in code is seldom the same thing as that word in a sentence. */
const HAS_PARTS = /[A-Za-z\d]_[A-Za-z\d]|[a-z][A-Z]/;

/** By key, its share of the edit's rare names, from 0 to 1. The rarer a name, the more it counts. */
export function notesNaming(index: Database, parts: readonly FilePart[], filter: NoteFilter): Map<number, number> {
  const names = changedNames(parts).slice(0, MOST.names);
  if (names.length === 0) return new Map();
  const counts = termCounts(index, termsOf(names.join(" ").replaceAll("_", "")).sequence);
  const rare = [...counts].flatMap(([term, notes]) => (notes <= MOST.notes ? term : []));
  const worths = new Map<number, number>();
  let total = 0.5;
  for (const keys of keysWithTerms(index, rare).values()) {
    const worth = Math.max(1, keys.length) ** -0.5;
    total += worth;
    for (const key of keys) worths.set(key, (worths.get(key) ?? 0) + worth);
  }
  const bestFirst = [...worths].sort(([, a], [, b]) => b - a).map(([key]) => key);
  return new Map(
    firstPassing(index, bestFirst, filter, MOST.passing).map((key) => [key, (worths.get(key) ?? 0) / total]),
  );
}

function changedNames(parts: readonly FilePart[]): string[] {
  const edits = parts.flatMap((part) => ("oldText" in part ? part : []));
  const wordsIn = (side: "oldText" | "newText"): Set<string> =>
    new Set(edits.flatMap((edit) => edit[side].match(/\w+/g) ?? []));
  const [before, after] = [wordsIn("oldText"), wordsIn("newText")];
  return [...before, ...after].filter((word) => before.has(word) !== after.has(word) && HAS_PARTS.test(word));
}
