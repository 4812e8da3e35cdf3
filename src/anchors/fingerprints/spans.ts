// A span is a stretch of noted lines, known by its marks and those of its surroundings.
import type { Watch } from "../../store/formats/note.ts";
import type { Code } from "../tokens/code.ts";
import { nestingAt } from "../tokens/nesting.ts";
import { type FileRuns, spread } from "./runs.ts";
import { NONE, tokenMark, tokensOn } from "./token-marks.ts";

export interface Span {
  /** Its stored forms, in a watch's `spans` and `tokens`. */
  readonly stored: StoredSpan;
  /** The number that its first line had. */
  readonly start: number;
  readonly count: number;
  /** The mark of all its lines together, if it has several. */
  readonly whole: string;
  /** The runs just outside it: the two lines above, and the two below. */
  readonly above: string;
  readonly below: string;
  /** The runs that lead into it and out of it, and some of those inside. */
  readonly entering: string;
  readonly leaving: string;
  readonly inside: readonly string[];
  readonly tokens: SpanTokens | undefined;
}

export interface SpanTokens {
  readonly whole: string;
  /** How many `if`, `for` and the like were around it. */
  readonly depth: number;
  /** The file had these tokens `copies` times, and `earlier` of them came before the noted ones. */
  readonly earlier: number;
  readonly copies: number;
  /** Its tokens together with the line above, and with the line below, where no twin had the same. */
  readonly withAbove: string;
  readonly withBelow: string;
}

export interface StoredSpan {
  readonly lines: string;
  readonly tokens: string;
}

/** The span over lines `first` to `last` of `file.lines`; undefined if it could not be found again. */
export function storedSpan(
  file: FileRuns,
  code: Code,
  { first, last }: { first: number; last: number },
  withheld: ReadonlySet<number>,
): StoredSpan | undefined {
  const mark = (run: number): string => {
    if (run < 0 || run > file.lines.length) return "end";
    return file.linesOf(run).some(({ number }) => withheld.has(number)) ? NONE : file.mark(run);
  };
  const count = last - first + 1;
  const [entering, leaving] = [mark(first), mark(last + 1)];
  if (count === 1 && entering === NONE && leaving === NONE) return undefined;
  const inside = spread(
    Array.from({ length: count - 1 }, (_, at) => first + 1 + at),
    3,
  ).map(mark);
  const whole = count > 1 ? file.stretch(first, count) : NONE;
  const lines = [
    file.lines[first]?.number,
    count,
    whole,
    mark(first - 1),
    mark(last + 2),
    entering,
    leaving,
    ...inside,
  ];
  return { lines: lines.join(" "), tokens: storedTokens(file, code, first, last, withheld) };
}

function storedTokens(file: FileRuns, code: Code, first: number, last: number, withheld: ReadonlySet<number>): string {
  const mark = (from: number, to: number): string => {
    const [start, end] = [file.lines[from]?.number, file.lines[to]?.number];
    if (!start || !end || [...withheld].some((number) => number >= start && number <= end)) return NONE;
    return tokenMark(code, file.lines.slice(from, to + 1));
  };
  const ifUnique = (one: string): string => (code.find(one).length === 1 ? one : NONE);
  const whole = mark(first, last);
  if (whole === NONE) return NONE;
  const { from } = tokensOn(code, file.lines.slice(first, last + 1));
  const copies = code.find(whole);
  const counts = [
    nestingAt(code, from).controls.length,
    copies.filter((copy) => copy.from < from).length,
    copies.length,
  ];
  return [whole, ...counts, ifUnique(mark(first - 1, last)), ifUnique(mark(first, last + 1))].join(" ");
}

export function watchOfSpans(spans: readonly StoredSpan[]): Pick<Watch, "spans" | "tokens"> {
  const tokens = spans.some((span) => span.tokens !== NONE) ? spans.map((span) => span.tokens).join("|") : undefined;
  return { spans: spans.map(({ lines }) => lines).join("|"), ...(tokens ? { tokens } : {}) };
}

export function spansOf(watch: Pick<Watch, "spans" | "tokens"> | undefined): Span[] {
  const tokens = watch?.tokens?.split("|") ?? [];
  return (watch?.spans ? watch.spans.split("|") : []).map((lines, at) =>
    parseSpan({ lines, tokens: tokens[at] ?? NONE }),
  );
}

function parseSpan(stored: StoredSpan): Span {
  const [start, count, whole = NONE, above = NONE, below = NONE, entering = NONE, leaving = NONE, ...inside] =
    stored.lines.split(" ");
  const [mark = NONE, depth, earlier, copies, withAbove = NONE, withBelow = NONE] = stored.tokens.split(" ");
  const counts = { depth: Number(depth), earlier: Number(earlier), copies: Number(copies) };
  const tokens = mark === NONE ? undefined : { whole: mark, ...counts, withAbove, withBelow };
  return { stored, start: Number(start), count: Number(count), whole, above, below, entering, leaving, inside, tokens };
}
