// Fits prose to a terminal, which would otherwise break it in the middle of a word.
import stringWidth from "fast-string-width";

/** Terminal cells: Chinese and emoji take two, and colour none. */
export function widthOf(text: string): number {
  return /^[ -~]*$/.test(text) ? text.length : stringWidth(text);
}

export function padded(text: string, width: number): string {
  return text + " ".repeat(Math.max(0, width - widthOf(text)));
}

/** A command, a line of a script or of a diff, or JSON: what someone may copy, or must see exactly. */
const VERBATIM = /[{}$|\\<>=]|(?:^|: | {2})(?:logbook|git) [a-z-]|^\s*["+]|^-\S|^- {2}/;

/** An indent, a bullet, or a label that two spaces follow. */
const LEAD = /^(?:.{0,24}? {2,}(?:- )?|- )/;

/** Later lines hang under the start of the text. A quoted command is never broken. */
export function fold(line: string, columns: number): string[] {
  if (widthOf(line) <= columns) return [line];
  const plain = process.getBuiltinModule("node:util").stripVTControlCharacters(line);
  if (VERBATIM.test(plain.replace(/`[^`]*`/g, ""))) return [line];
  const indent = " ".repeat(widthOf(plain.match(LEAD)?.[0] ?? ""));
  const lines: string[] = [];
  let current = "";
  for (const word of line.match(/ *(?:`[^`]*`|[^ ])+/g) ?? []) {
    const fits = widthOf(current + word) <= columns || widthOf(current) <= indent.length;
    if (!fits) lines.push(current);
    current = fits ? current + word : indent + word.trimStart();
  }
  return [...lines, current];
}
