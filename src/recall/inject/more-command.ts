// The command that shows the notes for which a digest had no room.

import { termsOf } from "../../index/terms.ts";
import { groupBy } from "../../platform/lists.ts";
import { shellWord } from "../../platform/text.ts";
import { shortId } from "../../store/formats/ids.ts";
import { sanitiseLine } from "../../trust/sanitise.ts";
import type { Candidate } from "../rank/candidates.ts";
import { matchedPart } from "./has-subject.ts";

const LONGEST_ARGUMENT = 60;
const MOST_WORDS = 3;

/** `left` are those of the `count` that were read. */
export function commandFor(left: readonly Candidate[], count: number, prompt: string): string {
  const [only] = left;
  if (only && count === 1) return `logbook show ${shortId(only.note.id)}`;
  const model = left.every(({ via }) => via && via.way !== "downstream") ? only?.via?.model : undefined;
  if (model && isPlain(model)) return `logbook explain ${model}`;
  const named = left.filter(({ rank }) => rank?.named !== 0);
  const terms = named.length > left.length / 2 ? [] : commonest(left.map(({ rank }) => rank?.shared ?? []));
  const words = terms.slice(0, MOST_WORDS).flatMap((term) => wordFor(term, prompt) ?? []);
  if (isPlain(words.join(""))) return `logbook query ${[...new Set(words)].join(" ")}`;
  const [path] = commonest(named.map(({ note }) => note.anchor.paths.filter(isPlain)));
  return path ? `logbook list --path ${path}` : "logbook list";
}

/** The items that the most lists have. */
function commonest(lists: readonly (readonly string[])[]): string[] {
  const counts = [...groupBy(lists.flat(), (item) => item)].map(([item, { length }]) => ({ item, length }));
  const most = Math.max(...counts.map(({ length }) => length));
  return counts.filter(({ length }) => length === most).map(({ item }) => item);
}

/** The prompt's own word for a term, which is only a stem. */
export function wordFor(term: string, prompt: string): string | undefined {
  if (term >= "\u0E00") return term;
  const start = term.slice(0, 2);
  const words = matchedPart(prompt).match(/[A-Za-z\d\u00C0-\u0DFF]+/g) ?? [];
  return words.find((word) => {
    if (/^\w+$/.test(word) && !word.toLowerCase().includes(start)) return false;
    const { sequence, extras } = termsOf(word);
    return sequence.includes(term) || extras.includes(term);
  });
}

/** An agent may run the command, so nothing in it may mean anything to a shell, or pass for a flag. */
function isPlain(text: string): boolean {
  const ascii = text.replace(/[\u00C0-\uFFFF]/g, "a");
  return (
    text.length <= LONGEST_ARGUMENT && /^[^-]/.test(text) && shellWord(ascii) === ascii && sanitiseLine(text) === text
  );
}
