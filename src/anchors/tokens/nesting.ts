// Which blocks a place in a file lies in. The same tokens say something else once they have left their `if`.
import { blocksOf, DIRECTIVES } from "./blocks.ts";
import { type Code, gramAt } from "./code.ts";
import { startsCommand } from "./scan-commands.ts";
import { CLOSE, COMMA, hashesOf, hashOf, INDENT, OPEN, OPERATOR, SEMICOLON, TEXT, WORD } from "./token-list.ts";

export interface Nesting {
  /** The `if`, `for`, `try` and the like around the place, innermost first, as far as its function. */
  readonly controls: readonly number[];
  /** Hashes of the words that open the innermost block, 0 at the top of the file; and then each of the controls. */
  readonly headers: readonly number[];
  /** How many blocks are around it. */
  readonly depth: number;
}

const CONTROLS = hashesOf(
  "if else elif elsif elseif unless for foreach while until do loop switch case match select when guard " +
    "try catch except rescue ensure finally with defer using lock synchronized unsafe",
);
const LIKE_IF = hashesOf("elif elsif elseif ifdef ifndef ifeq ifneq");
const FUNCTIONS = hashesOf("function func fn def class return");
const CLAUSES = hashesOf("select from join on where group having qualify order set");
const [IF, ELSE, ASYNC, ZERO] = [hashOf("if"), hashOf("else"), hashOf("async"), hashOf("0")];
const [BRACE, PARENTHESIS, DOT, HASH] = [hashOf("{"), hashOf("("), hashOf("."), hashOf("#")];
const [PERCENT, LESS, GREATER, BEFORE_ELEMENT] = [hashOf("%"), hashOf("<"), hashOf(">"), hashesOf("? &&")];
const [SWITCH, COLON, LABELS] = [hashOf("switch"), hashOf(":"), hashesOf("case default")];

/** Stands among the controls for a key or a selector, and for the command that a line goes on with. */
const [KEY, COMMAND] = [1, 2];

const LONGEST_HEADER = 80;

export function nestingAt(code: Code, at: number): Nesting {
  const { tokens } = code;
  const { openers } = blocksOf(code);
  const controls = guardOf(code, at);
  const headers = [caseAround(code, at) ?? headerOf(code, openers[at] ?? 0)];
  const add = (keyword: number, header: number): void => {
    controls.push(LIKE_IF.has(keyword) ? IF : keyword);
    headers.push(header);
  };
  let [depth, isInFunction] = [0, true];
  for (let opener = openers[at] ?? 0; opener > 0; opener = openers[opener] ?? 0, depth++) {
    if (!isInFunction) continue;
    const hash = tokens.hash(opener);
    if (isKeyed(code, opener)) add(KEY, headerOf(code, opener));
    else if (hash === BRACE || (tokens.kind(opener) !== OPEN && hash !== LESS)) {
      const keyword = tokens.hash(startOfHeader(code, opener));
      isInFunction = CONTROLS.has(keyword) || LIKE_IF.has(keyword);
      if (isInFunction) add(keyword, headerOf(code, opener));
    }
  }
  for (const word of directivesAround(code, at)) add(tokens.hash(word), headerOfDirective(code, word));
  return { controls, headers, depth };
}

/** In data, every level is part of the meaning. */
function isKeyed({ tokens, language: { family } }: Code, opener: number): boolean {
  if (family === "javascript" || family === "python")
    return tokens.kind(opener) === OPEN && tokens.hash(opener) !== PARENTHESIS && tokens.hash(opener - 1) === COLON;
  return family === "css"
    ? tokens.hash(opener) === BRACE
    : (family === "yaml" || family === "toml") && tokens.kind(opener) === INDENT;
}

/** The cases of a `switch` have no brackets of their own, so the label stands for the header. */
function caseAround(code: Code, at: number): number | undefined {
  const { openers } = blocksOf(code);
  const opener = openers[at] ?? 0;
  if (opener === 0 || code.tokens.hash(startOfHeader(code, opener)) !== SWITCH) return undefined;
  let label = at;
  while (label > opener && !(openers[label] === opener && LABELS.has(code.tokens.hash(label)))) label--;
  const length = code.hashes.subarray(label, label + LONGEST_HEADER).indexOf(COLON);
  return label > opener ? gramAt(code.hashes, label, length) | 1 : undefined;
}

/** How many blocks of the file open with these words. */
export function countHeaders(code: Code, header: number): number {
  if (header === 0) return 1;
  const { all, directives, counts } = blocksOf(code);
  const opensSo = (at: number): boolean =>
    (code.hashes[at - 1] ?? 0) >>> 24 === header >>> 24 && headerOf(code, at) === header;
  const count =
    counts.get(header) ??
    all.filter(opensSo).length + directives.filter((word) => headerOfDirective(code, word) === header).length;
  counts.set(header, count);
  return count;
}

