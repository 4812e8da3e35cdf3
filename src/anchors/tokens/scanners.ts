// Which scanner reads a language, and those that differ from the usual one in a rule or two.
import type { Family, Language } from "./languages.ts";
import { Scanner } from "./scan.ts";
import { CScanner, ShellScanner } from "./scan-commands.ts";
import { YamlScanner } from "./scan-yaml.ts";
import type { TokenList } from "./token-list.ts";

const REST_OF_LINE = /[^\n]*[^\0- ]/y;

class LineScanner extends Scanner {
  override token(): void {
    this.startToken();
    this.verbatim(this.at + (this.match(REST_OF_LINE)?.[0].length ?? 1));
    this.endCommand();
  }
}

const LIST_ITEM = /(?:[-*+]|\d+[.)])[ \t]/y;
const INDENTED_CODE = /(?<=\n\r?\n(?: {4}|\t)[ \t]*)[^\r\n]+(?:\r?\n(?: {4}|\t)[^\r\n]*)*/y;

class MarkdownScanner extends Scanner {
  /** The other lines of an item are only wrapped. */
  override indent(): void {
    if (this.column === 0 || this.match(LIST_ITEM)) this.indentTo(this.column);
  }

  override token(byte: number, kind: number): void {
    const code = this.isFirstOnLine && !this.match(LIST_ITEM) && this.match(INDENTED_CODE)?.[0];
    if (code) {
      this.startToken();
      this.verbatim(this.at + code.length, this.at - this.lineStart);
    } else super.token(byte, kind);
  }
}

const TABLE = /\[/y;

/** The keys of a table are a block, as if they were indented. */
class TomlScanner extends Scanner {
  #isInTable = false;

  override startToken(): void {
    const isHeader = this.depth === 0 && this.match(TABLE) !== undefined;
    this.#isInTable ||= isHeader;
    this.indentTo(this.#isInTable && !isHeader ? 1 : 0);
    super.startToken();
  }
}

/** `a :hover` is not `a:hover`, nor `[b] .c` `[b].c`. */
const DESCENDANT = /(?<=[\w)\]&*] +)(?::[:a-z]|\[)|(?<=[)\]])[.#]/y;

class CssScanner extends Scanner {
  override token(byte: number, kind: number): void {
    if (this.match(DESCENDANT)) this.mark("selector");
    super.token(byte, kind);
  }
}

const SCANNERS: Partial<Record<Family, typeof Scanner>> = {
  c: CScanner,
  css: CssScanner,
  lines: LineScanner,
  markdown: MarkdownScanner,
  shell: ShellScanner,
  toml: TomlScanner,
  yaml: YamlScanner,
};

export function scan(bytes: Buffer, language: Language): TokenList {
  return new ((language.family && SCANNERS[language.family]) ?? Scanner)(bytes, language).run();
}
