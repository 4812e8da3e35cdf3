// The lines that a tool call was about, counted in the file as it was before the call.
import type { FilePart, LineWindow, Replacement } from "../../journal/file-parts.ts";
import { alignLines } from "../../platform/align-lines.ts";

export interface LinesAtHand {
  readonly text: string;
  readonly changed: readonly LineWindow[];
  /** The lines below which an edit put new ones, replacing none. */
  readonly insertedAfter: readonly number[];
  /** With the changed ones. */
  readonly lines: readonly LineWindow[];
  readonly function: readonly LineWindow[];
}

const DEFINITION =
  /^\s*(?:[\w.:<>[\],*&?]+\s+)*?(?:def|fn|func|fun|function|sub|macro)\b|^\s*(?!(?:if|else|for|foreach|while|switch|catch|with|elif|return|using|lock)\b)[\w<][^=;]*(?:\)[^()]*|= (?:async )?\(.*=>)\s*\{\s*$/;
const LONGEST_DEFINITION = 200;

/** Reading more lines than this at once says as little of which matter as reading the whole file. */
const LONGEST_WINDOW = 400;

/** `now` is the work tree's text, and `committed` gives HEAD's. Undefined where no particular lines are at hand. */
export function linesAtHand(
  now: string,
  parts: readonly FilePart[],
  committed: () => string | undefined,
): LinesAtHand | undefined {
  const withLf = (text: string): string => text.replaceAll("\r\n", "\n");
  const edits = parts.flatMap((part) =>
    "oldText" in part ? [{ oldText: withLf(part.oldText), newText: withLf(part.newText) }] : [],
  );
  const undone = undo(now, edits);
  const text =
    undone?.text ?? [committed(), now].find((one) => edits.some(({ oldText }) => one?.includes(oldText))) ?? now;
  const replaced = edits.flatMap((edit, at) => {
    const offset = undone?.offsets[at] ?? text.indexOf(edit.oldText);
    return offset < 0 ? [] : [{ edit, first: text.slice(0, offset).split("\n").length }];
  });
  const all = text.split("\n");
  const lines = [
    ...parts.flatMap((part) => ("start" in part ? [{ start: part.start, end: Math.min(part.end, all.length) }] : [])),
    ...replaced.map(({ edit, first }) => ({
      start: first,
      end: first + edit.oldText.replace(/\n$/, "").split("\n").length - 1,
    })),
  ];
  if (edits.length === 0 && lines.every(({ start, end }) => end - start >= LONGEST_WINDOW)) return undefined;
  const aligned = replaced.map(({ edit, first }) => {
    const [old = [], fresh = []] = [edit.oldText, edit.newText].map((one) => one.replace(/\n$/, "").split("\n"));
    return { first, kept: alignLines(old, fresh), count: fresh.length };
  });
  const changed = aligned.flatMap(({ first, kept }) =>
    kept.flatMap((place, at) => (place < 0 ? [{ start: first + at, end: first + at }] : [])),
  );
  const insertedAfter = aligned.flatMap(({ first, kept, count }) =>
    [...kept, count].flatMap((place, at) => {
      const above = at === 0 ? -1 : (kept[at - 1] ?? -1);
      return (at === 0 || above >= 0) && place > above + 1 ? first + at - 1 : [];
    }),
  );
  return { text, changed, insertedAfter, lines, function: lines.map((window) => enclosing(all, window)) };
}

/** Undefined where a new text does not stand exactly once, as when lines were only deleted or are yet to be edited. */
function undo(now: string, edits: readonly Replacement[]): { text: string; offsets: number[] } | undefined {
  let text = now;
  let offsets: number[] = [];
  for (const { oldText, newText } of edits.toReversed()) {
    const at = text.indexOf(newText);
    const isUndone = oldText.includes(newText) && text.includes(oldText);
    if (at < 0 || at !== text.lastIndexOf(newText) || isUndone) return undefined;
    text = text.slice(0, at) + oldText + text.slice(at + newText.length);
    offsets = [at, ...offsets.map((later) => (later > at ? later + oldText.length - newText.length : later))];
  }
  return { text, offsets };
}

/** By indentation, which all common languages have: from the nearest definition above, or else the margin, to its end. */
function enclosing(all: readonly string[], { start, end }: LineWindow): LineWindow {
  const indentOf = (line: string): number =>
    /^\s*(?:$|[{)#/*]|\w+:$)/.test(line) ? Number.POSITIVE_INFINITY : line.search(/\S/);
  const openingAbove = (number: number): number => {
    for (let [at, outer] = [number - 1, Number.POSITIVE_INFINITY]; at > 0; at--) {
      const line = all[at] ?? "";
      if (indentOf(line) >= outer) continue;
      outer = indentOf(line);
      if (outer === 0 || (line.length < LONGEST_DEFINITION && DEFINITION.test(line))) return at;
    }
    return 0;
  };
  const last = openingAbove(end);
  const next = all.findIndex((line, at) => at >= end && indentOf(line) <= Math.min(indentOf(all[last] ?? ""), 1000));
  return { start: Math.min(start, openingAbove(start) + 1), end: next < 0 ? all.length : next };
}
