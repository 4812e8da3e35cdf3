// Putting Markdown together, which does not load the parser.

/** Keeps the first line's indent, which may make it code. */
export function trimBlankLines(text: string): string {
  return text.replace(/^(?:[ \t]*\r?\n)+/, "").trimEnd();
}

/** One blank line between the parts, and one line end after the last. */
export function joinBlocks(...parts: string[]): string {
  const blocks = parts.map(trimBlankLines).filter(Boolean);
  return blocks.map((block) => `${block}\n`).join("\n");
}
