// Markdown as blocks with their places. Text is always cut from the source, so nothing is ever respelled.
import type { Heading, Node, RootContent } from "mdast";
import { fromMarkdown } from "mdast-util-from-markdown";
import { LogbookError } from "../../platform/errors.ts";

/** Only the block structure is wanted, and some runs of inline marks take quadratic time. */
const INLINE = ["attention", "autolink", "codeText", "htmlText", "labelStartImage", "labelStartLink", "labelEnd"];

/** Nobody nests a list this deeply, and the parser's time grows with the square of the depth. */
const TOO_DEEP = /^(?:[ \t]{0,4}(?:>|[-*+] |\d{1,9}[.)] )){20}|^[ \t]{120,}(?:[-*+]|\d+[.)]) /m;

export function parseBlocks(markdown: string): RootContent[] {
  if (TOO_DEEP.test(markdown)) {
    throw new LogbookError("too-large", "The Markdown is nested too deeply.", {
      hint: "Open fewer than 20 lists or quotes on a line, and indent an item by fewer than 120 spaces.",
    });
  }
  // The parser would skip a byte-order mark, and then count every offset from after it.
  return fromMarkdown(markdown.replace(/^\uFEFF/, "\n"), { extensions: [{ disable: { null: INLINE } }] }).children;
}

export function startOf(node: Node): number {
  return node.position?.start.offset ?? 0;
}

export function endOf(node: Node): number {
  return node.position?.end.offset ?? 0;
}

export function headingText(markdown: string, { children }: Heading): string {
  const [first, last] = [children[0], children.at(-1)];
  return first && last ? markdown.slice(startOf(first), endOf(last)).replace(/\s+/g, " ") : "";
}
