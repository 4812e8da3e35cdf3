// Which blocks a place in a file lies in. The same tokens say something else once they have left their `if`.
import { type Code, gramAt } from "./code.ts";
import { CLOSE, COMMA, DEDENT, hashesOf, hashOf, INDENT, OPEN, OPERATOR, SEMICOLON, WORD } from "./token-list.ts";

export interface Nesting {
  /** The `if`, `for`, `try` and the like around the place, innermost first, as far as its function. */
  readonly controls: readonly number[];
  /** A hash of the words that open the innermost block; 0 at the top of the file. */
  readonly header: number;
}

const CONTROLS = hashesOf(
  "if else elif elsif elseif unless for foreach while until do loop switch case match select try catch except rescue finally with defer",
);
const BRANCHES = hashesOf("else elif elsif elseif rescue");
const LIKE_IF = hashesOf("elif elsif elseif ifdef ifndef");
const FUNCTIONS = hashesOf("function func fn def class return");
const VOID_TAGS = hashesOf("area base br col embed hr img input link meta source track wbr");
const [IF, ELSE, ASYNC, ZERO] = [hashOf("if"), hashOf("else"), hashOf("async"), hashOf("0")];
const [BRACE, PARENTHESIS, DOT, HASH] = [hashOf("{"), hashOf("("), hashOf("."), hashOf("#")];
const [PERCENT, DASH, LESS, GREATER, SLASH] = [hashOf("%"), hashOf("-"), hashOf("<"), hashOf(">"), hashOf("/")];
const [SWITCH, COLON, LABELS] = [hashOf("switch"), hashOf(":"), hashesOf("case default")];
const DIRECTIVES = { open: hashesOf("if ifdef ifndef for"), close: hashesOf("endif endfor") };

const LONGEST_HEADER = 80;

interface Blocks {
  /** For each token, the one that opens its block, or 0. A closing token belongs to the block that it closes. */
  readonly openers: Int32Array;
  /** The words of `#if` and `{% if %}` lines, which nest apart from the code. */
  readonly directives: readonly number[];
  /** Every token that opens a block, and how many have each header that was asked about. */
  readonly all: readonly number[];
  readonly counts: Map<number, number>;
}

const blocksByCode = new WeakMap<Code, Blocks>();

export function nestingAt(code: Code, at: number): Nesting {
  const { tokens, language } = code;
  const { openers } = blocksOf(code);
  const controls = guardOf(code, at);
  for (let opener = openers[at] ?? 0; opener > 0; opener = openers[opener] ?? 0) {
    if (tokens.kind(opener) === OPEN && tokens.hash(opener) !== BRACE) continue;
    // In YAML every level is part of the meaning.
    const keyword = language.family === "yaml" ? 1 : tokens.hash(startOfHeader(code, opener));
    if (keyword !== 1 && !CONTROLS.has(keyword) && !LIKE_IF.has(keyword)) break;
    controls.push(LIKE_IF.has(keyword) ? IF : keyword);
  }
  return {
    controls: [...controls, ...directivesAround(code, at)],
    header: caseAround(code, at) ?? headerOf(code, openers[at] ?? 0),
  };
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
  const { all, counts } = blocksOf(code);
  const opensSo = (at: number): boolean =>
    (code.hashes[at - 1] ?? 0) >>> 24 === header >>> 24 && headerOf(code, at) === header;
  const count = counts.get(header) ?? all.filter(opensSo).length;
  counts.set(header, count);
  return count;
}

/** Its top byte is that of the token before the opener, so that most blocks need no look at the rest. */
function headerOf(code: Code, opener: number): number {
  if (opener === 0) return 0;
  const start = startOfHeader(code, opener);
  const length = opener - start + (code.tokens.kind(opener) === OPEN || code.tokens.kind(opener) === INDENT ? 1 : 3);
  return ((code.hashes[opener - 1] ?? 0) & 0xff000000) | (gramAt(code.hashes, start, length) >>> 8) | 1;
}

function startOfHeader(code: Code, opener: number): number {
  const { tokens } = code;
  const { openers } = blocksOf(code);
  const isIndent = tokens.kind(opener) === INDENT;
  if (!isIndent && tokens.kind(opener) !== OPEN) return opener;
  if (!isIndent && tokens.hash(opener) !== BRACE) return Math.max(0, opener - 1);
  let start = opener;
  for (let at = tokens.codeFrom(opener, -1); opener - start < LONGEST_HEADER; at = tokens.codeFrom(start, -1)) {
    const kind = tokens.kind(at);
    const isBlock = kind === CLOSE && !isIndent && tokens.hash(openers[at] ?? 0) === BRACE;
    if (isBlock || kind === OPEN || kind === SEMICOLON || kind >= INDENT) break;
    const goesOn =
      !isIndent && (start === opener || kind === OPERATOR || kind === COMMA || tokens.kind(start) !== WORD);
    if (start < opener && code.startsLine(start) && !goesOn) break;
    start = kind === CLOSE ? openers[at] || at : at;
    const isKeyword = CONTROLS.has(tokens.hash(start)) || FUNCTIONS.has(tokens.hash(start));
    if (!isIndent && isKeyword && tokens.hash(start - 1) !== DOT) break;
  }
  return tokens.hash(start) === ASYNC ? start + 1 : start;
}

