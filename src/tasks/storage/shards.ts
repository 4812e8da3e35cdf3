// A map on disk, spread over many small files, so that reading or changing one entry costs one file.
// Nothing is flushed or renamed. Each file's mark is kept elsewhere, and one that lacks its mark is not believed.
import fs from "node:fs";
import { join, sep } from "node:path";
import { quickHash } from "../../platform/hash.ts";
import { replaceFile } from "./cache.ts";

/** Another process has changed the cache since it was opened, or it is damaged. */
export class StaleCache extends Error {}

/** By file name: a random word that opens the file, and its length. */
export type Marks = Record<string, readonly [word: string, length: number]>;

/**
 * A file is one JSON list: its word, a line `"key",value,` for each entry, and a 0. So it can be searched as text, or
 * parsed as it is.
 */
interface Shard {
  /** Those lines, each after a line break. Undefined while `lines` has changes that it lacks. */
  text: string | undefined;
  /** By key. Made for a change, or once it is cheaper than more searches. */
  lines?: Map<string, string>;
  searches: number;
  isChanged?: boolean;
}

type Entry<Value> = readonly [key: string, value: Value];

const MOST_SEARCHES = 16;

const END = "0]";

function fileOf(word: string, text: string): string {
  return `["${word}",${text}${END}`;
}

function textIn(file: string): string {
  return file.slice(file.indexOf(",") + 1, -END.length);
}

function parse<Value>(json: string): Value {
  try {
    return JSON.parse(json);
  } catch {
    throw new StaleCache();
  }
}

function entryOf<Value>(line: string): Entry<Value> {
  return parse(`[${line.slice(0, -1)}]`);
}

function linesIn(text: string): Map<string, string> {
  const lines = new Map<string, string>();
  for (const line of text.split("\n")) if (line !== "") lines.set(line.slice(1, line.indexOf('"', 1)), line);
  return lines;
}

function lineAround(text: string, at: number): { line: string; end: number } {
  const next = text.indexOf("\n", at + 1);
  const end = next === -1 ? text.length : next;
  return { line: text.slice(text.lastIndexOf("\n", at) + 1, end), end };
}

function linesOf(shard: Shard): Map<string, string> {
  shard.lines ??= linesIn(shard.text ?? "");
  return shard.lines;
}

/** Its keys hold no quote or line break. With an `order`, each file is kept in it. */
export class Shards<Value> {
  readonly #shards: (Shard | undefined)[];
  readonly #folder: string;
  readonly #marks: Marks;
  readonly #name: string;
  readonly #order: ((a: Entry<Value>, b: Entry<Value>) => number) | undefined;

  constructor(
    folder: string,
    marks: Marks,
    name: string,
    count: number,
    order?: (a: Entry<Value>, b: Entry<Value>) => number,
  ) {
    this.#folder = folder;
    this.#marks = marks;
    this.#name = name;
    this.#order = order;
    this.#shards = Array.from({ length: count });
  }

