// Full-text search, as a person types it.

import { type IndexedNote, type NoteFilter, notesByKey } from "../../index/queries/notes.ts";
import { type Alternatives, bestMatches, notesContaining } from "../../index/queries/text.ts";
import { termsOf } from "../../index/terms.ts";
import type { Reader } from "../../notes/read/reader.ts";
import { LIMITS } from "../../store/limits.ts";

export interface QueryResult {
  readonly notes: readonly IndexedNote[];
  /** No note has all the words, so these have only some. */
  readonly isPartial: boolean;
}

const MOST_WORDS = 48;
const MOST_WEIGHED = 20_000;

/** `endings` are index terms that the last word may also be, while it is still being typed. */
export function queryNotes(
  { index }: Reader,
  text: string,
  filter: NoteFilter,
  limit: number,
  endings: readonly string[] = [],
): QueryResult {
  const words = text.slice(0, LIMITS.promptCharacters).trim().split(/\s+/);
  const parts = words
    .map((word, at) => [...spellingsOf(word), ...(at === words.length - 1 ? endings.map((term) => [term]) : [])])
    .filter((spellings) => spellings.length > 0);
  if (parts.length === 0 && text.trim() !== "")
    return { notes: notesByKey(index, notesContaining(index, words.join(" "), filter, limit)), isPartial: false };
  const search = (require: "all" | "any", chosen: readonly Alternatives[]): IndexedNote[] => {
    const query = { parts: chosen.slice(0, MOST_WORDS), require };
    return notesByKey(index, bestMatches(index, query, filter, { limit, scanned: Math.max(limit, MOST_WEIGHED) }));
  };
  const complete = search("all", parts);
  if (complete.length > 0) return { notes: complete, isPartial: false };
  // A sentence in an unspaced script is one long word, of which a note rarely has all.
  const pieces = parts.flatMap((spellings) => {
    const [phrase = []] = spellings;
    return phrase.length > 1 && (phrase[0] ?? "") >= "\u0E00" ? phrase.map((term) => [[term]]) : [spellings];
  });
  return { notes: pieces.length > 1 ? search("any", pieces) : [], isPartial: true };
}

/** `fct_revenue` is a phrase of two terms, and `userService` also finds `user-service`. */
function spellingsOf(word: string): Alternatives {
  const asTyped = termsOf(word).sequence;
  const split = termsOf(word.replace(/(?<=[a-z])(?=[A-Z])/g, " ")).sequence;
  if (asTyped.length === 0) return [];
  return split.length > asTyped.length ? [asTyped, split] : [asTyped];
}
