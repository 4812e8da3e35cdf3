// YAML, where most strings have no quotes.
import { Scanner } from "./scan.ts";
import { CLOSE, hashOf, OPEN, TEXT, WORD } from "./token-list.ts";

const NEWLINE = 10;
const ITEM = /-(?: +|(?=[\r\n]))/y;
const INDICATOR = /[-?](?=[\0- ])|[:,[\]{}]|[&!][^\0- ,\]}]*/y;
const QUOTED = /"(?:\\.|[^"\\]){0,5000}"|'(?:''|[^']){0,5000}'/sy;
const KEY = /(?:"[^"\n]*"|'[^'\n]*'|[^"'\n][^\n]*?) *:(?=[\0- ])/y;
const PLAIN = /(?:[^\0- :]|:(?=[^\0- ])|[ \t]+(?=[^\0- #]))+/y;
const PLAIN_IN_BRACKETS = /(?:[^\0- :,[\]{}]|:(?=[^\0- ])|[ \t]+(?=[^\0- #]))+/y;
const BLOCK_HEADER = /[|>][-+\d]*(?=[ \t]*(?:#.*)?\r?\n)/y;
const FIRST_INDENT = /(?:[ \t\r]*\n)*( *)/y;

export class YamlScanner extends Scanner {
  /** The block of text that this line opens, and how far the line is indented. */
  #block: { readonly isFolded: boolean; readonly outer: number } | undefined;

  /** The last thing read was text without quotes, which a deeper line goes on with. */
  #isInText = false;

  override indent(): void {
    const { column } = this;
    const kind = this.classes.ofByte[this.bytes[this.at] ?? 0];
    const isDeeper = column > (this.indents.at(-1) ?? 0);
    this.#isInText &&= isDeeper && this.depth === 0;
    // In a template a bracket may be mere text, and never be closed.
    if (kind !== CLOSE && !isDeeper) this.depth = 0;
    // A list may stand in its key's column or further in, and its item starts after the dash.
    const item = this.match(ITEM)?.[0];
    const isWrapped = this.#isInText || (isDeeper && !item && !this.match(KEY));
    if (this.depth > 0 || kind === OPEN || isWrapped) return;
    for (const level of item ? [column + 0.5, column + item.length] : [column]) this.indentTo(level);
  }

  override token(byte: number, kind: number): void {
    const startsLine = this.isFirstOnLine;
    this.startToken();
    const isMoreText = startsLine && this.#isInText;
    const [header, indicator, quoted] = [BLOCK_HEADER, INDICATOR, QUOTED].map((pattern) =>
      isMoreText ? undefined : this.match(pattern)?.[0],
    );
    if (header)
      this.#block = { isFolded: header[0] === ">", outer: this.source.slice(this.lineStart, this.at + 1).search(/\S/) };
    const words = header ?? indicator ?? this.match(this.depth > 0 ? PLAIN_IN_BRACKETS : PLAIN)?.[0];
    this.#isInText = !header && !indicator && !quoted;
    if (quoted) this.#quoted(quoted);
    else if (!words || (indicator?.length === 1 && kind !== WORD)) super.token(byte, kind);
    else this.#words(this.at + words.length);
  }

  #quoted(text: string): void {
    const end = this.at + text.length;
    const [before, after] = [
      text.length - 1 - text.slice(1).trimStart().length,
      text.length - 1 - text.slice(0, -1).trimEnd().length,
    ];
    this.mark(`${text.includes("\\") ? text[0] : '"'}${before}`);
    this.at++;
    this.#words(end - 1, text.length);
    this.mark(`"${after}`);
    this.at = end;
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
