// Shell scripts, Makefiles and C's directives, where a line break ends a command and a space parts two arguments.
import { Scanner } from "./scan.ts";
import { CLOSE, COMMA, hashesOf, hashOf, SEMICOLON, TEXT, type TokenList, WORD } from "./token-list.ts";

const GOES_ON = hashesOf("then do else in");
const [PARENTHESIS, DEFINE] = [hashOf("("), hashOf("define")];
const [TAB, SPACE, HASH, LEFT, RIGHT] = [9, 32, 35, 40, 41];

/** `"$dir"/a` is one argument, and so are `${dir}/a` and `2>`. */
const JOINED = /(?<=["')}`])[^\0- ;&|<>()}\]]|(?<=[^\0- ;&|<>({[])["'`]|(?<=[\0- ]\d)[<>]/y;
const ESCAPED = /\\[^\r\n]/y;

/** Whether the token before this one leaves no command open. */
export function startsCommand(tokens: TokenList, at: number): boolean {
  const last = tokens.codeFrom(at, -1);
  const kind = tokens.kind(last);
  if (kind === CLOSE) return tokens.hash(last - 1) === PARENTHESIS;
  return kind === WORD ? GOES_ON.has(tokens.hash(last)) : kind !== TEXT && kind !== COMMA;
}

export class ShellScanner extends Scanner {
  /** The parenthesis that last ended a pattern of `case`. */
  #afterPattern = 0;
  #parentheses = 0;

  override endLine(): void {
    if (!this.isFirstOnLine) this.endCommand();
    super.endLine();
  }

  override endCommand(): void {
    const { tokens } = this;
    if (!startsCommand(tokens, tokens.count) && tokens.codeFrom(tokens.count, -1) !== this.#afterPattern)
      super.endCommand();
  }

  override indent(): void {
    this.indentTo(this.column);
    if (this.bytes[this.lineStart] === TAB) this.mark("recipe");
  }

  override token(byte: number, kind: number): void {
    if (kind === SEMICOLON) {
      this.at++;
      this.endCommand();
      return;
    }
    if (this.match(JOINED)) this.mark("joined");
    if (this.match(ESCAPED)) {
      this.startToken();
      this.verbatim(this.at + 2);
      return;
    }
    if (byte === LEFT) this.#parentheses++;
    super.token(byte, kind);
    if (byte === RIGHT && this.#parentheses === 0) this.#afterPattern = this.tokens.count - 1;
    else if (byte === RIGHT) this.#parentheses--;
  }
}

export class CScanner extends Scanner {
  #isDirective = false;

  override endLine(): void {
    if (this.#isDirective) this.endCommand();
    this.#isDirective = false;
    super.endLine();
  }

  override startToken(): void {
    if (this.isFirstOnLine) this.#isDirective = this.bytes[this.at] === HASH;
    super.startToken();
  }

  override bracket(byte: number, kind: number): void {
    // `#define A (x)` takes no argument.
    const followsName = this.#isDirective && this.tokens.hash(this.tokens.count - 2) === DEFINE;
    if (followsName && (this.bytes[this.at - 1] ?? 0) <= SPACE) this.mark("apart");
    super.bracket(byte, kind);
  }
}
