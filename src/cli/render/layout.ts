import { groupDigits } from "../../platform/text.ts";

const LABEL_WIDTH = 11;
const LONGEST_LINE = 110;

/** Rows of a label and a text, the texts aligned. A row with no text is left out. */
export function labelled(
  rows: readonly (readonly [string, string])[],
  paint: (label: string) => string,
  width: number,
): string[] {
  const room = Number.isFinite(width) ? Math.max(20, Math.min(width, LONGEST_LINE) - LABEL_WIDTH) : width;
  return rows.flatMap(([label, text]) => {
    const lines =
      text === "" ? [] : text.split(/\r\n|[\n\r\v\f\u0085\u2028\u2029]/).flatMap((line) => wrap(line, room));
    return lines.map(
      (line, at) => (at === 0 ? paint(`${label} `.padEnd(LABEL_WIDTH)) : " ".repeat(LABEL_WIDTH)) + line,
    );
  });
}

export function wrap(text: string, room: number): string[] {
  const lines: string[] = [];
  let rest = text;
  while (rest.length > room) {
    const before = rest.lastIndexOf(" ", room);
    const cut = before > 0 ? before : rest.indexOf(" ", room);
    if (cut === -1) break;
    lines.push(rest.slice(0, cut));
    rest = rest.slice(cut + 1);
  }
  return [...lines, rest];
}

/** `3 exact, 1 orphaned`. What has a count of nought is left out. */
export function tally(counts: Readonly<Record<string, number | undefined>>): string {
  return Object.entries(counts)
    .flatMap(([name, count]) => (count ? [`${groupDigits(count)} ${name}`] : []))
    .join(", ");
}
