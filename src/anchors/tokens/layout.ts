// Drops the tokens that a formatter may add or take away: semicolons, trailing commas, and the parentheses of wrapping.
import type { Language } from "./languages.ts";
import {
  CLOSE,
  COMMA,
  COMMENT,
  DEDENT,
  EDGE,
  hashesOf,
  hashOf,
  INDENT,
  OPEN,
  OPERATOR,
  SEMICOLON,
  TEXT,
  type TokenList,
  WORD,
} from "./token-list.ts";

/** How tightly things bind. Only what all languages agree on is told apart, so `(a * b) + c` keeps its parentheses. */
const BINDS = { statement: 0, list: 1, choice: 2, or: 3, and: 4, operator: 5, tighter: 6, whole: 7 } as const;

const ASSIGNMENTS = "= += -= *= /= %= |= &= ^= ??= ||= &&= :";
const [PARENTHESIS, RIGHT_BRACE, RETURN, BAR, LESS, GREATER, COLON] = ["(", "}", "return", "|", "<", ">", ":"].map(
  (text) => hashOf(text),
);
const [LEFT_BRACE, SQUARE, ARROW, OPTIONAL] = [hashOf("{"), hashOf("["), hashOf("=>"), hashOf("?.")];
const BEFORE_RUST_TUPLE = hashesOf("= : -> => & return let in");
const [SLASH, JOINED] = [hashOf("/"), hashOf("\0joined")];
const KEEPS_TUPLE = hashesOf("assert :");
const MEMBERS = hashesOf(". ?.");
const CONDITIONS = hashesOf("if for while");
const BEFORE_UNION = hashesOf("= : ( <");
const TAKES_LIST = hashesOf("import with");

function bindings(...groups: readonly (readonly [string, number])[]): Map<number, number> {
  return new Map(groups.flatMap(([words, binds]) => [...hashesOf(words)].map((hash) => [hash, binds] as const)));
}

const BINDINGS = {
  javascript: bindings(
    [`${ASSIGNMENTS} => ? yield`, BINDS.choice],
    ["|| ??", BINDS.or],
    ["&&", BINDS.and],
    ["await typeof new in of as instanceof", BINDS.operator],
    ["return throw else case async", BINDS.statement],
  ),
  python: bindings(
    [`${ASSIGNMENTS} := if else for lambda yield as`, BINDS.choice],
    ["or", BINDS.or],
    ["and in", BINDS.and],
    ["not is await", BINDS.operator],
    ["return import elif while with assert del raise except", BINDS.statement],
  ),
};
const STARTS_VALUE = hashesOf(`${ASSIGNMENTS} => ? -> yield`);

interface Bracket {
  readonly at: number;
  /** How tightly what stands before it binds; undefined if it is no mere grouping. */
  readonly left: number | undefined;
  loosest: number;
  commas: number;
  /** A tuple of one, whose comma is no mere layout. */
  isSingleton?: boolean;
}

