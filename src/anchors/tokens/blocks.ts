// Where a file's blocks open and close: brackets, indentation, words such as `do` and `end`, and tags.
import type { Code } from "./code.ts";
import { CLOSE, DEDENT, hashesOf, hashOf, INDENT, OPEN, OPERATOR, SEMICOLON, WORD } from "./token-list.ts";

const BRANCHES = hashesOf("else elif elsif elseif rescue ensure when");
const [BRACE, DOT, HASH, PERCENT] = [hashOf("{"), hashOf("."), hashOf("#"), hashOf("%")];
const [DASH, LESS, GREATER, SLASH] = [hashOf("-"), hashOf("<"), hashOf(">"), hashOf("/")];
export const DIRECTIVES = { open: hashesOf("if ifdef ifndef for"), close: hashesOf("endif endfor") };

const MOST_UNCLOSED = 50;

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

export function blocksOf(code: Code): Blocks {
  const known = blocksByCode.get(code);
  if (known) return known;
  const { tokens, language } = code;
  const hasTags = language.family === "markup" || language.family === "javascript";
  const stepOf = language.blocks ? wordSteps(code) : hasTags ? tagSteps(code) : undefined;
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
    const startsStatement =
      code.startsLine(at) || [OPERATOR, SEMICOLON].includes(tokens.kind(at - 1)) || hash === hashOf("do");
    return anywhere?.has(hash) || (first?.has(hash) && startsStatement) ? "open" : undefined;
  };
}

/** A `<` opens an element only if that is closed, which tells it from a comparison, a generic and a `<br>`. */
function tagSteps({ tokens, hashes }: Code): Steps | undefined {
  const steps = new Map<number, "open" | "close">();
  const open: number[] = [];
  const closeLast = (at: number, fits: (opener: number) => boolean): void => {
    const nearest = open.slice(-MOST_UNCLOSED);
    const place = nearest.findLastIndex(fits);
    const [opener = 0] = place < 0 ? [] : open.splice(place - nearest.length);
    if (hashes[opener] === LESS) steps.set(opener, "open").set(at, "close");
  };
  const isClosing = (at: number): boolean => hashes[at - 1] === LESS || hashes[at + 1] === GREATER;
  let slash = hashes.indexOf(SLASH);
  while (slash >= 0 && !isClosing(slash)) slash = hashes.indexOf(SLASH, slash + 1);
  if (slash < 0) return undefined;
  for (let at = 1; at < tokens.count; at++) {
    const [hash, next, kind] = [hashes[at], hashes[at + 1], tokens.kind(at)];
    if (hash === LESS && next === SLASH)
      closeLast(at++, (opener) => hashes[opener] === LESS && hashes[opener + 1] === hashes[at + 1]);
    else if (hash === SLASH && next === GREATER) closeLast(at, (opener) => opener === open.at(-1));
    else if (kind === CLOSE) closeLast(at, (opener) => tokens.kind(opener) === OPEN);
    else if (kind === OPEN || (hash === LESS && (next === GREATER || tokens.kind(at + 1) === WORD))) open.push(at);
  }
  return (at) => steps.get(at);
}
