// Marks the code of a change or a commit: for a new note, and for one that came without marks.

import type { FileChange } from "../../git/history/changes.ts";
import { sum } from "../../platform/lists.ts";
import type { Anchor, LineRange, Print, Watch } from "../../store/formats/note.ts";
import { LIMITS } from "../../store/limits.ts";
import { pathsCover } from "../../store/paths/globs.ts";
import { codeOf } from "../tokens/code.ts";
import type { Edit, Withheld } from "./edits.ts";
import { coverageOf, MOST_PRINTED_FILES, printOf, SMALL_CHANGE } from "./prints.ts";
import { consecutive, type FileRuns, NO_FILE, spread } from "./runs.ts";
import { storedSpan, watchOfSpans } from "./spans.ts";
import { wholeTokenMark } from "./token-marks.ts";

export type Marks = Pick<Anchor, "prints" | "watch">;

export type Noted = Pick<Anchor, "paths" | "globs" | "lines">;

/** The part of a change that a note is about. A note about other files follows the whole change. */
export function notedPart<Change extends Pick<FileChange, "path">>(changes: readonly Change[], noted: Noted): Change[] {
  const covers = pathsCover(noted);
  const part = changes.filter(({ path }) => covers(path));
  return part.length > 0 ? spread(part, LIMITS.paths) : spread(changes, MOST_PRINTED_FILES);
}

export function printsOf(edits: readonly Edit[], withheld: Withheld): Print[] {
  const prints = spread(edits, MOST_PRINTED_FILES).flatMap((edit) => printOf(edit, withheld) ?? []);
  // Of a larger change, enough lines outlast a review as they are.
  const isSmall = sum(prints.map((print) => coverageOf(print, () => false).total)) <= 2 * SMALL_CHANGE;
  return isSmall ? prints : prints.map(({ alike: _needless, ...print }) => print);
}

/** `others` are noted files that the change may not have touched. Those of a folder count only if it touched none. */
export function filesToWatch(edits: readonly Edit[], others: ReadonlyMap<string, FileRuns>, noted: Noted): Watched[] {
  const covers = pathsCover(noted);
  const touched = edits
    .filter(({ path, after }) => covers(path) && after !== NO_FILE)
    .map(({ path, before, after }): Watched => ({ path, before, file: after }));
  const untouched = [...others]
    .filter(([path, file]) => file !== NO_FILE && !touched.some((one) => one.path === path))
    .filter(([path]) => touched.length === 0 || noted.paths.includes(path));
  return [...touched, ...untouched.map(([path, file]) => ({ path, file }))].slice(0, LIMITS.paths);
}

/** Past these, the nearest stretches of a file are joined, to keep the note small. */
const MOST_SPANS = { inNote: 80, inFile: 16 };

export function watchesOf(files: readonly Watched[], noted: Noted, withheld: Withheld): Marks["watch"] {
  const most = Math.min(MOST_SPANS.inFile, Math.floor(MOST_SPANS.inNote / files.length));
  return files.flatMap((file) => watchOf(file, noted.lines, withheld, most) ?? []);
}

interface Watched {
  readonly path: string;
  readonly file: FileRuns;
  /** The file before the change, if the change touched it. */
  readonly before?: FileRuns;
}

/** Watches the noted lines, or else the lines that the change touched, or else the file. */
function watchOf(
  { path, file, before }: Watched,
  noted: readonly LineRange[],
  withheld: Withheld,
  most: number,
): Watch | undefined {
  const secret = withheld(file);
  const ranges = noted.filter((range) => range.path === path);
  const inRanges = file.lines.flatMap(({ number }, at) =>
    ranges.some(({ start, end }) => number >= start && number <= end) ? [at] : [],
  );
  const chosen = inFewStretches(ranges.length > 0 ? inRanges : before ? touchedLines(before, file) : [], most);
  const spans = consecutive(chosen.filter((at) => !secret.has(file.lines[at]?.number ?? 0)))
    .slice(0, MOST_SPANS.inFile + 2)
    .flatMap(
      (stretch) =>
        storedSpan(file, codeOf(file, path), { first: stretch[0] ?? 0, last: stretch.at(-1) ?? 0 }, secret) ?? [],
    );
  const hash = secret.size === 0 ? file.whole : "";
  const size = file.lines.length;
  if (spans.length > 0) return { path, size, hash, ...watchOfSpans(spans) };
  return hash
    ? { path, size, hash, spans: "", ...(file.isOpaque ? {} : { tokens: wholeTokenMark(file, path) }) }
    : undefined;
}

/** Fills the narrowest gaps between `lines`, until `most` stretches are left. */
function inFewStretches(lines: readonly number[], most: number): number[] {
  const gaps = lines.slice(1).map((line, at) => ({ from: (lines[at] ?? 0) + 1, length: line - (lines[at] ?? 0) - 1 }));
  const filled = gaps.sort((a, b) => b.length - a.length).slice(most - 1);
  return [...lines, ...filled.flatMap(({ from, length }) => Array.from({ length }, (_, at) => from + at))].sort(
    (a, b) => a - b,
  );
}

/** The new lines lie between new runs. Where lines were only taken out, the two that closed the gap stand for them. */
export function touchedLines(before: FileRuns, after: FileRuns): number[] {
  const lines = consecutive(after.runsNotIn(before)).flatMap(([first = 0, ...rest]) =>
    rest.length > 0 ? rest.map((run) => run - 1) : [first - 1, first],
  );
  return [...new Set(lines)].filter((at) => at >= 0 && at < after.lines.length);
}
