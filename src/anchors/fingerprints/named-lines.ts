// For a note on some lines of a file: which lines those are in any version of it, and their part of a change.

import type { Print, Watch } from "../../store/formats/note.ts";
import type { Edit } from "./edits.ts";
import { findSpan } from "./find-span.ts";
import { printOf } from "./prints.ts";
import type { FileRuns, Line } from "./runs.ts";
import { spansOf } from "./spans.ts";

/** Those of the watched lines that stand unchanged in `file`. */
export function namedLinesIn(file: FileRuns, watch: Watch | undefined): Set<Line> {
  const ranges = spansOf(watch).flatMap((span) => {
    const { state, lines } = findSpan(span, file, watch?.path ?? "");
    return state === "intact" && lines ? [lines] : [];
  });
  return new Set(file.lines.filter(({ number }) => ranges.some(({ start, end }) => number >= start && number <= end)));
}

export function withNeighbours(file: FileRuns, isChosen: (line: Line) => boolean): Set<Line> {
  return new Set(file.lines.filter((_line, at) => file.lines.slice(Math.max(0, at - 1), at + 2).some(isChosen)));
}

/** Undefined if the edit leaves the named lines as they were. */
export function printOfNamedLines(edit: Edit, watch: Watch | undefined): Print | undefined {
  const { before, after } = edit;
  const named = namedLinesIn(after, watch);
  const near = withNeighbours(after, (line) => named.has(line));
  const texts = new Set([...near].map(({ text }) => text));
  const replaced = withNeighbours(before, ({ text }) => texts.has(text));
  const allBut = (file: FileRuns, kept: ReadonlySet<Line>): Set<number> =>
    new Set(file.lines.filter((line) => !kept.has(line)).map(({ number }) => number));
  const [ofBefore, ofAfter] = [allBut(before, replaced), allBut(after, near)];
  return named.size > 0 ? printOf(edit, (file) => (file === after ? ofAfter : ofBefore)) : undefined;
}