export function withoutLayout(tokens: TokenList, language: Language): TokenList {
  const { family } = language;
  const binding = family === "javascript" || family === "python" ? BINDINGS[family] : undefined;
  const endsAtReturn = !language.needsSemicolons && [undefined, "javascript", "ruby"].includes(family);
  const dropped = new Uint8Array(tokens.count);
  const open: Bracket[] = [];
  let inner: Bracket | undefined;
  let closed: Bracket | undefined;
  for (let at = 1, last = 0; at < tokens.count; at++) {
    const kind = tokens.kind(at);
    if (kind === COMMENT) continue;
    if (kind === OPEN) {
      const isParenthesis = binding && tokens.hash(at) === PARENTHESIS;
      // With no semicolon before it, a bracket goes on with the line above.
      if (family === "javascript" && continuesValue(tokens, last, at)) tokens.hashes[last] = tokens.hash(last) ^ JOINED;
      const left = isParenthesis ? leftOf(tokens, last, at, binding, family === "python" && !inner) : undefined;
      inner = { at, left, loosest: BINDS.whole, commas: 0 };
      open.push(inner);
    } else if (kind === CLOSE && inner) {
      closed = inner;
      open.pop();
      inner = open.at(-1);
      closed.isSingleton = closed.commas === 1 && tokens.kind(last) === COMMA && opensTuple(tokens, closed, language);
      const needsNoLast = family === "css" || family === "shell";
      if (needsNoLast && tokens.kind(last) === SEMICOLON) dropped[last] = 1;
      if (tokens.kind(last) === COMMA && !closed.isSingleton) {
        dropped[last] = 1;
        closed.commas--;
      }
      if (binding && last !== closed.at && isIdle(tokens, closed, at, binding, family === "python" && !inner)) {
        dropped[at] = dropped[closed.at] = 1;
        if (inner) inner.loosest = Math.min(inner.loosest, closed.loosest);
      }
    } else if (kind === COMMA) {
      if (inner) inner.commas++;
      if (family === "javascript" && tokens.hash(tokens.codeFrom(at, 1)) === GREATER) dropped[at] = 1;
    } else if (kind === SEMICOLON) {
      const isEmptyBody =
        tokens.kind(last) === CLOSE &&
        closed &&
        tokens.hash(closed.at) === PARENTHESIS &&
        CONDITIONS.has(tokens.hash(closed.at - 1)) &&
        tokens.hash(closed.at - 2) !== RIGHT_BRACE;
      const isInLoopHeader = inner && tokens.hash(inner.at) === PARENTHESIS;
      if (!language.needsSemicolons && !(family === "javascript" && (isEmptyBody || isInLoopHeader))) dropped[at] = 1;
    } else if (family === "markup") {
      if (tokens.hash(at) === SLASH && tokens.hash(at + 1) === GREATER) dropped[at] = 1;
    } else if (binding && kind <= OPERATOR) {
      const hash = tokens.hash(at);
      if (inner?.left !== undefined && !MEMBERS.has(hash) && (kind === OPERATOR || !MEMBERS.has(tokens.hash(last))))
        inner.loosest = Math.min(
          inner.loosest,
          binding.get(hash) || (kind === OPERATOR ? BINDS.operator : BINDS.whole),
        );
      if (inner && hash === OPTIONAL) inner.loosest = Math.min(inner.loosest, BINDS.tighter);
      if (family === "javascript" && hash === BAR && BEFORE_UNION.has(tokens.hash(last))) dropped[at] = 1;
    }
    // Here a line break changes what the code does.
    if (endsAtReturn && tokens.hash(at) === RETURN && endsStatement(tokens, at)) tokens.hashes[at] = hashOf("return;");
    last = at;
  }
  return inOrder(tokens, dropped);
}

function continuesValue(tokens: TokenList, last: number, at: number): boolean {
  if (tokens.line(last) === tokens.line(at) || tokens.hash(at) === LEFT_BRACE) return false;
  const isSignature = tokens.hash(at + 2) === COLON;
  return (
    !isSignature &&
    tokens.hash(last) !== RIGHT_BRACE &&
    leftOf(tokens, last, at, BINDINGS.javascript, false) === undefined
  );
}

function opensTuple(tokens: TokenList, { at, left }: Bracket, { family }: Language): boolean {
  const [hash, before] = [tokens.hash(at), at - 1];
  if (family === "rust") {
    const startsValue = [OPEN, COMMA].includes(tokens.kind(before)) || BEFORE_RUST_TUPLE.has(tokens.hash(before));
    return hash === PARENTHESIS && startsValue;
  }
  if (family !== "python") return false;
  if (hash === SQUARE) return leftOf(tokens, before, at, BINDINGS.python, false) === undefined;
  return left !== undefined && !TAKES_LIST.has(tokens.hash(before));
}

function endsStatement(tokens: TokenList, at: number): boolean {
  const next = tokens.codeFrom(at, 1);
  return tokens.kind(next) === SEMICOLON || tokens.kind(next) === CLOSE || tokens.line(next) > tokens.line(at);
}

function startsLine(tokens: TokenList, at: number): boolean {
  const kind = tokens.kind(at - 1);
  return kind === INDENT || kind === DEDENT || tokens.line(at - 1) < tokens.line(at);
}

