// Cuts a file into tokens. It never fails: what it does not understand becomes words and signs.
import type { Language } from "./languages.ts";
import { heredocBody } from "./literals.ts";
import {
  addToHash,
  CLOSE,
  COMMA,
  COMMENT,
  DEDENT,
  DEEPER,
  EDGE,
  endHash,
  hashesOf,
  hashOf,
  INDENT,
  OPEN,
  OPERATOR,
  SEMICOLON,
  SHALLOWER,
  startHash,
  TEXT,
  TokenList,
  WORD,
} from "./token-list.ts";

const code = (character: string): number => character.charCodeAt(0);
const [TAB, NEWLINE, RETURN, SPACE] = [9, 10, 13, 32];
const [BACKSLASH, SLASH, APOSTROPHE, QUOTE, BACKTICK] = [92, 47, 39, 34, 96];
const [LEFT_BRACE, RIGHT_BRACE, EQUALS, DOLLAR, DASH] = [123, 125, 61, 36, 45];

/** What a byte may start, beside the kinds of token. */
const [BLANK, LINE_END, STRING] = [20, 21, 22];

const PAIRS = new Set(
  "== != <= >= && || => -> ++ -- += -= *= /= %= |= &= ^= := ?? ?. :: **"
    .split(" ")
    .map((pair) => code(pair) * 256 + pair.charCodeAt(1)),
);
const STRING_PREFIXES = hashesOf("r b f u t rb br rf fr R B F U");
const BEFORE_PATTERN = hashesOf("return case default else yield await typeof void of in throw");
const [LESS, ARROW] = [hashOf("<"), code("<") * 256 + DASH];
const COMMAND_END = hashOf(";");

/** Each is a search to the end of the file. */
const MOST_UNCLOSED_HEREDOCS = 20;
const LONGEST_INTERPOLATION = 200;
const STRING_END = hashOf("\0", TEXT);

interface Classes {
  readonly ofByte: Uint8Array;
  /** It may start a comment, a literal or a here-document. */
  readonly isSpecial: Uint8Array;
}

const classesByLanguage = new Map<Language, Classes>();

function classesOf(language: Language): Classes {
  const known = classesByLanguage.get(language);
  if (known) return known;
  const ofByte = new Uint8Array(256).fill(BLANK, 0, 33).fill(OPERATOR, 33, 128);
  ofByte.fill(WORD, 48, 58).fill(WORD, 65, 91).fill(WORD, 97, 123);
  const others = [
    ["([{", OPEN],
    [")]}", CLOSE],
    [",", COMMA],
    [";", SEMICOLON],
    ["\n", LINE_END],
    [language.quotes, STRING],
    [`_$${language.wordCharacters ?? ""}`, WORD],
  ] as const;
  for (const [characters, kind] of others) for (const character of characters) ofByte[code(character)] = kind;
  const isSpecial = new Uint8Array(256);
  const comments = [...language.lineComments, ...language.blockComments.map(([open]) => open)];
  for (const opening of [...comments, ...(language.literals?.starts ?? ""), ...(language.heredoc ? "<" : "")])
    isSpecial[code(opening)] = 1;
  classesByLanguage.set(language, { ofByte, isSpecial });
  return { ofByte, isSpecial };
}

/** Adds a word, a stretch of spaces, or one sign, and gives its end. */
function addPiece(
  tokens: TokenList,
  kind: number,
  line: number,
  bytes: Buffer,
  { ofByte }: Classes,
  from: number,
  end: number,
): number {
  const first = bytes[from] ?? 0;
  const isWord = ofByte[first] === WORD;
  let at = from + 1;
  let hash = addToHash(startHash(kind), first);
  if (isWord || first === SPACE)
    while (at < end && (isWord ? ofByte[bytes[at] ?? 0] === WORD : bytes[at] === SPACE))
      hash = addToHash(hash, bytes[at++] ?? 0);
  tokens.add(kind, endHash(hash), line);
  return at;
}

