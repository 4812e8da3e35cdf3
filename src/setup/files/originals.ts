// What each file held before Logbook first changed it, so that `uninstall` can put it back byte for byte.

import fs from "node:fs";
import { join, relative, resolve } from "node:path";
import * as v from "valibot";
import { readOwnText, writeAtomically } from "../../platform/files.ts";
import { sha256 } from "../../platform/hash.ts";
import { parseJsonOrUndefined } from "../../platform/json.ts";
import { fitted } from "../../platform/schemas.ts";
import { userStateFolder } from "../../platform/user-state.ts";
import type { Store } from "../../store/store.ts";

const entrySchema = v.object({
  /** Base64; null where there was no file. */
  original: v.nullable(v.string()),
  /** The hash of what we last wrote. */
  written: v.string(),
  isScript: v.optional(v.boolean()),
  isTeams: v.optional(v.boolean()),
  /** For a user-level file, the stores that rely on it. */
  clones: v.optional(v.array(v.string())),
});

const fileSchema = v.object({ files: v.record(v.string(), entrySchema), folders: v.array(v.string()) });

export type Entry = v.InferOutput<typeof entrySchema>;

export interface Originals {
  readonly path: string;
  /** By absolute path. */
  readonly files: Map<string, Entry>;
  /** The folders that we made. */
  readonly folders: Set<string>;
}

/** A user-level file is recorded in the user's state folder, because several clones share it. */
export interface AllOriginals {
  readonly clone: Originals;
  readonly user: Originals;
}

export function readOriginals(store: Store): AllOriginals {
  return {
    clone: readOriginalsFile(join(store.dir, "setup.json")),
    user: readOriginalsFile(join(userStateFolder(), "setup.json")),
  };
}

/** Without a usable record, our entries are still taken out one by one. */
function readOriginalsFile(path: string): Originals {
  const { files = {}, folders = [] } = fitted(fileSchema, parseJsonOrUndefined(readOwnText(path))) ?? {};
  return {
    path,
    files: new Map(Object.entries(files).map(([name, entry]) => [resolve(path, name), entry])),
    folders: new Set(folders.map((name) => resolve(path, name))),
  };
}

/** Paths are stored relative to the record, so that a clone can be moved or copied. */
export function saveOriginals({ path, files, folders }: Originals): void {
  if (files.size === 0) {
    fs.rmSync(path, { force: true });
    return;
  }
  const stored = {
    files: Object.fromEntries([...files].map(([file, entry]) => [relative(path, file), entry])),
    folders: [...folders].map((folder) => relative(path, folder)),
  };
  const text = `${JSON.stringify(stored, null, 2)}\n`;
  // The originals may hold the user's keys.
  if (text !== readOwnText(path)) writeAtomically(path, text, 0o600);
}

export function hashOf(bytes: Buffer | undefined): string {
  return bytes ? sha256(bytes) : "";
}

export function originalOf({ original }: Entry): Buffer | undefined {
  return original === null ? undefined : Buffer.from(original, "base64");
}

/** The other clones that still exist and rely on a user-level file. */
export function otherClones(entry: Entry | undefined, store: Store): string[] {
  return (entry?.clones ?? []).filter((dir) => dir !== store.dir && fs.existsSync(dir));
}
