// Anyone's text inside Markdown that a forge will render: it stays one line of plain words.
import { oneLine } from "../../platform/text.ts";

/** Forges look for mentions and issue numbers after rendering, so only a character between the parts stops them. */
const BREAK = "&#8203;";

const ENTITIES: Record<string, string> = { "&": "&amp;", "<": "&lt;", ">": "&gt;", "`": "&#96;", "|": "&#124;" };

/** A pipe or a backslash means one thing in a table's code span and another outside it, so such spans are not kept. */
const CODE_SPAN = /(`[^`|\\]+`)/;

/** It must not start a line, where a dash or a number would still mean something. */
export function plainText(text: string): string {
  return oneLine(text)
    .split(CODE_SPAN)
    .map((part, at) => (at % 2 === 1 ? part : escaped(part)))
    .join("");
}

export function codeText(text: string): string {
  return /^[^`|\\]+$/.test(oneLine(text)) ? `\`${oneLine(text)}\`` : escaped(oneLine(text));
}

function escaped(text: string): string {
  return text.replace(
    /[&<>`|\\*~[\]$@#]|(?<![a-z\d])_|_(?![a-z\d])|(?<=GH)-(?=\d)|!(?=\d)|:(?=\/\/)|(?<=www)\./gi,
    (mark) => ENTITIES[mark] ?? ("@#-!:.".includes(mark) ? mark + BREAK : `\\${mark}`),
  );
}

/** The cells must be escaped already. */
export function tableRow(cells: readonly string[]): string {
  return `| ${cells.join(" | ")} |`;
}

export function tableHead(titles: readonly string[]): string {
  return [tableRow(titles), tableRow(titles.map(() => "---"))].join("\n");
}