  #shardAt(at: number): Shard {
    this.#shards[at] ??= { text: textIn(this.#read(at)), searches: 0 };
    return this.#shards[at];
  }

  #shardOf(key: string): Shard {
    return this.#shardAt((quickHash(key) >>> 8) % this.#shards.length);
  }

  #read(at: number): string {
    const file = `${this.#name}-${at}`;
    const [word, length] = this.#marks[file] ?? [];
    if (word === undefined) return fileOf("", "");
    let text: string;
    try {
      text = fs.readFileSync(this.#folder + sep + file, "utf8");
    } catch {
      throw new StaleCache();
    }
    if (text.length !== length || !text.startsWith(`["${word}",`)) throw new StaleCache();
    return text;
  }

  #textOf(shard: Shard): string {
    if (shard.text !== undefined) return shard.text;
    const [all, order] = [[...linesOf(shard).values()], this.#order];
    const lines = order
      ? all
          .map((line) => ({ line, entry: entryOf<Value>(line) }))
          .sort((a, b) => order(a.entry, b.entry))
          .map(({ line }) => line)
      : all;
    shard.text = ["", ...lines].join("\n");
    return shard.text;
  }

  #lineOf(key: string): string | undefined {
    const shard = this.#shardOf(key);
    const { text } = shard;
    if (text === undefined || ++shard.searches > MOST_SEARCHES) return linesOf(shard).get(key);
    const at = text.indexOf(`\n"${key}",`);
    return at === -1 ? undefined : lineAround(text, at).line;
  }

  get(key: string): Value | undefined {
    const line = this.#lineOf(key);
    return line === undefined ? undefined : entryOf<Value>(line)[1];
  }

  set(key: string, value: Value | undefined): void {
    const line = value === undefined ? undefined : `${JSON.stringify(key)},${JSON.stringify(value)},`;
    if (this.#lineOf(key) === line) return;
    const shard = this.#shardOf(key);
    if (line === undefined) linesOf(shard).delete(key);
    else linesOf(shard).set(key, line);
    shard.text = undefined;
    shard.isChanged = true;
  }

  /** One file at a time. None is kept for this: collecting garbage costs as much as what is still held. */
  *#eachText(): Generator<string> {
    for (const [at, shard] of this.#shards.entries()) yield shard ? this.#textOf(shard) : textIn(this.#read(at));
  }

  /** All of it, unparsed: for `changedSince`. */
  texts(): string[] {
    return [...this.#eachText()];
  }

  keys(): string[] {
    return this.texts().flatMap((text) => [...linesIn(text).keys()]);
  }

  map<Made>(make: (key: string, value: Value) => Made): Made[] {
    const made: Made[] = [];
    for (const [place, shard] of this.#shards.entries()) {
      const flat = parse<(string & Value)[]>(shard ? fileOf("", this.#textOf(shard)) : this.#read(place));
      for (let at = 1; at + 1 < flat.length; at += 2) made.push(make(flat[at] as string, flat[at + 1] as Value));
    }
    return made;
  }

  /** From each file, the first `count` of which something is made. The first `count` of all are among them. */
  leading<Made>(count: number, make: (key: string, value: Value) => Made | undefined): Made[] {
    return this.texts().flatMap((text) => {
      const made: Made[] = [];
      for (let at = 0; at < text.length && made.length < count; ) {
        const { line, end } = lineAround(text, at);
        const one = make(...entryOf<Value>(line));
        if (one !== undefined) made.push(one);
        at = end;
      }
      return made;
    });
  }

  /** The entries whose JSON matches every pattern. The first should be the rarest. */
  matching([first, ...others]: readonly RegExp[]): Map<string, Value> {
    const [found, sieve] = [new Map<string, Value>(), new RegExp(first ?? ".", `${first?.flags ?? ""}g`)];
    for (const text of this.#eachText()) {
      for (let match = sieve.exec(text); match; match = sieve.exec(text)) {
        const { line, end } = lineAround(text, match.index);
        if (line !== "" && others.every((other) => other.test(line))) found.set(...entryOf<Value>(line));
        sieve.lastIndex = end + 1;
      }
    }
    return found;
  }

  /** The entries that are new, other or gone, each with its earlier value. */
  changedSince(earlier: readonly string[]): Entry<Value | undefined>[] {
    return this.texts().flatMap((text, at) => {
      if (text === earlier[at]) return [];
      const [before, now] = [linesIn(earlier[at] ?? ""), linesIn(text)];
      return [
        ...[...before].flatMap(([key, line]) => (now.get(key) === line ? [] : [entryOf<Value>(line)])),
        ...[...now.keys()].flatMap((key) => (before.has(key) ? [] : [[key, undefined] as const])),
      ];
    });
  }

  /** Writes the files that have changed, and gives them new marks. */
  save(): void {
    for (const [at, shard] of this.#shards.entries()) {
      if (!shard?.isChanged) continue;
      const [file, word] = [`${this.#name}-${at}`, Math.random().toString(36).slice(2)];
      const text = fileOf(word, this.#textOf(shard));
      replaceFile(join(this.#folder, file), text);
      this.#marks[file] = [word, text.length];
    }
  }
}
