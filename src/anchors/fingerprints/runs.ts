// A file as runs of neighbouring lines. A note holds only hashes of runs, called marks: never text,
// and never the hash of a line alone, which would be easy to guess.

import { checksum, sha256 } from "../../platform/hash.ts";
import { groupBy } from "../../platform/lists.ts";

export interface Line {
  /** Without its indentation, so that line endings and re-indenting change nothing. */
  readonly text: string;
  readonly number: number;
}

/** A file past this is compared as a whole, and one past `LARGEST_FILE` is not read at all. */
const LONGEST_LINE = 5000;
export const LARGEST_FILE = 1024 * 1024;

export function markOf(...texts: readonly (string | undefined)[]): string {
  return sha256(texts.join("\n")).slice(0, 8);
}

/** Run `k` joins lines `k - 1` and `k`; runs 0 and `lines.length` are the file's two ends. */
export class FileRuns {
  readonly isOpaque: boolean;
  #stamp: string | undefined;
  #text: string | undefined;
  #lines: Line[] | undefined;
  #places: Map<string, { run: number }[]> | undefined;
  #whole: string | undefined;

  constructor(readonly bytes: Buffer) {
    // Few files have so many bytes in a line, and only those need their characters counted.
    this.isOpaque =
      bytes.includes(0) || (hasLongLine(bytes) && this.text.split("\n").some((line) => line.length > LONGEST_LINE));
  }

  /** Differs when its bytes do, and is much quicker than a mark. */
  get stamp(): string {
    this.#stamp ??= this === NO_FILE ? "none" : `${this.bytes.length} ${checksum(this.bytes)}`;
    return this.#stamp;
  }

  get text(): string {
    this.#text ??= this.bytes.includes(0) ? "" : new TextDecoder().decode(this.bytes);
    return this.#text;
  }

  /** Blank lines and bare punctuation are left out: they are alike everywhere. */
  get lines(): readonly Line[] {
    if (this.#lines) return this.#lines;
    const lines: Line[] = [];
    (this.isOpaque ? [] : this.text.split("\n")).forEach((line, at) => {
      const text = line.trim();
      if (/[\w\u0080-\uFFFF]/.test(text)) lines.push({ text, number: at + 1 });
    });
    this.#lines = lines;
    return lines;
  }

  /** The lines that go into a run's mark. At an end of the file it takes two from the one side. */
  linesOf(run: number): Line[] {
    const first = Math.max(0, Math.min(run - 1, this.lines.length - 2));
    return this.lines.slice(first, first + 2);
  }

  mark(run: number): string {
    const texts = this.linesOf(run).map(({ text }) => text);
    return markOf(...(run === 0 ? ["", ...texts] : run === this.lines.length ? [...texts, ""] : texts));
  }

  /** A file of one line has ends with that line alone. They are still recognised once it has grown. */
  marksAt(run: number): string[] {
    const [first, last] = [this.lines[0]?.text, this.lines.at(-1)?.text];
    if (this.lines.length < 2) return [this.mark(run)];
    return [this.mark(run), ...(run === 0 ? [markOf("", first)] : run === this.lines.length ? [markOf(last, "")] : [])];
  }

  /** The mark of `count` lines from `first`. */
  stretch(first: number, count: number): string {
    return markOf(...this.lines.slice(first, first + count).map(({ text }) => text));
  }

  get whole(): string {
    this.#whole ??= this.isOpaque ? sha256(this.bytes).slice(0, 8) : this.stretch(0, this.lines.length);
    return this.#whole;
  }

  /** The runs that have this mark. */
  find(mark: string): readonly number[] {
    if (!this.#places) {
      const runs = Array.from({ length: this.lines.length + 1 }, (_, run) =>
        this.marksAt(run).map((key) => ({ key, run })),
      );
      this.#places = groupBy(runs.flat(), ({ key }) => key);
    }
    return this.#places.get(mark)?.map(({ run }) => run) ?? [];
  }

  /** The runs that `other` does not have anywhere, in order. */
  runsNotIn(other: FileRuns): number[] {
    const theirs = new Set(other.#pairs());
    return this.#pairs().flatMap((pair, run) => (theirs.has(pair) ? [] : [run]));
  }

  /** The runs that it has more often than `other`. */
  runsMoreThanIn(other: FileRuns): number[] {
    const surplus = new Map<string, number>();
    const pairs = this.#pairs();
    for (const pair of pairs) surplus.set(pair, (surplus.get(pair) ?? 0) + 1);
    for (const pair of other.#pairs()) surplus.set(pair, (surplus.get(pair) ?? 0) - 1);
    return pairs.flatMap((pair, run) => ((surplus.get(pair) ?? 0) > 0 ? [run] : []));
  }

  #pairs(): string[] {
    return [...this.lines, undefined].map((line, run) => `${this.lines[run - 1]?.text ?? ""}\n${line?.text ?? ""}`);
  }
}

function hasLongLine(bytes: Buffer): boolean {
  for (let start = 0; start + LONGEST_LINE < bytes.length; ) {
    const lastBreak = bytes.lastIndexOf("\n", start + LONGEST_LINE);
    if (lastBreak < start) return true;
    start = lastBreak + 1;
  }
  return false;
}

export const NO_FILE = new FileRuns(Buffer.alloc(0));

/** `[1, 2, 5]` gives `[[1, 2], [5]]`. */
export function consecutive(numbers: readonly number[]): number[][] {
  const groups: number[][] = [];
  for (const number of numbers) {
    const group = groups.at(-1);
    if (group?.at(-1) === number - 1) group.push(number);
    else groups.push([number]);
  }
  return groups;
}

/** At most `count` of `items`, evenly spread, and always the first and the last. */
export function spread<Item>(items: readonly Item[], count: number): Item[] {
  if (items.length <= count) return [...items];
  const picks = new Set(
    Array.from({ length: count }, (_, at) => Math.round((at * (items.length - 1)) / (count - 1 || 1))),
  );
  return items.filter((_item, at) => picks.has(at));
}
