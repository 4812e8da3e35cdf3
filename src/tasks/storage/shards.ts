// A map on disk, spread over many small files, so that reading or changing one entry costs one file.
// Nothing is flushed or renamed. Each file's mark is kept elsewhere, and one that lacks its mark is not believed.
import fs from "node:fs";
import { join } from "node:path";
import { quickHash } from "../../platform/hash.ts";
import { replaceFile } from "./cache.ts";

/** Another process has changed the cache since it was opened, or it is damaged. */
export class StaleCache extends Error {}

/** By file name: a random word that opens the file, and its length. */
export type Marks = Record<string, readonly [word: string, length: number]>;

/** A file is its word, its keys, and then each value as one line of JSON. */
interface Shard {
  readonly keys: string;
  readonly values: string;
  entries?: Map<string, string>;
  isChanged?: boolean;
}

const BETWEEN = ",\n";

function parse<Value>(json: string): Value {
  try {
    return JSON.parse(json);
  } catch {
    throw new StaleCache();
  }
}

function entriesOf(shard: Shard): Map<string, string> {
  if (shard.entries) return shard.entries;
  const [keys, values] = [shard.keys.split(" "), shard.values === "" ? [] : shard.values.split(BETWEEN)];
  shard.entries = new Map(values.map((value, at) => [keys[at] ?? "", value]));
  return shard.entries;
}

/** Its keys hold no white space. */
export class Shards<Value> {
  readonly #shards: (Shard | undefined)[];
  readonly #folder: string;
  readonly #marks: Marks;
  readonly #name: string;

  constructor(folder: string, marks: Marks, name: string, count: number) {
    this.#folder = folder;
    this.#marks = marks;
    this.#name = name;
    this.#shards = Array.from({ length: count });
  }

  #shardAt(at: number): Shard {
    this.#shards[at] ??= this.#read(`${this.#name}-${at}`);
    return this.#shards[at];
  }

  #shardOf(key: string): Shard {
    return this.#shardAt((quickHash(key) >>> 8) % this.#shards.length);
  }

  #everyShard(): Shard[] {
    return this.#shards.map((_shard, at) => this.#shardAt(at));
  }

  #read(file: string): Shard {
    const [word, length] = this.#marks[file] ?? [];
    if (word === undefined) return { keys: "", values: "" };
    let text: string;
    try {
      text = fs.readFileSync(join(this.#folder, file), "utf8");
    } catch {
      throw new StaleCache();
    }
    if (text.length !== length || !text.startsWith(`${word}\n`)) throw new StaleCache();
    const end = text.indexOf("\n", word.length + 1);
    return { keys: text.slice(word.length + 1, end), values: text.slice(end + 1) };
  }

  get(key: string): Value | undefined {
    const json = entriesOf(this.#shardOf(key)).get(key);
    return json === undefined ? undefined : parse(json);
  }

  set(key: string, value: Value | undefined): void {
    const [shard, json] = [this.#shardOf(key), value === undefined ? undefined : JSON.stringify(value)];
    const entries = entriesOf(shard);
    if (entries.get(key) === json) return;
    if (json === undefined) entries.delete(key);
    else entries.set(key, json);
    shard.isChanged = true;
  }

  keys(): string[] {
    return this.#everyShard().flatMap((shard) => [...entriesOf(shard).keys()]);
  }

  values(): Value[] {
    const lists = this.#everyShard().map((shard) =>
      parse<Value[]>(`[${shard.isChanged ? [...entriesOf(shard).values()].join() : shard.values}]`),
    );
    return ([] as Value[]).concat(...lists);
  }

  /** The entries whose JSON passes a test, which any text that holds such an entry must pass too. */
  matching(test: (json: string) => boolean): Map<string, Value> {
    const found = new Map<string, Value>();
    for (const shard of this.#everyShard()) {
      if (!shard.isChanged && !test(shard.values)) continue;
      for (const [key, json] of entriesOf(shard)) if (test(json)) found.set(key, parse(json));
    }
    return found;
  }

  /** Writes the files that have changed, and gives them new marks. */
  save(): void {
    for (const [at, shard] of this.#shards.entries()) {
      if (!shard?.isChanged) continue;
      const [file, entries, word] = [`${this.#name}-${at}`, entriesOf(shard), Math.random().toString(36).slice(2)];
      const text = [word, [...entries.keys()].join(" "), [...entries.values()].join(BETWEEN)].join("\n");
      replaceFile(join(this.#folder, file), text);
      this.#marks[file] = [word, text.length];
    }
  }
}
