// The noted tokens are all there. They still say something else if their line has grown, or their block is another.
import type { Code, Stretch } from "../tokens/code.ts";
import { countHeaders, nestingAt } from "../tokens/nesting.ts";
import { CLOSE, FLAGS, hashesOf, hashOf, JOINTS, OPEN, OPERATOR, SEMICOLON } from "../tokens/token-list.ts";
import type { Excerpt } from "./excerpt.ts";

const CARRIES_ON = hashesOf(". ?. + - * / % && || ?? ? | and or");
const COMMA = hashOf(",");

/** `isInPlace`: they stand amid their old surroundings. */
export function saysTheSame(
  excerpt: Excerpt,
  tokens: Int32Array,
  code: Code,
  stretch: Stretch,
  isInPlace: boolean,
): boolean {
  if (
    hasGrown(code, stretch.from, -1, tokens, excerpt.from) ||
    hasGrown(code, stretch.to - 1, 1, tokens, excerpt.to - 1)
  )
    return false;
  const { controls, headers, depth } = nestingAt(code, stretch.from);
  if (String(controls) !== String(excerpt.controls)) return false;
  return excerpt.headers.every((header, level) => {
    if (header === headers[level]) return true;
    // Code may move to another function, but not under another condition.
    if (!isInPlace) return controls.length === 0;
    // A header that is gone was only reworded, unless its block has gone with it.
    return countHeaders(code, header) < (excerpt.namesakes[level] ?? 0) && (level > 0 || depth >= excerpt.depth);
  });
}

/** Whether new tokens have joined the line at this end. A formatter may have joined old neighbours to it. */
function hasGrown(code: Code, edge: number, step: 1 | -1, tokens: Int32Array, oldEdge: number): boolean {
  let [next, oldNext] = [edge + step, oldEdge + step];
  while (JOINTS.has(code.tokens.hash(next))) next += step;
  while (JOINTS.has((tokens[oldNext] ?? 0) & ~FLAGS)) oldNext += step;
  const kind = code.tokens.kind(next);
  const needed = kind === OPEN || kind === CLOSE || kind === SEMICOLON ? 1 : 2;
  // Between the same neighbours a comma counts: without it, SQL's next column is an alias.
  if (code.agreement(tokens, oldNext, next, needed, step) === needed)
    return hasComma(code.hashes, edge, next) !== hasComma(tokens, oldEdge, oldNext);
  if (code.tokens.line(next) === code.tokens.line(edge)) return true;
  // The expression goes on in a new line.
  const mayGoOn = step > 0 && next === edge + 1 && ![SEMICOLON, OPEN, OPERATOR].includes(code.tokens.kind(edge));
  const isCode = [undefined, "javascript", "python", "c", "rust", "ruby"].includes(code.language.family);
  const isNew = !CARRIES_ON.has((tokens[oldNext] ?? 0) & ~FLAGS);
  return mayGoOn && isCode && isNew && CARRIES_ON.has(code.tokens.hash(next));
}

function hasComma(hashes: Int32Array, one: number, other: number): boolean {
  return hashes.subarray(Math.min(one, other) + 1, Math.max(one, other)).some((hash) => (hash & ~FLAGS) === COMMA);
}