export class Scanner {
  readonly tokens: TokenList;
  readonly classes: Classes;
  at = 0;
  line = 1;
  lineStart = 0;
  isFirstOnLine = true;
  /** How many brackets are open. */
  depth = 0;
  readonly indents = [0];
  /** The depths at which a template literal goes on. */
  readonly templates: number[] = [];
  /** The depth at which a Jinja tag began, while inside one. */
  jinja = -1;
  /** The here-documents that this line has opened. */
  readonly heredocs: (readonly string[])[] = [];
  unclosedHeredocs = 0;
  #source: string | undefined;

  constructor(
    readonly bytes: Buffer,
    readonly language: Language,
  ) {
    this.tokens = new TokenList(Math.floor(bytes.length / 3) + 16);
    this.classes = classesOf(language);
  }

  /** One character for each byte. */
  get source(): string {
    this.#source ??= this.bytes.toString("latin1");
    return this.#source;
  }

  /** What a sticky pattern matches here. */
  match(pattern: RegExp | undefined): RegExpExecArray | undefined {
    if (!pattern) return undefined;
    pattern.lastIndex = this.at;
    return pattern.exec(this.source) ?? undefined;
  }

  run(): TokenList {
    const { bytes, tokens } = this;
    const { ofByte, isSpecial } = this.classes;
    if (bytes[0] === 0xef && bytes[1] === 0xbb && bytes[2] === 0xbf) this.at = this.lineStart = 3;
    tokens.add(EDGE, hashOf("\0start"), 0);
    // Loops keep their place in a variable, since a field is slow once several kinds of scanner have run.
    for (let at = this.at; at < bytes.length; at++) {
      const byte = bytes[at] ?? 0;
      const kind = ofByte[byte];
      if (kind === BLANK) continue;
      this.at = at;
      if (kind === LINE_END) this.endLine();
      else if (!(isSpecial[byte] && (this.literal(byte) || this.comment()))) this.token(byte, kind ?? OPERATOR);
      at = this.at - 1;
    }
    this.endLine();
    tokens.add(EDGE, hashOf("\0end"), this.line);
    return tokens;
  }

  endLine(): void {
    this.at++;
    this.line++;
    while (this.heredocs.length > 0) {
      const body = heredocBody(this.source, this.at, this.heredocs.shift() ?? []);
      if (body) this.verbatim(body.end, body.margin);
      else this.unclosedHeredocs++;
      if (this.unclosedHeredocs >= MOST_UNCLOSED_HEREDOCS) this.heredocs.length = 0;
    }
    this.lineStart = this.at;
    this.isFirstOnLine = true;
  }

  /** For a line break that ends a command or a directive, as a semicolon would. */
  endCommand(): void {
    this.tokens.add(SEMICOLON, COMMAND_END, this.line);
  }

  /** For a space, or the lack of one, that changes the meaning. */
  mark(name: string): void {
    this.tokens.add(OPERATOR, hashOf(`\0${name}`), this.line);
  }

  startToken(): void {
    if (this.isFirstOnLine && this.language.isIndented) this.indent();
    this.isFirstOnLine = false;
  }

  literal(byte: number): boolean {
    const { literals, heredoc, family } = this.language;
    const opening = byte === code("<") && this.unclosedHeredocs < MOST_UNCLOSED_HEREDOCS && this.match(heredoc);
    if (opening) this.heredocs.push(opening);
    const found = literals?.starts.includes(String.fromCharCode(byte)) && this.match(literals.pattern);
    if (!found) return false;
    // A fenced block is indented with its list.
    const margin = family === "markdown" ? this.at - this.lineStart : 0;
    this.startToken();
    this.verbatim(this.at + found[0].length, margin);
    return true;
  }

  /** Text as it stands, but for the first `margin` blanks of each line. */
  verbatim(end: number, margin = 0): void {
    const { bytes, tokens, classes } = this;
    let { at, line } = this;
    for (let skip = bytes[at - 1] === NEWLINE ? margin : 0; at < end; ) {
      const byte = bytes[at];
      skip = byte === SPACE || byte === TAB ? skip - 1 : -1;
      at = byte === RETURN || skip >= 0 ? at + 1 : addPiece(tokens, TEXT, line, bytes, classes, at, end);
      if (byte === NEWLINE) [skip, line] = [margin, line + 1];
    }
    [this.at, this.line] = [at, line];
  }