/** `endsAtLine`: a line break here ends the statement. */
function leftOf(
  tokens: TokenList,
  last: number,
  at: number,
  binding: Map<number, number>,
  endsAtLine: boolean,
): number | undefined {
  const [kind, hash] = [tokens.kind(last), tokens.hash(last)];
  if (endsAtLine && startsLine(tokens, at)) return BINDS.statement;
  if (kind === OPEN || kind === COMMA) return BINDS.list;
  if (kind === SEMICOLON || kind === EDGE || hash === RIGHT_BRACE || STARTS_VALUE.has(hash)) return BINDS.statement;
  if (kind === CLOSE || kind === TEXT || MEMBERS.has(hash) || (kind === WORD && MEMBERS.has(tokens.hash(last - 1))))
    return undefined;
  const binds = binding.get(hash);
  if (binds === undefined) return kind === WORD ? undefined : BINDS.tighter;
  if (endsAtLine && binds === BINDS.choice && startsLine(tokens, last)) return BINDS.statement;
  return binds === BINDS.operator ? BINDS.tighter : binds;
}

/** Whether the code means the same without these parentheses. */
function isIdle(
  tokens: TokenList,
  bracket: Bracket,
  close: number,
  binding: Map<number, number>,
  endsAtLine: boolean,
): boolean {
  const { at, left, commas } = bracket;
  if (left === undefined) return false;
  const right = rightOf(tokens, close, binding, endsAtLine);
  const [before, first] = [tokens.hash(tokens.codeFrom(at, -1)), tokens.hash(tokens.codeFrom(at, 1))];
  // An element of JSX is one thing, whatever signs it holds.
  if (first === LESS) return true;
  // Without them, an arrow function's object would be its body.
  if (before === ARROW && first === LEFT_BRACE) return false;
  if (commas > 0)
    return (
      !bracket.isSingleton &&
      !KEEPS_TUPLE.has(before) &&
      endsAtLine &&
      left === BINDS.statement &&
      right === BINDS.statement
    );
  return bracket.loosest > Math.max(left, right);
}

function rightOf(tokens: TokenList, close: number, binding: Map<number, number>, endsAtLine: boolean): number {
  const next = tokens.codeFrom(close, 1);
  const [kind, hash] = [tokens.kind(next), tokens.hash(next)];
  const isOnLaterLine = tokens.line(next) > tokens.line(close);
  if (kind === SEMICOLON || kind === EDGE || hash === COLON || (endsAtLine && isOnLaterLine)) return BINDS.statement;
  if (kind === CLOSE || kind === COMMA) return BINDS.list;
  const binds = binding.get(hash);
  if (kind !== OPERATOR && kind !== OPEN && isOnLaterLine && binding === BINDINGS.javascript) return BINDS.statement;
  return binds === undefined || binds >= BINDS.operator ? BINDS.tighter : binds;
}

/** A comma or a semicolon may stand before a comment or after it, so it is put before. So is a change of indentation. */
function inOrder(tokens: TokenList, dropped: Uint8Array): TokenList {
  const { hashes, lines, kinds } = tokens;
  let count = 0;
  for (let at = 0; at < tokens.count; at++) {
    if (dropped[at]) continue;
    const kind = tokens.kind(at);
    const hash = tokens.hash(at);
    let place = count++;
    let line = tokens.line(at);
    const isSeparator = kind === COMMA || kind === SEMICOLON;
    if (isSeparator || kind === INDENT || kind === DEDENT) {
      const lastCode = tokens.codeFrom(place, -1);
      // A comment at the end of a block's last line stays in the block.
      while (place > lastCode + 1 && (isSeparator || tokens.line(place - 1) > tokens.line(lastCode))) {
        hashes[place] = tokens.hash(place - 1);
        lines[place] = tokens.line(place - 1);
        kinds[place] = COMMENT;
        place--;
      }
      line = tokens.line(place - 1);
    }
    hashes[place] = hash;
    lines[place] = line;
    kinds[place] = kind;
  }
  tokens.count = count;
  return tokens;
}
