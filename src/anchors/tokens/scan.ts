// Cuts a file into tokens. It never fails: what it does not understand becomes words and signs.
import type { Language } from "./languages.ts";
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
const [RETURN_WORD, LESS] = [hashOf("return"), hashOf("<")];
const STRING_END = hashOf("\0", TEXT);

interface Classes {
  readonly ofByte: Uint8Array;
  readonly startsComment: Uint8Array;
}

const classesByLanguage = new Map<Language, Classes>();

function classesOf(language: Language): Classes {
  const known = classesByLanguage.get(language);
  if (known) return known;
  const ofByte = new Uint8Array(256).fill(BLANK, 0, 33).fill(OPERATOR, 33, 128);
  ofByte.fill(WORD, 48, 58).fill(WORD, 65, 91).fill(WORD, 97, 123);
  const others = [
    [`_$${language.wordCharacters ?? ""}`, WORD],
    ["([{", OPEN],
    [")]}", CLOSE],
    [",", COMMA],
    [";", SEMICOLON],
    ["\n", LINE_END],
    [language.quotes, STRING],
  ] as const;
  for (const [characters, kind] of others) for (const character of characters) ofByte[code(character)] = kind;
  const startsComment = new Uint8Array(256);
  for (const opening of [...language.lineComments, ...language.blockComments.map(([open]) => open)])
    startsComment[code(opening)] = 1;
  classesByLanguage.set(language, { ofByte, startsComment });
  return { ofByte, startsComment };
}

export function scan(bytes: Buffer, language: Language): TokenList {
  return new Scanner(bytes, language).run();
}

class Scanner {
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

  constructor(
    readonly bytes: Buffer,
    readonly language: Language,
  ) {
    this.tokens = new TokenList(Math.floor(bytes.length / 3) + 16);
    this.classes = classesOf(language);
  }

  run(): TokenList {
    const { bytes, tokens } = this;
    const { ofByte, startsComment } = this.classes;
    if (bytes[0] === 0xef && bytes[1] === 0xbb && bytes[2] === 0xbf) this.at = this.lineStart = 3;
    tokens.add(EDGE, hashOf("\0start"), 0);
    while (this.at < bytes.length) {
      const byte = bytes[this.at] ?? 0;
      const kind = ofByte[byte];
      if (kind === BLANK) this.at++;
      else if (kind === LINE_END) {
        this.lineStart = ++this.at;
        this.line++;
        this.isFirstOnLine = true;
      } else if (!(startsComment[byte] && this.comment())) this.token(byte, kind ?? OPERATOR);
    }
    tokens.add(EDGE, hashOf("\0end"), this.line + 1);
    return tokens;
  }

