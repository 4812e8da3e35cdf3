// What has become of some noted lines in one version of their file, going by the note's marks alone.
import { type Code, codeOf, type Stretch } from "../tokens/code.ts";
import { nestingAt } from "../tokens/nesting.ts";
import { CLOSE, OPEN } from "../tokens/token-list.ts";
import { type FileRuns, markOf } from "./runs.ts";
import type { Span, SpanTokens } from "./spans.ts";
import { NONE } from "./token-marks.ts";

export interface SpanState {
  readonly state: "intact" | "changed" | "gone";
  /** Where its lines, or what has taken their place, stand now. */
  readonly lines?: { readonly start: number; readonly end: number };
  /** Its very tokens, which may share their lines with others by now. */
  readonly stretch?: Stretch;
}

/** Fewer tokens than this are soon typed again, so they have not moved if something else stands in their place. */
export const SHORT = 12;

/** `shrunkBy` is how many lines the file has lost since. */
export function findSpan(span: Span, file: FileRuns, path: string, shrunkBy = 0): SpanState {
  const byLines = findLines(span, file, shrunkBy);
  if (!span.tokens || file.isOpaque) return byLines;
  const code = codeOf(file, path);
  const stretch = findTokens(span.tokens, code, byLines);
  if (!stretch) return byLines.state === "intact" ? { ...byLines, state: "changed" } : byLines;
  const isNestedAlike = nestingAt(code, stretch.from).controls.length === span.tokens.depth;
  return { state: isNestedAlike ? "intact" : "changed", lines: code.linesOf(stretch), stretch };
}

function findTokens(
  { whole, earlier, copies, withAbove, withBelow }: SpanTokens,
  code: Code,
  { state, lines }: SpanState,
): Stretch | undefined {
  const all = code.find(whole);
  const endsLine = (at: number, step: 1 | -1): boolean => {
    let next = step > 0 ? at : at - 1;
    while (code.isJoint(next) && next > 0 && next < code.whole.to) next += step;
    const isBracket = code.tokens.kind(next) === CLOSE || (step < 0 && code.tokens.kind(next) === OPEN);
    return isBracket || code.tokens.line(next) !== code.tokens.line(step > 0 ? at - 1 : at);
  };
  const hasAbove = ({ to }: Stretch): boolean => code.find(withAbove).some((wider) => wider.to === to);
  const hasBelow = ({ from }: Stretch): boolean => code.find(withBelow).some((wider) => wider.from === from);
  const ungrown = all.filter(
    (one) => (hasAbove(one) || endsLine(one.from, -1)) && (hasBelow(one) || endsLine(one.to, 1)),
  );
  const isOnLines = (one: Stretch): boolean =>
    lines !== undefined && code.linesOf(one).start <= lines.end && code.linesOf(one).end >= lines.start;
  const beside =
    ungrown.find((one) => hasAbove(one) && hasBelow(one)) ?? ungrown.find((one) => hasAbove(one) || hasBelow(one));
  if (beside) return beside;
  // With a twin fewer, the one that is left may be the other.
  if (all.length < copies) return undefined;
  const inOrder = all.length === copies ? all[earlier] : ungrown.find(isOnLines);
  if (!inOrder || !ungrown.includes(inOrder)) return undefined;
  const isReplaced = state === "changed" && lines && !isOnLines(inOrder) && inOrder.to - inOrder.from < SHORT;
  return isReplaced ? undefined : inOrder;
}

function findLines(span: Span, file: FileRuns, shrunkBy: number): SpanState {
  const range = (first: number, last: number): SpanState["lines"] =>
    last < first ? undefined : { start: file.lines[first]?.number ?? 0, end: file.lines[last]?.number ?? 0 };
  const first = locate(span, file);
  const intact: SpanState | undefined =
    first === undefined ? undefined : { state: "intact", lines: range(first, first + span.count - 1) };
  if (intact?.lines?.start === span.start) return intact;
  const [above, below] = neighbours(span, file);
  if (above === undefined || below === undefined || below <= above)
    return intact ?? { state: shrunkBy >= span.count && !hasRemains(span, file) ? "gone" : "changed" };
  // A line whose place is taken was edited, and what was found elsewhere is its twin.
  const isTwin =
    first !== undefined &&
    span.count === 1 &&
    below > above + 1 &&
    (first <= above || first >= below) &&
    isUnmistakable(span, file);
  if (intact && !isTwin) return intact;
  return below === above + 1 && !hasRemains(span, file)
    ? { state: "gone" }
    : { state: "changed", lines: range(above + 1, below - 1) };
}

function isUnmistakable({ above }: Span, file: FileRuns): boolean {
  return file.find(above).length <= 1;
}

/** The index of the span's first line, where all of it still stands together. */
function locate(span: Span, file: FileRuns): number | undefined {
  const isAt = (first: number): boolean =>
    span.count > 1
      ? file.stretch(first, span.count) === span.whole
      : file.marksAt(first).includes(span.entering) || file.marksAt(first + 1).includes(span.leaving);
  // Looking where it was takes one hash, and looking everywhere one for each line.
  const unmoved = file.lines.findIndex(({ number }) => number === span.start);
  if (unmoved >= 0 && isAt(unmoved)) return unmoved;
  const shifted = (mark: string | undefined): number[] => file.find(mark ?? NONE).map((run) => run - 1);
  const places = span.count > 1 ? shifted(span.inside[0]) : [...file.find(span.entering), ...shifted(span.leaving)];
  return places.find(isAt) ?? (span.count === 1 ? locateLoneLine(span, file) : undefined);
}

/** One line that has moved has new neighbours. Its old ones can still be found, and tried against every line. */
function locateLoneLine(span: Span, file: FileRuns): number | undefined {
  const [above, below] = neighbours(span, file).map((at) =>
    at === undefined ? undefined : (file.lines[at]?.text ?? ""),
  );
  const found = file.lines.findIndex(
    ({ text }) =>
      (above !== undefined && markOf(above, text) === span.entering) ||
      (below !== undefined && markOf(text, below) === span.leaving),
  );
  return found >= 0 ? found : undefined;
}

/** The indexes of the lines that stood just above and below the span. */
function neighbours({ above, below }: Span, file: FileRuns): (number | undefined)[] {
  const lineAbove = above === "end" ? -1 : file.find(above)[0];
  const runBelow =
    below === "end" ? file.lines.length + 1 : file.find(below).find((run) => run > (lineAbove ?? -1) + 1);
  return [lineAbove, runBelow === undefined ? undefined : runBelow - 1];
}

function hasRemains({ entering, leaving, inside }: Span, file: FileRuns): boolean {
  return [entering, leaving, ...inside].some((mark) => file.find(mark).length > 0);
}
