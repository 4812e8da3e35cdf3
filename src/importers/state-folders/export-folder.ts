// A folder that tasks are exported to. Only files that we wrote and nobody has edited are replaced or removed.
import fs from "node:fs";
import { join, normalize } from "node:path";
import { LogbookError } from "../../platform/errors.ts";
import { ifPresent, readText, writeAtomically } from "../../platform/files.ts";
import { sha256 } from "../../platform/hash.ts";
import { plural } from "../../platform/text.ts";

export interface Hashed {
  readonly text: string;
  readonly hash: string;
}

/** How many files. */
export interface Written {
  readonly written: number;
  readonly removed: number;
}

/** The hashes of what was written. */
const RECEIPT = ".exported";

/** For so few, searching the receipt is quicker than taking it apart. */
const FEW_FILES = 20;

/** Git may have changed the line ends. */
export function hashed(text: string): Hashed {
  return { text, hash: sha256(text.replaceAll("\r\n", "\n")).slice(0, 16) };
}

/** Paths start from `dir`. */
export class ExportFolder {
  readonly dir: string;
  readonly #read = new Map<string, Hashed | undefined>();

  constructor(dir: string) {
    if (fs.statSync(dir, { throwIfNoEntry: false })?.isDirectory() === false)
      throw new LogbookError("not-a-folder", `${dir} is not a folder.`, { hint: "Give --dir a folder." });
    this.dir = dir;
  }

  /** As it was before `write`. */
  read(path: string): Hashed | undefined {
    if (!this.#read.has(path))
      this.#read.set(
        path,
        ifPresent(() => hashed(fs.readFileSync(join(this.dir, path), "utf8"))),
      );
    return this.#read.get(path);
  }

  /** `hashes` are those of all that the folder is to hold, of which `files` may be a few. */
  write(files: ReadonlyMap<string, Hashed>, unwanted: readonly string[], hashes: readonly string[]): Written {
    const receipt = join(this.dir, RECEIPT);
    const earlier = readText(receipt) ?? "";
    const ours = files.size > FEW_FILES ? new Set(earlier.split(/\r?\n/)) : undefined;
    const isForeign = (path: string): boolean => {
      const found = this.read(path);
      return found !== undefined && !(ours?.has(found.hash) ?? earlier.includes(found.hash));
    };
    const changed = [...files].filter(([path, { hash }]) => this.read(path)?.hash !== hash);
    const foreign = changed.map(([path]) => path).filter(isForeign);
    if (foreign.length > 0) {
      throw new LogbookError(
        "would-overwrite",
        `${plural(foreign.length, "file")} in ${this.dir} would lose text that was not exported.`,
        {
          hint: "Nothing was written. Remove what you do not need, or give another --dir.",
          candidates: foreign.slice(0, 20).map(normalize),
        },
      );
    }
    const stale = unwanted.filter((path) => this.read(path) && !isForeign(path));
    // A run that is killed leaves old and new files, and the next must know both.
    if (changed.length > 0) writeAtomically(receipt, `${changed.map(([, { hash }]) => hash).join("\n")}\n${earlier}`);
    for (const [path, { text }] of changed) writeAtomically(join(this.dir, path), text);
    for (const path of stale) fs.rmSync(join(this.dir, path));
    const now = `${hashes.join("\n")}\n`;
    if (changed.length > 0 || now !== earlier) writeAtomically(receipt, now);
    return { written: changed.length, removed: stale.length };
  }
}
