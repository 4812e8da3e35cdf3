// What the last export left in a folder, so that the next one makes only the files of the tasks that have changed.
import fs from "node:fs";
import { join, sep } from "node:path";
import { label } from "../../tasks/model/labels.ts";
import { readCache, writeCache } from "../../tasks/storage/cache.ts";
import type { Snapshot } from "../../tasks/storage/snapshot.ts";
import type { ExportFolder } from "./export-folder.ts";
import { pathInRow, rowsOfIndex } from "./format.ts";
import { INDEX_FILE, STATE_FOLDERS } from "./layout.ts";

/** A task that has a file, and a row in the index. */
export interface Listed {
  readonly id: string;
  readonly row: string;
  readonly hash: string;
  /** Of the file, as it was written. */
  readonly stamp: string;
}

export interface LastExport {
  /** Those that are right as they are, in the index's order. */
  readonly kept: readonly Listed[];
  /** The ids of all other tasks, and of some that are gone. */
  readonly due: ReadonlySet<string>;
  /** The paths that those had. Undefined if the folder may hold other files that are out of date. */
  readonly vacated: readonly string[] | undefined;
}

/** `ids`, `hashes` and `stamps` have a word for each row of the index. */
type Saved = Readonly<Record<"revision" | "index" | "folders" | "ids" | "hashes" | "stamps", string>>;

const CACHE = "export.json";

/**
 * Of more files, the others are looked at only if one has been added, removed or replaced. An edit in place is then
 * found when its task changes, which is still before anything is written.
 */
const MOST_ALWAYS_CHECKED = 2000;

export function stampOfFile({ dir }: ExportFolder, path: string): string {
  const stat = fs.statSync(dir + sep + path, { throwIfNoEntry: false });
  return stat ? `${stat.size}:${Math.floor(stat.ctimeMs)}` : "-";
}

function stampOfFolders({ dir }: ExportFolder): string {
  return STATE_FOLDERS.map((state) => fs.statSync(join(dir, state), { throwIfNoEntry: false })?.ctimeMs).join();
}

function keyOf({ dir }: ExportFolder): string {
  return JSON.stringify([dir, new Date().getTimezoneOffset()]);
}

/** Undefined if every file must be made. */
export function readLastExport(backlog: Snapshot, folder: ExportFolder): LastExport | undefined {
  const saved = readCache<Saved>(backlog.store, CACHE, keyOf(folder));
  const changed = saved && backlog.derivedSince(saved.revision);
  const index = changed && folder.read(INDEX_FILE);
  if (!saved || !index || index.hash !== saved.index) return undefined;
  // A decision is a note, which changes without its task.
  const due = new Set([...changed, ...backlog.table.labelled(label("decided")).map(({ id }) => id)]);
  const [ids, hashes, stamps] = [saved.ids.split(" "), saved.hashes.split(" "), saved.stamps.split(" ")];
  const checksAll = ids.length <= MOST_ALWAYS_CHECKED || saved.folders !== stampOfFolders(folder);
  const [kept, vacated]: [Listed[], string[]] = [[], []];
  rowsOfIndex(index.text).forEach((row, at) => {
    const one = { id: ids[at] ?? "", row, hash: hashes[at] ?? "", stamp: stamps[at] ?? "" };
    if (checksAll && one.stamp !== stampOfFile(folder, pathInRow(row))) due.add(one.id);
    if (due.has(one.id)) vacated.push(pathInRow(row));
    else kept.push(one);
  });
  return { kept, due, vacated: checksAll ? undefined : vacated };
}

/** `index` is the hash of the index that lists `all`. */
export function saveLastExport(backlog: Snapshot, folder: ExportFolder, all: readonly Listed[], index: string): void {
  const saved: Saved = {
    revision: backlog.revision(),
    index,
    folders: stampOfFolders(folder),
    ids: all.map(({ id }) => id).join(" "),
    hashes: all.map(({ hash }) => hash).join(" "),
    stamps: all.map(({ stamp }) => stamp).join(" "),
  };
  writeCache(backlog.store, CACHE, keyOf(folder), saved);
}