  token(byte: number, kind: number): void {
    const { isFirstOnLine } = this;
    const startsStatement = isFirstOnLine && this.depth === 0;
    if (isFirstOnLine) this.startToken();
    if (kind === WORD) this.word();
    else if (kind === STRING && this.string(byte, startsStatement)) return;
    else if (kind === OPEN || kind === CLOSE) this.bracket(byte, kind);
    else if (byte === BACKSLASH && this.continuesLine()) return;
    else if (!(byte === SLASH && this.pattern())) this.sign(byte, kind === STRING ? OPERATOR : kind);
  }

  word(): void {
    const { bytes } = this;
    const { ofByte } = this.classes;
    let at = this.at;
    const first = bytes[at] ?? 0;
    // Formatters also settle the case of `0XFF` and `1E3`.
    const ignoresCase = (this.language.family === "sql" && this.jinja < 0) || (first >= 48 && first <= 57);
    let hash = startHash(WORD);
    for (; at < bytes.length; at++) {
      const byte = bytes[at] ?? 0;
      if (ofByte[byte] !== WORD) break;
      hash = addToHash(hash, ignoresCase && byte >= 65 && byte <= 90 ? byte + 32 : byte);
    }
    this.at = at;
    this.tokens.add(WORD, endHash(hash), this.line);
  }

  sign(byte: number, kind: number): void {
    let hash = addToHash(startHash(WORD), byte);
    const next = this.bytes[++this.at] ?? 0;
    const pair = kind === OPERATOR && this.classes.ofByte[next] === OPERATOR ? byte * 256 + next : 0;
    if (pair > 0 && (PAIRS.has(pair) || (pair === ARROW && this.language.hasArrows))) {
      hash = addToHash(hash, next);
      if (this.bytes[++this.at] === EQUALS) hash = addToHash(hash, this.bytes[this.at++] ?? 0);
    }
    this.tokens.add(kind, endHash(hash), this.line);
  }

  bracket(byte: number, kind: number): void {
    const next = this.bytes[this.at + 1];
    const opensTag = byte === LEFT_BRACE && (next === LEFT_BRACE || next === code("%"));
    if (opensTag && this.jinja < 0 && this.language.family === "sql") this.jinja = this.depth;
    this.depth = kind === OPEN ? this.depth + 1 : Math.max(0, this.depth - 1);
    if (this.depth <= this.jinja) this.jinja = -1;
    this.sign(byte, kind);
    if (byte !== RIGHT_BRACE || this.templates.at(-1) !== this.depth) return;
    this.templates.pop();
    this.text(this.endOfString(this.at, "`", true), 1, "");
  }

  continuesLine(): boolean {
    const end = this.at + (this.bytes[this.at + 1] === RETURN ? 2 : 1);
    if (this.bytes[end] !== NEWLINE) return false;
    this.at = end + 1;
    this.line++;
    return true;
  }

  get column(): number {
    let column = 0;
    for (let at = this.lineStart; at < this.at; at++) column += this.bytes[at] === TAB ? 8 : 1;
    return column;
  }

  indent(): void {
    if (this.depth === 0) this.indentTo(this.column);
  }

  indentTo(level: number): void {
    const { indents } = this;
    for (; level < (indents.at(-1) ?? 0); indents.pop()) this.tokens.add(DEDENT, SHALLOWER, this.line);
    if (level === indents.at(-1)) return;
    indents.push(level);
    this.tokens.add(INDENT, DEEPER, this.line);
  }

  startsWith(text: string, at: number): boolean {
    for (let offset = 0; offset < text.length; offset++)
      if (this.bytes[at + offset] !== text.charCodeAt(offset)) return false;
    return true;
  }

  comment(): boolean {
    const { bytes, language, at } = this;
    const block = language.blockComments.find(([open]) => this.startsWith(open, at));
    const opening = block?.[0] ?? language.lineComments.find((open) => this.startsWith(open, at));
    if (!opening || this.jinja >= 0) return false;
    const before = bytes[at - 1] ?? SPACE;
    const isInAddress = opening === "//" && before === code(":");
    if (isInAddress || (opening === "#" && language.wordCharacters && before > SPACE)) return false;
    const end = bytes.indexOf(block?.[1] ?? NEWLINE, at + opening.length);
    if (block && end < 0) return false;
    this.at += opening.length;
    this.prose(end < 0 ? bytes.length : end, code(opening.slice(-1)));
    this.at += block?.[1].length ?? 0;
    return true;
  }

