// A long stretch of noted lines, such as a new file, soon has new statements amid it. They change none of its own.
import type { Code, Stretch } from "../tokens/code.ts";
import { nestingAt } from "../tokens/nesting.ts";
import { CLOSE, DEDENT, DEEPER, FLAGS, hashesOf, INDENT, JOINTS, OPEN, SHALLOWER } from "../tokens/token-list.ts";
import { type Excerpt, STARTS_LINE } from "./excerpt.ts";

/** Fewer lines are one thought, which a line in their middle changes. */
const LEAST_LINES = 6;

/** A line that starts with one of these is more of the statement above it. */
const GOES_ON = hashesOf(". ?. + - / % && || ?? ? : | and or else");

/** One noted line, less the commas and dedents at its end, which depend on the next. */
interface NotedLine {
  readonly at: number;
  readonly length: number;
  /** How much further in the next line stood. */
  readonly step: number;
}

/** Where the noted lines all stand, in order and in their blocks, with only whole new statements between them. */
export function spreadOver(excerpt: Excerpt, tokens: Int32Array, code: Code, within: Stretch): Stretch | undefined {
  const [first, ...others] = linesOf(excerpt, tokens);
  if (!first || others.length + 1 < LEAST_LINES) return undefined;
  const standsAt = ({ at, length }: NotedLine, place: number): boolean =>
    code.agreement(tokens, at, place, length) === length;
  let from = within.from;
  while (from < within.to && !(code.startsLine(from) && standsAt(first, from))) from++;
  let [place, step] = [from + first.length, first.step];
  for (const line of from < within.to ? others : []) {
    const start = passNewLines(code, { from: place, to: within.to }, step, (one) => standsAt(line, one));
    if (start === undefined) return undefined;
    [place, step] = [start + line.length, line.step];
  }
  return from < within.to ? { from, to: place } : undefined;
}

function linesOf({ from, to }: Excerpt, tokens: Int32Array): NotedLine[] {
  const hash = (at: number): number => (tokens[at] ?? 0) & ~FLAGS;
  const lines: NotedLine[] = [];
  for (let [at, end] = [from, from + 1]; at < to; at = end++) {
    while (end < to && !((tokens[end] ?? 0) & STARTS_LINE)) end++;
    let [last, step] = [end - 1, 0];
    for (; last > at && JOINTS.has(hash(last)); last--)
      step += Number(hash(last) === DEEPER) - Number(hash(last) === SHALLOWER);
    lines.push({ at, length: last + 1 - at, step });
  }
  return lines;
}

/** The first place at which the next noted line stands, `step` levels further in, after lines that close what they open. */
function passNewLines(
  code: Code,
  { from, to }: Stretch,
  step: number,
  isNext: (place: number) => boolean,
): number | undefined {
  let firstNew: number | undefined;
  let sameLevel: number | undefined;
  for (let [place, depth] = [from, 0]; place < to && depth >= Math.min(0, step); place++) {
    const isJoint = code.isJoint(place);
    if (!isJoint && depth === step) {
      // An `if` without braces closes nothing.
      const isFree = (): boolean =>
        nestingAt(code, place).controls.length <= nestingAt(code, sameLevel ?? place).controls.length;
      if (isNext(place) && (firstNew === undefined || (code.startsLine(place) && isFree()))) return place;
      sameLevel ??= place;
    }
    if (!isJoint && firstNew === undefined) {
      if (!code.startsLine(place) || GOES_ON.has(code.tokens.hash(place))) return undefined;
      firstNew = place;
    }
    const kind = code.tokens.kind(place);
    depth += Number(kind === OPEN || kind === INDENT) - Number(kind === CLOSE || kind === DEDENT);
  }
  return undefined;
}
