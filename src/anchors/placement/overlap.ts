// How much of a note's change a commit's edits have.
import { sum } from "../../platform/lists.ts";
import type { Print, Watch } from "../../store/formats/note.ts";
import type { Edit } from "../fingerprints/edits.ts";
import { findSpan } from "../fingerprints/find-span.ts";
import { touchedLines } from "../fingerprints/marking.ts";
import { type Coverage, coverageOf, isInOtherBlock, type PrintedRun } from "../fingerprints/prints.ts";
import { NO_FILE } from "../fingerprints/runs.ts";
import { spansOf } from "../fingerprints/spans.ts";
import { findAlike, NONE } from "../fingerprints/token-marks.ts";
import { codeOf, type Stretch } from "../tokens/code.ts";
import type { WantedChange } from "./wanted-changes.ts";

export type MarkedEdit = Edit & { readonly marks: ReadonlySet<string> };

export interface Overlap extends Coverage {
  readonly share: number;
  /** How many of the lines the commit leaves in place, whoever added them. */
  readonly inPlace: number;
  /** It adds a part of the lines, all of which the file had already: boilerplate, written once more. */
  readonly onlyRepeats: boolean;
  readonly hasWholeFile: boolean;
  readonly isInOtherBlock: boolean;
  /** It takes out the same old lines as the change did. */
  readonly replacesSameLines: boolean;
  /** It was found in a file of another name, with no rename to say that the two are one. */
  readonly isUnderOtherName: boolean;
}

/** What counts as one of the change's lines: the very line; also its tokens in any layout; also a slight edit of them. */
export type Likeness = "lines" | "tokens" | "edited";

export function overlapOf(
  { held, prints, names, lostFiles }: WantedChange,
  edits: readonly MarkedEdit[],
  likeness: Likeness,
): Overlap {
  const parts = prints.map((print) => {
    const known = names.get(print.path) ?? [];
    const sameFile = edits.filter(({ path, from }) => known.includes(path) || known.includes(from ?? ""));
    const isGuess = sameFile.length === 0 && lostFiles.has(print.path);
    const options = (isGuess ? edits.filter(({ before }) => before === NO_FILE) : sameFile).filter(
      (edit) => !leavesOldLines(print, edit) && !isInOtherBlock(print, edit),
    );
    const copies = ({ tokens }: PrintedRun, edit: Edit, side: "before" | "after"): number =>
      likeness === "lines" || tokens === NONE ? 0 : codeOf(edit[side], edit.path).find(tokens).length;
    const watch = held.note.anchor.watch.find(({ path }) => path === print.path);
    const edited = new Map(
      options.map((edit) => [edit, likeness === "edited" ? editedChains(print, watch, edit) : []]),
    );
    const adds = (edit: MarkedEdit, run: PrintedRun): boolean =>
      edit.marks.has(run.mark) ||
      copies(run, edit, "after") > copies(run, edit, "before") ||
      edited.get(edit)?.includes(run.chain) === true;
    const stands = (run: PrintedRun, side: "before" | "after"): boolean =>
      options.some((edit) => edit[side].find(run.mark).length + copies(run, edit, side) > 0);
    const linesThat = (isFound: (run: PrintedRun) => boolean): number => coverageOf(print, isFound).found;
    const isNews =
      linesThat((run) => stands(run, "before") || options.some((edit) => adds(edit, run))) >
      linesThat((run) => stands(run, "before"));
    const best = options
      .map((edit) => coverageOf(print, (run) => adds(edit, run)))
      .reduce(
        (one, other) => (other.found > one.found ? other : one),
        coverageOf(print, () => false),
      );
    const isElsewhere = sameFile.some((edit) => isInOtherBlock(print, edit));
    const replaces = sameFile.some((edit) => endsOldLines(print, edit));
    return { ...best, inPlace: linesThat((run) => stands(run, "after")), isNews, isGuess, isElsewhere, replaces };
  });
  const [found, total] = [sum(parts.map((part) => part.found)), sum(parts.map((part) => part.total))];
  return {
    found,
    total,
    share: found / (total || 1),
    inPlace: sum(parts.map((part) => part.inPlace)),
    onlyRepeats: found < total && !parts.some((part) => part.isNews),
    isInOtherBlock: parts.some((part) => part.isElsewhere),
    replacesSameLines: parts.some((part) => part.replaces),
    hasWholeFile: parts.some((part) => part.found === part.total),
    isUnderOtherName: parts.some((part) => part.isGuess && part.found > 0),
  };
}

/** If what the change replaced or parted still stands, the same lines were added at some other place in the file. */
function leavesOldLines({ removed }: Print, { after }: Edit): boolean {
  const marks = removed === "" ? [] : removed.split(" ");
  return marks.length > 0 && marks.every((mark) => after.find(mark).length > 0);
}

function endsOldLines({ removed }: Print, { before, after }: Edit): boolean {
  return removed.split(" ").some((mark) => before.find(mark).length > 0 && after.find(mark).length === 0);
}

const MOST_LINES_TRIED = 300;

/** The chains of which the edit writes a slightly different version, in the place where the change was made. */
function editedChains(print: Print, watch: Watch | undefined, edit: Edit): number[] {
  if (!print.alike) return [];
  const { path, before, after } = edit;
  const places = spansOf(watch).flatMap((span) => findSpan(span, after, path).lines ?? []);
  const isInPlace = (line: number): boolean => places.some(({ start, end }) => line >= start && line <= end);
  const touched = touchedLines(before, after).map((at) => after.lines[at]?.number ?? 0);
  const lines = (endsOldLines(print, edit) ? touched : touched.filter(isInPlace)).slice(0, MOST_LINES_TRIED);
  const [old, code] = [codeOf(before, path), codeOf(after, path)];
  // A formatter touches every line, and the one that the change replaced is much like it.
  const isNew = (stretch: Stretch | undefined): boolean =>
    stretch !== undefined && code.find(code.mark(stretch)).length > old.find(code.mark(stretch)).length;
  return print.alike
    .split("|")
    .flatMap((marks, chain) => (lines.some((line) => isNew(findAlike(marks, code, line))) ? [chain] : []));
}
