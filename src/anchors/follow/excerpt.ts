// What the index keeps of some noted lines, so that they can be found in any later version without git: their tokens,
// with enough of those around to tell them from every twin.
import { type Code, GRAM, type Stretch } from "../tokens/code.ts";
import { countHeaders, type Nesting, nestingAt } from "../tokens/nesting.ts";

/** Flags on a token: the gram that starts with it occurred only once in the file; it was the first of its line. */
export const UNIQUE = 1;
export const STARTS_LINE = 2;

export interface Excerpt extends Stretch, Nesting {
  /** Base64 of 32-bit hashes. `from` and `to` are the noted ones; they are equal for a place where lines were taken out. */
  readonly tokens: string;
  /** The number that the first noted line had. */
  readonly line: number;
  /** How often the file had the noted tokens at other places. */
  readonly twins: number;
  /** How many of its blocks opened with each of the `headers`. */
  readonly namesakes: readonly number[];
}

const CONTEXT = { least: 24, uniqueGrams: 8, most: 600 };

export function excerptOf(code: Code, noted: Stretch): Excerpt {
  const { hashes } = code;
  const isUnique = (at: number): boolean => code.isUnique(at);
  const reach = (edge: number, step: 1 | -1): number => {
    let at = edge;
    for (let count = 0, unique = 0; count < CONTEXT.most && at > 0 && at < hashes.length; count++, at += step) {
      if (count >= CONTEXT.least && unique >= CONTEXT.uniqueGrams) break;
      if (count >= GRAM && isUnique(step > 0 ? at - GRAM : at)) unique++;
    }
    return at;
  };
  const [first, last] = [reach(noted.from, -1), reach(noted.to, 1)];
  const flagged = hashes.slice(first, last);
  for (let at = first; at < last; at++)
    flagged[at - first] = (hashes[at] ?? 0) | (isUnique(at) ? UNIQUE : 0) | (code.startsLine(at) ? STARTS_LINE : 0);
  const nesting = nestingAt(code, noted.from);
  return {
    tokens: Buffer.from(flagged.buffer).toString("base64"),
    from: noted.from - first,
    to: noted.to - first,
    line: code.tokens.line(noted.from),
    twins: noted.to > noted.from ? code.placesOf(hashes, noted).length - 1 : 0,
    ...nesting,
    namesakes: nesting.headers.map((header) => countHeaders(code, header)),
  };
}

export function tokensOf({ tokens }: Excerpt): Int32Array {
  // Node starts each buffer at a multiple of eight bytes.
  const { buffer, byteOffset, length } = Buffer.from(tokens, "base64");
  return new Int32Array(buffer, byteOffset, length >> 2);
}
