// Tokens as numbers in typed arrays, because a hook has a few milliseconds for a file of thousands of lines.

export const WORD = 0;
export const OPERATOR = 1;
export const OPEN = 2;
export const CLOSE = 3;
export const COMMA = 4;
export const SEMICOLON = 5;
/** A string is its two quotes, and each word, space and sign between them. */
export const TEXT = 6;
export const COMMENT = 7;
export const INDENT = 8;
export const DEDENT = 9;
/** The start and the end of the file. */
export const EDGE = 10;

/** The two lowest bits of a hash are left clear, for flags. */
export const FLAGS = 3;

/** FNV-1a. Its start depends on the kind, so that a word in a string or a comment is not that word in code. */
export function startHash(kind: number): number {
  return kind === TEXT ? 0x3c6ef372 : kind === COMMENT ? 0x510e527f : 0x811c9dc5 | 0;
}

export function addToHash(hash: number, byte: number): number {
  return Math.imul(hash ^ byte, 0x01000193);
}

export function endHash(hash: number): number {
  return Math.imul(hash ^ (hash >>> 15), 0x2c1b3c6d) << 2;
}

export function hashOf(text: string, kind = WORD): number {
  let hash = startHash(kind);
  for (let at = 0; at < text.length; at++) hash = addToHash(hash, text.charCodeAt(at));
  return endHash(hash);
}

export function hashesOf(words: string): Set<number> {
  return new Set(words.split(" ").map((word) => hashOf(word)));
}

/** The hashes of an indent and of a dedent. */
export const [DEEPER, SHALLOWER] = [hashOf("\0>"), hashOf("\0<")];

/** Tokens that only separate what stands around them. */
export const JOINTS = new Set([hashOf(","), DEEPER, SHALLOWER]);

export class TokenList {
  hashes: Int32Array;
  lines: Int32Array;
  kinds: Uint8Array;
  count = 0;

  constructor(room: number) {
    this.hashes = new Int32Array(room);
    this.lines = new Int32Array(room);
    this.kinds = new Uint8Array(room);
  }

  add(kind: number, hash: number, line: number): void {
    if (this.count === this.kinds.length) this.#grow();
    this.hashes[this.count] = hash;
    this.lines[this.count] = line;
    this.kinds[this.count++] = kind;
  }

  hash(at: number): number {
    return this.hashes[at] ?? 0;
  }

  line(at: number): number {
    return this.lines[at] ?? 0;
  }

  kind(at: number): number {
    return this.kinds[at] ?? EDGE;
  }

  /** The nearest token in that direction that is no comment. */
  codeFrom(at: number, step: 1 | -1): number {
    let next = at + step;
    while (this.kinds[next] === COMMENT) next += step;
    return next;
  }

  #grow(): void {
    const larger = new TokenList(2 * this.count);
    larger.hashes.set(this.hashes);
    larger.lines.set(this.lines);
    larger.kinds.set(this.kinds);
    ({ hashes: this.hashes, lines: this.lines, kinds: this.kinds } = larger);
  }
}