  /** The words of a comment, so that wrapping it again changes nothing. `marker` may start each of its lines. */
  prose(end: number, marker: number): void {
    const { bytes, tokens, classes } = this;
    let { at, line } = this;
    for (let isLineStart = true; at < end; ) {
      const byte = bytes[at] ?? 0;
      if (byte === NEWLINE) line++;
      isLineStart = byte === NEWLINE || (isLineStart && (byte <= SPACE || byte === marker));
      at = byte <= SPACE || isLineStart ? at + 1 : addPiece(tokens, COMMENT, line, bytes, classes, at, end);
    }
    [this.at, this.line] = [at, line];
  }

  piece(kind: number, end: number): void {
    this.at = addPiece(this.tokens, kind, this.line, this.bytes, this.classes, this.at, end);
  }

  /** Where `closing` stands, or in a template the next `${`. -1 if the string does not end as it must. */
  endOfString(from: number, closing: string, isLong: boolean, interpolation = ""): number {
    const { bytes, language } = this;
    const isTemplate = closing === "`" && language.family === "javascript";
    const hasEscapes = isTemplate || (closing !== "`" && !language.rawQuotes?.includes(closing));
    const [first, opensCode] = [code(closing), interpolation ? code(interpolation) : -1];
    // Only some dialects of SQL have escapes, and there a quote before a letter is one.
    const escapes = (at: number): boolean =>
      hasEscapes && (language.family !== "sql" || this.classes.ofByte[bytes[at + 2] ?? SPACE] === WORD);
    for (let at = from; at < bytes.length; at++) {
      const byte = bytes[at];
      if (byte === opensCode && this.startsWith(interpolation, at)) at = this.endOfCode(at + interpolation.length - 1);
      else if (byte === BACKSLASH && escapes(at)) at += bytes[at + 1] === RETURN ? 2 : 1;
      else if (byte === NEWLINE && !isLong) return -1;
      else if (byte === first && this.startsWith(closing, at)) return at;
      else if (isTemplate && byte === DOLLAR && bytes[at + 1] === LEFT_BRACE) return at;
    }
    return isLong ? bytes.length : -1;
  }

  /** The bracket that closes the one at `from` on its line, or else that one. */
  endOfCode(from: number): number {
    for (let [at, depth] = [from, 0]; at < from + LONGEST_INTERPOLATION && this.bytes[at] !== NEWLINE; at++) {
      const kind = this.classes.ofByte[this.bytes[at] ?? SPACE];
      depth += Number(kind === OPEN) - Number(kind === CLOSE);
      if (depth === 0) return at;
    }
    return from;
  }

  string(quote: number, startsStatement: boolean): boolean {
    const { bytes, language, tokens, at } = this;
    const { family } = language;
    const followsWord = this.classes.ofByte[bytes[at - 1] ?? SPACE] === WORD;
    // It may be that of "don't", in the text between tags.
    const mayBeApostrophe = family !== "python" && family !== "sql" && family !== "shell";
    if (followsWord && quote === APOSTROPHE && mayBeApostrophe) return false;
    const single = String.fromCharCode(quote);
    const isTripled =
      quote !== BACKTICK &&
      family !== "shell" &&
      this.startsWith(single.repeat(3), at) &&
      (family !== "sql" || quote === QUOTE);
    const closing = isTripled ? single.repeat(3) : single;
    const hasPrefix = followsWord && family === "python" && STRING_PREFIXES.has(tokens.hash(tokens.count - 1));
    const prefix = hasPrefix
      ? (bytes.toString("latin1", Math.max(0, at - 2), at).match(/[a-z]*$/i)?.[0] ?? "").toLowerCase()
      : "";
    const end = this.endOfString(
      at + closing.length,
      closing,
      isTripled || language.longQuotes?.includes(single) === true,
      prefix.includes("f") ? "{" : quote === QUOTE ? language.interpolation : "",
    );
    const isCharacter = end - at <= (bytes[at + 1] === BACKSLASH ? 11 : (bytes[at + 1] ?? 0) >= 128 ? 5 : 2);
    if (end < 0 || (quote === APOSTROPHE && language.hasCharacters && !isCharacter)) return false;
    this.at += closing.length;
    if (isTripled && startsStatement && family === "python") {
      this.prose(end, SPACE);
      this.at += closing.length;
      return true;
    }
    if (hasPrefix) tokens.count--;
    const last = tokens.count - 1;
    const mayJoin =
      language.joinsStrings && (this.depth > 0 || !language.isIndented || tokens.line(last) === this.line);
    const isAlike =
      quote !== BACKTICK &&
      (this.jinja >= 0 || (language.quotesAlike && !language.expands?.test(bytes.toString("latin1", at, end))));
    if (mayJoin && tokens.kind(last) === TEXT) tokens.count--;
    else tokens.add(TEXT, hashOf(`\0${isAlike ? '"' : single}${prefix.includes("b") ? "b" : ""}`, TEXT), this.line);
    this.text(end, closing.length, prefix);
    return true;
  }

