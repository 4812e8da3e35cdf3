// Marks of tokens, which a formatter leaves alone. Each is made from lines that a mark of lines is made from too.
import { type Code, codeOf, type Stretch } from "../tokens/code.ts";
import { type FileRuns, type Line, markOf } from "./runs.ts";

export const NONE = "-";
export const TOKEN_MARKS = /\b\d+_[0-9a-f]{8}\b/g;

/** The tokens from the first of `lines` to the last. */
export function tokensOn(code: Code, lines: readonly Line[]): Stretch {
  return code.onLines(lines[0]?.number ?? 0, lines.at(-1)?.number ?? -1);
}

export function tokenMark(code: Code, lines: readonly Line[]): string {
  const stretch = tokensOn(code, lines);
  return stretch.to > stretch.from ? code.mark(stretch) : NONE;
}

export function wholeTokenMark(file: FileRuns, path: string): string {
  if (file.isOpaque) return file.whole;
  const code = codeOf(file, path);
  return code.mark(code.whole);
}

export function linesUnder(file: FileRuns, code: Code, stretch: Stretch): Line[] {
  const { start, end } = code.linesOf(stretch);
  return file.lines.filter(({ number }) => number >= start && number <= end);
}

/** An edit is slight if it stays within one of this many pieces, and adds few tokens. */
const PIECES = 8;
const MOST_GROWTH = 8;
const SIZES = { least: 3, most: 120 };

/** Where each piece starts, and where the last one ends. */
function cutsOf(size: number): number[] {
  const count = Math.min(size, PIECES);
  return Array.from({ length: count + 1 }, (_, at) => Math.floor((at * size) / count));
}

/** Not the rolling hash: two of those that differ by one piece would give that piece away. */
function markOfEnds({ hashes }: Code, { from, to }: Stretch, head: number, tail: number): string {
  return markOf(hashes.subarray(from, from + head).join(), hashes.subarray(to - tail, to).join());
}

/** How many tokens there are, and for each piece the mark of all the others. */
export function alikeMarks(code: Code, stretch: Stretch): string {
  const size = stretch.to - stretch.from;
  if (size < SIZES.least || size > SIZES.most) return NONE;
  const cuts = cutsOf(size);
  return [size, ...cuts.slice(1).map((end, at) => markOfEnds(code, stretch, cuts[at] ?? 0, size - end))].join(" ");
}

/** The whole lines from `line` on that are the marked ones after a slight edit. */
export function findAlike(marks: string, code: Code, line: number): Stretch | undefined {
  const [digits, ...others] = marks.split(" ");
  const size = Number(digits);
  if (!(size >= SIZES.least && size <= SIZES.most)) return undefined;
  const cuts = cutsOf(size);
  const { from } = code.onLines(line, line);
  for (let next = from + 1; next <= Math.min(from + size + MOST_GROWTH + 1, code.whole.to); next++) {
    const stretch = code.startsLine(next) ? code.trimmed({ from, to: next }) : undefined;
    const fits = (mark: string, at: number): boolean => {
      const [head, tail] = [cuts[at] ?? 0, size - (cuts[at + 1] ?? 0)];
      return (
        stretch !== undefined && head + tail <= stretch.to - from && markOfEnds(code, stretch, head, tail) === mark
      );
    };
    if (others.slice(0, PIECES).some(fits)) return stretch;
  }
  return undefined;
}