  token(byte: number, kind: number): void {
    const startsStatement = this.isFirstOnLine && this.depth === 0;
    if (this.isFirstOnLine && this.language.isIndented) this.indent(byte, kind);
    this.isFirstOnLine = false;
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
    if (kind === OPERATOR && this.classes.ofByte[next] === OPERATOR && PAIRS.has(byte * 256 + next)) {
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

  indent(byte: number, kind: number): void {
    const { bytes, indents } = this;
    const isYaml = this.language.family === "yaml";
    let column = 0;
    for (let at = this.lineStart; at < this.at; at++) column += bytes[at] === TAB ? 8 : 1;
    // In YAML a bracket may be mere text, and never be closed.
    if (isYaml && kind !== CLOSE && column <= (indents.at(-1) ?? 0)) this.depth = 0;
    if (this.depth > 0 || (isYaml && kind === OPEN)) return;
    // A list may stand in its key's column or further in, and its item starts after the dash.
    const isItem = isYaml && byte === DASH && (bytes[this.at + 1] ?? 0) <= SPACE;
    let inner = column + 1;
    while (isItem && bytes[this.at + inner - column] === SPACE) inner++;
    for (const level of isItem ? [column + 0.5, inner] : [column]) {
      for (; level < (indents.at(-1) ?? 0); indents.pop()) this.tokens.add(DEDENT, SHALLOWER, this.line);
      if (level === indents.at(-1)) continue;
      indents.push(level);
      this.tokens.add(INDENT, DEEPER, this.line);
    }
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
    const { bytes } = this;
    for (let isLineStart = true; this.at < end; ) {
      const byte = bytes[this.at] ?? 0;
      if (byte === NEWLINE) this.line++;
      isLineStart = byte === NEWLINE || (isLineStart && (byte <= SPACE || byte === marker));
      if (byte <= SPACE || isLineStart) this.at++;
      else this.piece(COMMENT, end);
    }
  }

  /** A word, a stretch of spaces, or one sign. */
  piece(kind: number, end: number): void {
    const { bytes } = this;
    const { ofByte } = this.classes;
    const first = bytes[this.at++] ?? 0;
    const sort = ofByte[first];
    let hash = addToHash(startHash(kind), first);
    if (sort === WORD || first === SPACE)
      while (this.at < end && (sort === WORD ? ofByte[bytes[this.at] ?? 0] === WORD : bytes[this.at] === SPACE))
        hash = addToHash(hash, bytes[this.at++] ?? 0);
    this.tokens.add(kind, endHash(hash), this.line);
  }

  /** Where `closing` stands, or in a template the next `${`. -1 if the string does not end as it must. */
  endOfString(from: number, closing: string, isLong: boolean): number {
    const { bytes, language } = this;
    const isTemplate = closing === "`" && language.family === "javascript";
    const hasEscapes = isTemplate || (closing !== "`" && language.family !== "sql");
    const first = code(closing);
    for (let at = from; at < bytes.length; at++) {
      const byte = bytes[at];
      if (byte === BACKSLASH && hasEscapes) at += bytes[at + 1] === RETURN ? 2 : 1;
      else if (byte === NEWLINE && !isLong) return -1;
      else if (byte === first && this.startsWith(closing, at)) return at;
      else if (isTemplate && byte === DOLLAR && bytes[at + 1] === LEFT_BRACE) return at;
    }
    return isLong ? bytes.length : -1;
  }

  string(quote: number, startsStatement: boolean): boolean {
    const { bytes, language, tokens, at } = this;
    const { family } = language;
    const followsWord = this.classes.ofByte[bytes[at - 1] ?? SPACE] === WORD;
    if (followsWord && quote === APOSTROPHE && family !== "python" && family !== "sql") return false;
    const single = String.fromCharCode(quote);
    const isTripled = quote !== BACKTICK && family !== "sql" && this.startsWith(single.repeat(3), at);
    const closing = isTripled ? single.repeat(3) : single;
    const end = this.endOfString(
      at + closing.length,
      closing,
      isTripled || language.longQuotes?.includes(single) === true,
    );
    const isCharacter = end - at <= (bytes[at + 1] === BACKSLASH ? 11 : (bytes[at + 1] ?? 0) >= 128 ? 5 : 2);
    if (end < 0 || (quote === APOSTROPHE && language.hasCharacters && !isCharacter)) return false;
    this.at += closing.length;
    if (isTripled && startsStatement && family === "python") {
      this.prose(end, SPACE);
      this.at += closing.length;
      return true;
    }
    const hasPrefix = followsWord && family === "python" && STRING_PREFIXES.has(tokens.hash(tokens.count - 1));
    const prefix = hasPrefix
      ? (bytes.toString("latin1", Math.max(0, at - 2), at).match(/[a-z]*$/i)?.[0] ?? "").toLowerCase()
      : "";
    if (hasPrefix) tokens.count--;
    const last = tokens.count - 1;
    const mayJoin =
      language.joinsStrings && (this.depth > 0 || !language.isIndented || tokens.line(last) === this.line);
    const isAlike =
      quote !== BACKTICK &&
      (this.jinja >= 0 ||
        language.quotesAlike === "always" ||
        (language.quotesAlike && !/[$\\`]|#\{/.test(bytes.toString("latin1", at, end))));
    if (mayJoin && tokens.kind(last) === TEXT) tokens.count--;
    else tokens.add(TEXT, hashOf(`\0${isAlike ? '"' : single}${prefix.includes("b") ? "b" : ""}`, TEXT), this.line);
    this.text(end, closing.length, prefix);
    return true;
  }

  /** The inside of a string, and its end. A Python prefix counts only where it changes what a character means. */
  text(end: number, closing: number, prefix: string): void {
    const { bytes, tokens } = this;
    const [isRaw, isFormatted] = [prefix.includes("r"), prefix.includes("f")];
    for (let braces = 0; this.at < end; ) {
      const byte = bytes[this.at] ?? 0;
      const next = bytes[this.at + 1];
      if (isFormatted) braces = Math.max(0, braces + Number(byte === LEFT_BRACE) - Number(byte === RIGHT_BRACE));
      const escapesQuote = byte === BACKSLASH && !isRaw && (next === QUOTE || next === APOSTROPHE);
      const isCodeLayout = braces % 2 === 1 && (byte === SPACE || byte === QUOTE || byte === APOSTROPHE);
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
    if (this.language.family !== "javascript" || bytes[this.at + 1] === code(">")) return false;
    const last = tokens.codeFrom(tokens.count, -1);
    const kind = tokens.kind(last);
    const followsValue = kind === CLOSE || kind === TEXT || (kind === WORD && tokens.hash(last) !== RETURN_WORD);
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
