// What a file says, with its layout left out, and ways to find a stretch of it.
import type { FileRuns } from "../fingerprints/runs.ts";
import { type Language, languageOf } from "./languages.ts";
import { withoutLayout } from "./layout.ts";
import { scan } from "./scanners.ts";
import { CLOSE, COMMA, DEDENT, EDGE, FLAGS, INDENT, type TokenList } from "./token-list.ts";

/** Tokens `from` up to, but not including, `to`. */
export interface Stretch {
  readonly from: number;
  readonly to: number;
}

/** This many tokens in a row are looked up at once. */
export const GRAM = 4;

const BASE = 0x2545f491;

const scanned = new WeakMap<FileRuns, Code>();

/** The path says which language it is in. */
export function codeOf(file: FileRuns, path: string): Code {
  const language = languageOf(path);
  const known = scanned.get(file);
  if (known?.language === language) return known;
  const code = new Code(
    withoutLayout(scan(file.isOpaque ? Buffer.alloc(0) : file.bytes, language), language),
    language,
  );
  scanned.set(file, code);
  return code;
}

export function gramAt(hashes: Int32Array, at: number, length = GRAM): number {
  let gram = 0;
  for (let next = at; next < at + length; next++) gram = (Math.imul(gram, BASE) + ((hashes[next] ?? 0) >> 2)) | 0;
  return gram;
}

function powerOf(exponent: number): number {
  let power = 1;
  for (let count = 0; count < exponent; count++) power = Math.imul(power, BASE);
  return power;
}

export class Code {
  /** The first and the last stand for the ends of the file. */
  readonly hashes: Int32Array;
  #grams: { heads: Int32Array; earlier: Int32Array; shift: number } | undefined;
  #sums: Int32Array | undefined;
  #uniques: Int8Array | undefined;
  readonly #found = new Map<string, Stretch[]>();

  constructor(
    readonly tokens: TokenList,
    readonly language: Language,
  ) {
    this.hashes = tokens.hashes.subarray(0, tokens.count);
  }

  get whole(): Stretch {
    return { from: 1, to: this.hashes.length - 1 };
  }

  /** The tokens of these lines, less those at either end that depend on the lines around. */
  onLines(start: number, end: number): Stretch {
    return this.trimmed({ from: this.firstFrom(start), to: this.firstFrom(end + 1) });
  }

  trimmed(stretch: Stretch): Stretch {
    let { from, to } = stretch;
    while (from < to && (this.isJoint(from) || this.tokens.kind(from) === CLOSE)) from++;
    while (to > from && this.isJoint(to - 1)) to--;
    return { from, to };
  }

  /** It only separates what stands around it. */
  isJoint(at: number): boolean {
    const kind = this.tokens.kind(at);
    return kind === COMMA || kind === INDENT || kind === DEDENT || kind === EDGE;
  }

  /** The first token on this line or after it. */
  firstFrom(line: number): number {
    let [low, high] = [1, this.hashes.length - 1];
    while (low < high) {
      const middle = (low + high) >> 1;
      if (this.tokens.line(middle) < line) low = middle + 1;
      else high = middle;
    }
    return low;
  }

  startsLine(at: number): boolean {
    return this.tokens.line(at - 1) < this.tokens.line(at);
  }

  linesOf({ from, to }: Stretch): { start: number; end: number } {
    return { start: this.tokens.line(from), end: this.tokens.line(to - 1) };
  }

  /** Where the `GRAM` tokens from `at` of `wanted` stand, last first, up to `most` places. */
  placesOfGram(wanted: Int32Array, at: number, most: number): number[] {
    this.#grams ??= this.#indexGrams();
    const { heads, earlier, shift } = this.#grams;
    const places: number[] = [];
    let place = (heads[Math.imul(gramAt(wanted, at), BASE) >>> shift] ?? 0) - 1;
    for (; place >= 0 && places.length < most; place = (earlier[place] ?? 0) - 1)
      if (this.agreement(wanted, at, place, GRAM) === GRAM) places.push(place);
    return places;
  }

  /** Whether the `GRAM` tokens from here stand nowhere else. */
  isUnique(at: number): boolean {
    this.#uniques ??= new Int8Array(this.hashes.length);
    this.#uniques[at] ||= this.placesOfGram(this.hashes, at, 2).length === 1 ? 1 : -1;
    return this.#uniques[at] === 1;
  }

  /** How many tokens, up to `most`, are the same from `at` of `wanted` and from `place` of this. */
  agreement(wanted: Int32Array, at: number, place: number, most: number, step: 1 | -1 = 1): number {
    let count = 0;
    while (count < most && ((wanted[at + count * step] ?? 0) & ~FLAGS) === this.hashes[place + count * step]) count++;
    return count;
  }

  /** Where the whole of a stretch of `wanted` starts, in order. */
  placesOf(wanted: Int32Array, { from, to }: Stretch): number[] {
    const isThere = (place: number): boolean => this.agreement(wanted, from, place, to - from) === to - from;
    if (to - from >= GRAM) return this.placesOfGram(wanted, from, this.hashes.length).filter(isThere).reverse();
    const first = (wanted[from] ?? 0) & ~FLAGS;
    const places: number[] = [];
    for (let place = this.hashes.indexOf(first); place >= 0; place = this.hashes.indexOf(first, place + 1))
      if (isThere(place)) places.push(place);
    return places;
  }

  /** `<how many tokens>_<their hash>`. The hash rolls, so that it can be looked for at every place. */
  mark({ from, to }: Stretch): string {
    return `${to - from}_${(gramAt(this.hashes, from, to - from) >>> 0).toString(16).padStart(8, "0")}`;
  }

  /** The stretches that have this mark, in order. */
  find(mark: string): readonly Stretch[] {
    const known = this.#found.get(mark);
    if (known) return known;
    const [, digits, hex = ""] = mark.match(/^([1-9]\d{0,6})_([0-9a-f]{8})$/) ?? [];
    const [length, wanted] = [Number(digits), Number.parseInt(hex, 16) | 0];
    const found: Stretch[] = [];
    if (length < this.hashes.length) {
      this.#sums ??= this.#sum();
      const sums = this.#sums;
      const power = powerOf(length);
      for (let from = 1; from + length < this.hashes.length; from++)
        if ((((sums[from + length] ?? 0) - Math.imul(sums[from] ?? 0, power)) | 0) === wanted)
          found.push({ from, to: from + length });
    }
    this.#found.set(mark, found);
    return found;
  }

  #sum(): Int32Array {
    const sums = new Int32Array(this.hashes.length + 1);
    for (let at = 0; at < this.hashes.length; at++)
      sums[at + 1] = Math.imul(sums[at] ?? 0, BASE) + ((this.hashes[at] ?? 0) >> 2);
    return sums;
  }

  #indexGrams(): { heads: Int32Array; earlier: Int32Array; shift: number } {
    const shift = Math.clz32(this.hashes.length);
    const [heads, earlier] = [new Int32Array(2 ** (32 - shift)), new Int32Array(this.hashes.length)];
    const { hashes } = this;
    const outgoing = powerOf(GRAM);
    for (let at = 0, gram = gramAt(hashes, 0); at + GRAM <= hashes.length; at++) {
      const slot = Math.imul(gram, BASE) >>> shift;
      earlier[at] = heads[slot] ?? 0;
      heads[slot] = at + 1;
      if (at + GRAM < hashes.length)
        gram =
          (Math.imul(gram, BASE) + ((hashes[at + GRAM] ?? 0) >> 2) - Math.imul((hashes[at] ?? 0) >> 2, outgoing)) | 0;
    }
    return { heads, earlier, shift };
  }
}