  /** The inside of a string, and its end. A Python prefix counts only where it changes what a character means. */
  text(end: number, closing: number, prefix: string): void {
    const { bytes, tokens } = this;
    const [isRaw, isFormatted] = [prefix.includes("r"), prefix.includes("f")];
    // In the braces of an f-string: the quote of a string there, or the colon that starts its format.
    let inner = 0;
    for (let braces = 0; this.at < end; ) {
      const byte = bytes[this.at] ?? 0;
      const next = bytes[this.at + 1];
      if (isFormatted) braces = Math.max(0, braces + Number(byte === LEFT_BRACE) - Number(byte === RIGHT_BRACE));
      const escapesQuote = byte === BACKSLASH && !isRaw && (next === QUOTE || next === APOSTROPHE);
      const isQuote = byte === QUOTE || byte === APOSTROPHE;
      if (braces % 2 === 0 || (isQuote && byte === inner) || byte === code("]")) inner = 0;
      else if (inner === 0 && (isQuote || byte === code(":"))) inner = byte;
      const isCodeLayout = braces % 2 === 1 && (isQuote || (byte === SPACE && inner === 0));
      if (byte === RETURN || escapesQuote || isCodeLayout) this.at++;
      else if ((byte === BACKSLASH && isRaw) || (byte === LEFT_BRACE && isFormatted))
        tokens.add(TEXT, hashOf(`\0${bytes[this.at++]}`, TEXT), this.line);
      else {
        this.piece(TEXT, end);
        // The second of two backslashes escapes nothing.
        if (byte === BACKSLASH && next === BACKSLASH) this.piece(TEXT, end);
        if (byte === NEWLINE) this.line++;
      }
    }
    const isInterrupted = bytes[end] === DOLLAR;
    this.at = end + (isInterrupted ? 1 : closing);
    if (isInterrupted) this.templates.push(this.depth);
    else tokens.add(TEXT, STRING_END, this.line);
  }

  /** A regular expression, in which spaces and quotes are text. */
  pattern(): boolean {
    const { bytes, tokens } = this;
    if (!this.language.hasPatterns || bytes[this.at + 1] === code(">")) return false;
    const last = tokens.codeFrom(tokens.count, -1);
    const kind = tokens.kind(last);
    // Ruby's `split /,/` has a space on one side only.
    const isArgument =
      this.language.family !== "javascript" && bytes[this.at - 1] === SPACE && bytes[this.at + 1] !== SPACE;
    const followsName = kind === WORD && !BEFORE_PATTERN.has(tokens.hash(last)) && !isArgument;
    const followsValue = kind === CLOSE || kind === TEXT || followsName;
    if (followsValue || tokens.hash(last) === LESS) return false;
    for (let [at, isInClass] = [this.at + 1, false]; at < bytes.length && bytes[at] !== NEWLINE; at++) {
      const byte = bytes[at];
      if (byte === BACKSLASH) at++;
      else if (byte === code("[") || byte === code("]")) isInClass = byte === code("[");
      else if (byte === SLASH && !isInClass) {
        while (this.at <= at) this.piece(TEXT, at + 1);
        return true;
      }
    }
    return false;
  }
}
