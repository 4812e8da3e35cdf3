// Which part of a file a tool call was about.

/** Counted from 1, with both ends in it. */
export interface LineWindow {
  readonly start: number;
  readonly end: number;
}

/** Both texts may have unchanged lines around the change, and may start or end inside a line. */
export interface Replacement {
  readonly oldText: string;
  readonly newText: string;
}

export type FilePart = LineWindow | Replacement;

/** Empty where the call gave neither end, and so was about the whole file. */
export function linesBetween(start: number | undefined, end: number | undefined): LineWindow[] {
  if (start === undefined && end === undefined) return [];
  return [{ start: Math.max(1, start ?? 1), end: end !== undefined && end > 0 ? end : Number.POSITIVE_INFINITY }];
}

export function linesFrom(start: number | undefined, count: number | undefined): LineWindow[] {
  return linesBetween(start, count && Math.max(1, start ?? 1) + count - 1);
}

export function replacement(oldText: string | undefined, newText: string | undefined): Replacement[] {
  return oldText ? [{ oldText, newText: newText ?? "" }] : [];
}

/** The hunks of one file's part of a patch. Each starts at `@@`, which the first may leave out. */
export function hunksIn(patch: string): Replacement[] {
  return patch.split(/^@@.*\n?/m).flatMap((hunk) => {
    const lines = hunk.split(/\r?\n/).filter((line) => /^[ +-]/.test(line));
    const without = (mark: string): string =>
      lines.flatMap((line) => (line.startsWith(mark) ? [] : line.slice(1))).join("\n");
    return replacement(without("+"), without("-"));
  });
}