/** The `if (…)` or `else` without braces that governs the statement at this place. */
function guardOf(code: Code, at: number): number[] {
  const { tokens, language } = code;
  if (language.isIndented || language.blocks || language.family === "sql") return [];
  const last = tokens.codeFrom(at, -1);
  const opener = blocksOf(code).openers[last] ?? 0;
  const isAfterCondition = tokens.kind(last) === CLOSE && tokens.hash(opener) === PARENTHESIS;
  const keyword = isAfterCondition ? opener - 1 : tokens.hash(last) === ELSE && tokens.hash(at) !== IF ? last : 0;
  const before = tokens.hash(keyword - 1);
  const endsLoop = tokens.hash(keyword) === hashOf("while") && before === hashOf("}");
  const isGuard = CONTROLS.has(tokens.hash(keyword)) && before !== DOT && before !== HASH && !endsLoop;
  return isGuard && tokens.hash(at) !== BRACE ? [tokens.hash(keyword)] : [];
}

/** One around a whole C function only says where that is built, unless it is `#if 0`. */
function directivesAround(code: Code, at: number): number[] {
  const { tokens, language } = code;
  const { openers, directives } = blocksOf(code);
  const open: number[] = [];
  for (const word of directives) {
    if (word >= at - 1) break;
    if (!DIRECTIVES.open.has(tokens.hash(word))) open.pop();
    if (!DIRECTIVES.close.has(tokens.hash(word))) open.push(word);
  }
  return open
    .filter((word) => language.family === "sql" || openers[word] !== 0 || tokens.hash(word + 1) === ZERO)
    .map((word) => (LIKE_IF.has(tokens.hash(word)) ? IF : tokens.hash(word)));
}

function blocksOf(code: Code): Blocks {
  const known = blocksByCode.get(code);
  if (known) return known;
  const { tokens, language } = code;
  const stepOf = language.blocks ? wordSteps(code) : language.family === "markup" ? tagSteps(code) : undefined;
  const openers = new Int32Array(tokens.count);
  const [directives, all]: [number[], number[]] = [[], []];
  let opener = 0;
  for (let at = 1; at < tokens.count; at++) {
    const kind = tokens.kind(at);
    const step =
      kind === OPEN || kind === INDENT ? "open" : kind === CLOSE || kind === DEDENT ? "close" : stepOf?.(at, opener);
    if (step === "branch") opener = openers[opener] ?? 0;
    openers[at] = opener;
    if (step) opener = step === "close" ? (openers[opener] ?? 0) : at;
    if (opener === at) all.push(at);
    if (kind === WORD && tokens.kind(at - 1) === OPERATOR && isDirective(code, at)) directives.push(at);
  }
  const blocks = { openers, directives, all, counts: new Map() };
  blocksByCode.set(code, blocks);
  return blocks;
}

function isDirective({ tokens }: Code, at: number): boolean {
  const sign = tokens.hash(at - 1) === DASH ? at - 2 : at - 1;
  if (tokens.hash(sign) !== HASH && !(tokens.hash(sign) === PERCENT && tokens.hash(sign - 1) === BRACE)) return false;
  return [DIRECTIVES.open, DIRECTIVES.close, BRANCHES].some((words) => words.has(tokens.hash(at)));
}

type Steps = (at: number, opener: number) => "open" | "close" | "branch" | undefined;

function wordSteps(code: Code): Steps {
  const { tokens, language } = code;
  const [first, anywhere, ends] = (["first", "anywhere", "ends"] as const).map((key) =>
    hashesOf(language.blocks?.[key] ?? ""),
  );
  return (at, opener) => {
    const hash = tokens.hash(at);
    if (tokens.kind(at) !== WORD || tokens.hash(at - 1) === DOT) return undefined;
    const isInWords = tokens.kind(opener) === WORD;
    if (ends?.has(hash) || BRANCHES.has(hash)) return isInWords ? (BRANCHES.has(hash) ? "branch" : "close") : undefined;
    const startsStatement = code.startsLine(at) || tokens.kind(at - 1) === OPERATOR || hash === hashOf("do");
    return anywhere?.has(hash) || (first?.has(hash) && startsStatement) ? "open" : undefined;
  };
}

function tagSteps({ tokens }: Code): Steps {
  return (at, opener) => {
    const [hash, next] = [tokens.hash(at), tokens.hash(at + 1)];
    const closes =
      (hash === LESS && next === SLASH) || (hash === SLASH && next === GREATER && isStillInTag(opener, at));
    if (closes) return tokens.hash(opener) === LESS ? "close" : undefined;
    return hash === LESS && tokens.kind(at + 1) === WORD && !VOID_TAGS.has(next) ? "open" : undefined;
  };

  function isStillInTag(opener: number, at: number): boolean {
    return tokens.hashes.lastIndexOf(LESS, at) === opener;
  }
}