/** Its top byte is that of the token before the opener, so that most blocks need no look at the rest. */
function headerOf(code: Code, opener: number): number {
  if (opener === 0) return 0;
  const start = startOfHeader(code, opener);
  const kind = code.tokens.kind(opener);
  const tag = code.hashes[opener] === LESS ? code.hashes.subarray(opener, opener + LONGEST_HEADER).indexOf(GREATER) : 0;
  const length = opener - start + ((kind === OPEN && start < opener) || kind === INDENT ? 1 : tag > 0 ? tag : 3);
  return ((code.hashes[opener - 1] ?? 0) & 0xff000000) | (gramAt(code.hashes, start, length) >>> 8) | 1;
}

function headerOfDirective({ tokens, hashes }: Code, word: number): number {
  let end = word + 1;
  while (end < word + LONGEST_HEADER && tokens.kind(end) !== SEMICOLON && hashes[end] !== PERCENT) end++;
  return gramAt(hashes, word, end - word) | 1;
}

function startOfHeader(code: Code, opener: number): number {
  const { tokens } = code;
  const { openers } = blocksOf(code);
  const isIndent = tokens.kind(opener) === INDENT;
  // What stands before a brace in JSX is mere text.
  if (!isIndent && (tokens.kind(opener) !== OPEN || tokens.hash(openers[opener] ?? 0) === LESS)) return opener;
  if (!isIndent && tokens.hash(opener - 1) === COLON) return startOfKey(code, opener - 1);
  if (!isIndent && tokens.hash(opener) !== BRACE) return Math.max(0, opener - 1);
  const isKeyword = (at: number): boolean => CONTROLS.has(tokens.hash(at)) || FUNCTIONS.has(tokens.hash(at));
  let start = opener;
  for (let at = tokens.codeFrom(opener, -1); opener - start < LONGEST_HEADER; at = tokens.codeFrom(start, -1)) {
    const kind = tokens.kind(at);
    const isBlock = kind === CLOSE && !isIndent && tokens.hash(openers[at] ?? 0) === BRACE;
    if (isBlock || kind === OPEN || kind === SEMICOLON || kind >= INDENT) break;
    // The parentheses that wrap a Python condition are layout, so only its keyword tells where it starts.
    const goesOn = isIndent
      ? code.language.family === "python" && !isKeyword(start) && tokens.hash(start) !== ASYNC
      : start === opener || kind === OPERATOR || kind === COMMA || tokens.kind(start) !== WORD;
    if (start < opener && code.startsLine(start) && !goesOn) break;
    start = kind === CLOSE ? openers[at] || at : at;
    if (!isIndent && isKeyword(start) && tokens.hash(start - 1) !== DOT) break;
  }
  return tokens.hash(start) === ASYNC ? start + 1 : start;
}

function startOfKey({ tokens }: Code, colon: number): number {
  let start = colon - 1;
  while (colon - start < LONGEST_HEADER && tokens.kind(start) === TEXT && tokens.kind(start - 1) === TEXT) start--;
  return Math.max(0, start);
}

/** What governs the place without a block: an `if (…)` or `else` with no braces, a clause of SQL, or a command. */
function guardOf(code: Code, at: number): number[] {
  const { tokens, language } = code;
  if (language.family === "sql") return clauseOf(code, at);
  const last = tokens.codeFrom(at, -1);
  if (language.family === "shell") return startsCommand(tokens, at) || tokens.kind(last) === CLOSE ? [] : [COMMAND];
  if (language.isIndented || language.blocks) return [];
  if (tokens.hash(at) === LESS && BEFORE_ELEMENT.has(tokens.hash(last))) return [IF];
  const opener = blocksOf(code).openers[last] ?? 0;
  const isAfterCondition = tokens.kind(last) === CLOSE && tokens.hash(opener) === PARENTHESIS;
  const keyword = isAfterCondition ? opener - 1 : tokens.hash(last) === ELSE && tokens.hash(at) !== IF ? last : 0;
  const before = tokens.hash(keyword - 1);
  const endsLoop = tokens.hash(keyword) === hashOf("while") && before === hashOf("}");
  const isGuard = CONTROLS.has(tokens.hash(keyword)) && before !== DOT && before !== HASH && !endsLoop;
  return isGuard && tokens.hash(at) !== BRACE ? [tokens.hash(keyword)] : [];
}

function clauseOf(code: Code, at: number): number[] {
  const { openers } = blocksOf(code);
  for (let word = at; word > (openers[at] ?? 0); word--)
    if (openers[word] === openers[at] && CLAUSES.has(code.tokens.hash(word))) return [code.tokens.hash(word)];
  return [];
}

/** One around a whole C function only says where its body is built, unless it is `#if 0`. */
function directivesAround(code: Code, at: number): number[] {
  const { tokens } = code;
  const { openers, directives } = blocksOf(code);
  const open: number[] = [];
  for (const word of directives) {
    if (word >= at - 1) break;
    if (!DIRECTIVES.open.has(tokens.hash(word))) open.pop();
    if (!DIRECTIVES.close.has(tokens.hash(word))) open.push(word);
  }
  return open.filter((word) => openers[at] === 0 || openers[word] !== 0 || tokens.hash(word + 1) === ZERO);
}
