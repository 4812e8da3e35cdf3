// YAML, where most strings have no quotes.
import { Scanner } from "./scan.ts";
import { CLOSE, hashOf, OPEN, TEXT, WORD } from "./token-list.ts";

const NEWLINE = 10;
const ITEM = /-(?: +|(?=[\r\n]))/y;
const INDICATOR = /[-?](?=[\0- ])|[:,[\]{}]|[&!][^\0- ,\]}]*/y;
const QUOTED = /"(?:\\.|[^"\\\n])*"|'[^'\n]*'/y;
const PLAIN = /(?:[^\0- :]|:(?=[^\0- ])|[ \t]+(?=[^\0- #]))+/y;
const PLAIN_IN_BRACKETS = /(?:[^\0- :,[\]{}]|:(?=[^\0- ])|[ \t]+(?=[^\0- #]))+/y;
const BLOCK_HEADER = /[|>][-+\d]*(?=[ \t]*(?:#.*)?\r?\n)/y;
const FIRST_INDENT = /(?:[ \t\r]*\n)*( *)/y;

export class YamlScanner extends Scanner {
  /** The block of text that this line opens, and how far the line is indented. */
  #block: { readonly isFolded: boolean; readonly outer: number } | undefined;

  override indent(): void {
    const { column } = this;
    const kind = this.classes.ofByte[this.bytes[this.at] ?? 0];
    // In a template a bracket may be mere text, and never be closed.
    if (kind !== CLOSE && column <= (this.indents.at(-1) ?? 0)) this.depth = 0;
    if (this.depth > 0 || kind === OPEN) return;
    // A list may stand in its key's column or further in, and its item starts after the dash.
    const item = this.match(ITEM)?.[0];
    for (const level of item ? [column + 0.5, column + item.length] : [column]) this.indentTo(level);
  }

  override token(byte: number, kind: number): void {
    this.startToken();
    const header = this.depth === 0 ? this.match(BLOCK_HEADER)?.[0] : undefined;
    if (header)
      this.#block = { isFolded: header[0] === ">", outer: this.source.slice(this.lineStart, this.at + 1).search(/\S/) };
    const indicator = this.match(INDICATOR)?.[0];
    const isSign = (indicator?.length === 1 && kind !== WORD) || this.match(QUOTED);
    const words = header ?? indicator ?? this.match(this.depth > 0 ? PLAIN_IN_BRACKETS : PLAIN)?.[0];
    if (isSign || !words) super.token(byte, kind);
    else this.#words(this.at + words.length);
  }

  override endLine(): void {
    super.endLine();
    const block = this.#block;
    this.#block = undefined;
    const margin = (block && this.match(FIRST_INDENT)?.[1]?.length) ?? 0;
    if (!block || margin <= block.outer) return;
    const end =
      this.at +
      (this.match(new RegExp(`(?:(?:[ \\t\\r]*\\n)* {${margin}}[ \\t]*[^\\0- ][^\\n]*\\n?)*`, "y"))?.[0].length ?? 0);
    if (block.isFolded) this.#words(end, margin);
    else this.verbatim(end, margin);
    // The last line of a file may lack its line break.
    if (!block.isFolded && this.bytes[end - 1] !== NEWLINE) this.tokens.add(TEXT, hashOf("\n", TEXT), this.line);
    this.lineStart = this.at;
  }

  /** One space or one line break between words is layout, and any other gap is a token. */
  #words(end: number, margin = 0): void {
    for (const [, gap = "", word = ""] of this.source.slice(this.at, end).matchAll(/([\0- ]*)([^\0- ]*)/g)) {
      const lines = gap.split(/\r?\n/);
      const kept = lines.length > 1 ? "\n".repeat(lines.length - 1) + lines.at(-1)?.slice(margin) : gap;
      const isFirst = this.bytes[this.at - 1] === NEWLINE;
      this.line += lines.length - 1;
      this.at += gap.length + word.length;
      if (word && !isFirst && !["", " ", "\n"].includes(kept)) this.mark(kept);
      if (word) this.tokens.add(WORD, hashOf(word), this.line);
    }
  }
}
