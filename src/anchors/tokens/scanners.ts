// Which scanner reads a language, and those that differ from the usual one in a rule or two.
import type { Family, Language } from "./languages.ts";
import { Scanner } from "./scan.ts";
import { CScanner, ShellScanner } from "./scan-commands.ts";
import { YamlScanner } from "./scan-yaml.ts";
import { COMMA, hashOf, OPEN, type TokenList, WORD } from "./token-list.ts";

const REST_OF_LINE = /[^\n]*[^\0- ]/y;

class LineScanner extends Scanner {
  override token(): void {
    this.startToken();
    this.verbatim(this.at + (this.match(REST_OF_LINE)?.[0].length ?? 1));
    this.endCommand();
  }
}

const GREATER = 62;
const LIST_ITEM = /(?:[-*+]|\d+[.)])[ \t]/y;
const INDENTED_CODE = /(?<=\n\r?\n(?: {4}|\t)[ \t]*)[^\r\n]+(?:\r?\n(?: {4}|\t)[^\r\n]*)*/y;

const MORE_OF_QUOTE = /(?<=(?:^|\n) *>[^\n]*\n *)>[> ]*/y;
/** A bullet, emphasis, and the rule of a table can each be written in several ways. */
const STYLE = /(?<=(?:^|\n) *)[-+](?= )|-{3,}|[*_]/y;
const WORDS = /[A-Za-z\d\x80-\xff]+(?:_+[A-Za-z\d]+)*/y;

class MarkdownScanner extends Scanner {
  /** The other lines of an item are only wrapped. */
  override indent(): void {
    const level = this.column < 2 ? 0 : this.column;
    if (level === 0 || this.match(LIST_ITEM)) this.indentTo(level);
  }

  override token(byte: number, kind: number): void {
    const code = this.isFirstOnLine && !this.match(LIST_ITEM) && this.match(INDENTED_CODE)?.[0];
    const quote = this.isFirstOnLine && byte === GREATER && this.match(MORE_OF_QUOTE)?.[0];
    this.startToken();
    const [style, word] = [this.match(STYLE)?.[0], this.match(WORDS)?.[0]];
    if (code) this.verbatim(this.at + code.length, this.at - this.lineStart);
    else if (quote) this.at += quote.length;
    else if (word || style) {
      if (word) this.tokens.add(WORD, hashOf(word), this.line);
      else this.mark("style");
      this.at += (word ?? style ?? "").length;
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

/** For a language in which a space, or the lack of one, has a meaning wherever `spacing` matches. */
function mindingSpaces(spacing: RegExp): typeof Scanner {
  return class extends Scanner {
    override token(byte: number, kind: number): void {
      if (this.match(spacing)) this.mark("spacing");
      super.token(byte, kind);
    }
  };
}

const QUOTED_KEY = /(["'])[A-Za-z_$][\w$]*\1:/y;

/** `{ "a": 1 }` is `{ a: 1 }`. */
class JavaScriptScanner extends Scanner {
  override string(quote: number, startsStatement: boolean): boolean {
    const before = this.tokens.kind(this.tokens.codeFrom(this.tokens.count, -1));
    if ((before !== OPEN && before !== COMMA) || !this.match(QUOTED_KEY)) return super.string(quote, startsStatement);
    this.at++;
    this.word();
    this.at++;
    return true;
  }
}

const LAST_ON_LINE = /,[ \t]*(?:[#\r\n]|$)/y;

/** `a = b,` is a tuple. */
class PythonScanner extends Scanner {
  override sign(byte: number, kind: number): void {
    if (kind === COMMA && this.depth === 0 && this.match(LAST_ON_LINE)) this.mark("tuple");
    super.sign(byte, kind);
  }
}

const SCANNERS: Partial<Record<Family, typeof Scanner>> = {
  c: CScanner,
  // `a :hover`, `[b].c`, `calc(1px+2px)` and `and(`.
  css: mindingSpaces(/(?<=[\w)\]&*] +)(?::[:a-z]|\[)|(?<=[)\]])[.#]|(?<=\d(?:px|r?em|%))\+|(?<= and)\(/y),
  javascript: JavaScriptScanner,
  lines: LineScanner,
  markdown: MarkdownScanner,
  python: PythonScanner,
  // `f [1]` and `f -1` are calls.
  ruby: mindingSpaces(/(?<=\w )(?:\[|[-*&]\w)/y),
  shell: ShellScanner,
  toml: TomlScanner,
  yaml: YamlScanner,
};

export function scan(bytes: Buffer, language: Language): TokenList {
  return new ((language.family && SCANNERS[language.family]) ?? Scanner)(bytes, language).run();
}
