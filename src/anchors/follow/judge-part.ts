// What has become of one part of a note's code in the work tree.
import type { LineRange, Watch } from "../../store/formats/note.ts";
import { findSpan } from "../fingerprints/find-span.ts";
import { type FileRuns, NO_FILE } from "../fingerprints/runs.ts";
import { spansOf } from "../fingerprints/spans.ts";
import { wholeTokenMark } from "../fingerprints/token-marks.ts";
import type { Freshness } from "../freshness-levels.ts";
import { type Code, codeOf, type Stretch } from "../tokens/code.ts";
import type { Part } from "./baseline.ts";
import type { Excerpt } from "./excerpt.ts";
import { type Located, locate } from "./locate.ts";
import { isThere, mayHaveLeft, type Surroundings } from "./other-files.ts";

export interface PartState {
  readonly part: Part;
  /** The file that it is in now. */
  readonly path: string;
  readonly freshness: Freshness;
  /** For lines that are gone, the two between which they stood. */
  readonly lines: readonly LineRange[];
  /** Its file is not there. */
  readonly isMissing?: boolean;
  /** The file that had its lines last, if they may have gone to another. */
  readonly left?: string;
}

const NOWHERE: Located = { state: "gone", stretches: [], kept: 0, matched: 0, weight: 0 };

/** `seq` is the note's commit, and `watch` is the note's own for this file. It renews `part.verdict` if its files differ. */
export function judgePart(part: Part, watch: Watch | undefined, seq: number, around: Surroundings): PartState {
  const home = around.names.ofFile(part.path, seq);
  const stampOf = (path: string): string => around.read(path)?.stamp ?? "";
  const { verdict } = part;
  if (verdict?.stamps[0]?.[0] === home && verdict.stamps.every(([path, stamp]) => stamp === stampOf(path)))
    return { ...verdict, part };
  const files = new Set<string>();
  const read = (path: string): FileRuns | undefined => {
    files.add(path);
    return around.read(path);
  };
  const { part: _same, ...state } = judgeAfresh(part, watch, home, { ...around, read });
  if (state.freshness !== "unknown")
    part.verdict = { ...state, stamps: [...files].map((path) => [path, stampOf(path)]) };
  return { ...state, part };
}

function judgeAfresh(part: Part, watch: Watch | undefined, path: string, around: Surroundings): PartState {
  const file = around.read(path);
  if (!file) return { part, path, freshness: "unknown", lines: [] };
  const byMarks =
    watch && part.unseen !== undefined && file !== NO_FILE ? judgeByMarks(part, watch, path, file) : undefined;
  if (byMarks && (!part.excerpt || byMarks.freshness === "unchanged" || byMarks.freshness === "moved")) return byMarks;
  // A file that has become UTF-16, or has gained a very long line, may well have the lines still.
  if (part.excerpt && file.isOpaque) return { part, path, freshness: "changed", lines: [] };
  if (part.excerpt) return judgeExcerpt(part, part.excerpt, path, file, around);
  if (file === NO_FILE) return { part, path, freshness: "gone", lines: [], isMissing: true };
  return {
    part,
    path,
    freshness: wholeTokenMark(file, part.path) === part.whole ? ifIntact(part, path, true) : "changed",
    lines: [],
  };
}

function ifIntact(part: Part, path: string, isOnItsLine: boolean): Freshness {
  return isOnItsLine && path === part.path ? "unchanged" : "moved";
}

function judgeByMarks(part: Part, watch: Watch, path: string, file: FileRuns): PartState {
  const span = spansOf(watch)[part.unseen ?? -1];
  if (!span) {
    const isSame = watch.tokens ? wholeTokenMark(file, part.path) === watch.tokens : file.whole === watch.hash;
    return { part, path, freshness: isSame ? ifIntact(part, path, true) : "changed", lines: [] };
  }
  const { state, lines } = findSpan(span, file, part.path, watch.size - file.lines.length);
  const freshness = state === "intact" ? ifIntact(part, path, lines?.start === span.start) : state;
  return { part, path, freshness, lines: lines ? [{ path, ...lines }] : [] };
}

function judgeExcerpt(part: Part, excerpt: Excerpt, home: string, file: FileRuns, around: Surroundings): PartState {
  const stateIn = (path: string, code: Code, { state, stretches }: Located): PartState => {
    const lines = stretches.map((stretch) => ({ path, ...linesOf(code, stretch) }));
    const isOnItsLine = code.tokens.line(stretches[0]?.from ?? 0) === excerpt.line;
    // What landed was not what the note saw.
    const ifFound = part.unseen === undefined ? ifIntact(part, path, isOnItsLine) : "changed";
    return { part, path, freshness: state === "intact" ? ifFound : state, lines };
  };
  const code = codeOf(file, part.path);
  const atHome = file === NO_FILE ? NOWHERE : locate(excerpt, code);
  const state = { ...stateIn(home, code, atHome), isMissing: file === NO_FILE };
  // A file that is split in two may be renamed, and then made again under its old name.
  const namesake =
    atHome.state !== "intact" && home !== part.path ? codeOf(around.read(part.path) ?? NO_FILE, part.path) : undefined;
  const stayed = namesake && locate(excerpt, namesake);
  if (namesake && stayed && isThere(excerpt, stayed) && (stayed.state === "intact" || stayed.matched > atHome.matched))
    return stateIn(part.path, namesake, stayed);
  if (!mayHaveLeft(excerpt, atHome)) return state;
  if (!part.movedTo) return { ...state, left: home };
  const path = around.names.ofFile(part.movedTo.path, part.movedTo.seq);
  const other = codeOf(around.read(path) ?? NO_FILE, part.path);
  const there = locate(excerpt, other);
  const hasStayed = isThere(excerpt, there) || (there.state === "changed" && !mayHaveLeft(excerpt, there));
  if (atHome.kept >= 0.5 && there.weight <= atHome.weight) return { ...state, left: home };
  return hasStayed ? stateIn(path, other, there) : { ...state, left: path };
}

/** An empty stretch has the lines on either side of it. */
function linesOf(code: Code, { from, to }: Stretch): { start: number; end: number } {
  if (to > from) return code.linesOf({ from, to });
  const { start, end } = code.linesOf({ from: Math.max(1, from - 1), to: Math.min(code.whole.to, from + 1) });
  return { start: Math.max(1, Math.min(start, end)), end: Math.max(1, end) };
}
