// Brings an exported folder up to date. It replaces or removes only files that it wrote and nobody has edited.
import fs from "node:fs";
import { join, relative, sep } from "node:path";
import { LogbookError } from "../../platform/errors.ts";
import { ifPresent, readText, writeAtomically } from "../../platform/files.ts";
import { sha256 } from "../../platform/hash.ts";
import { nonEmptyLines, plural } from "../../platform/text.ts";
import { label } from "../../tasks/model/labels.ts";
import type { Task } from "../../tasks/model/task.ts";
import type { TaskReader } from "../../tasks/storage/backlog.ts";
import { readCache, writeCache } from "../../tasks/storage/cache.ts";
import { type Filed, fileOf, listFiles, taskFiles } from "./format.ts";
import { backlogFiles } from "./read.ts";

export interface ExportedTasks {
  readonly dir: string;
  readonly tasks: number;
  /** How many files. */
  readonly written: number;
  readonly removed: number;
}

/** The hashes of what was written. */
const RECEIPT = ".exported";

const CACHE = "export.json";

/** A task's file is made again unless its `revision` and the file are both as they were at the last export. */
export async function writeBacklog(
  backlog: TaskReader,
  rows: readonly { readonly task: Task; readonly revision?: string }[],
  folder: string,
): Promise<ExportedTasks> {
  if (fs.statSync(folder, { throwIfNoEntry: false })?.isDirectory() === false)
    throw new LogbookError("not-a-folder", `${folder} is not a folder.`, { hint: "Give --dir a folder." });
  const key = JSON.stringify([folder, new Date().getTimezoneOffset()]);
  const known = new Map(readCache<[string, string][]>(backlog.store, CACHE, key));
  // A decision is a note, which changes without its task.
  const decided = new Set(backlog.table.labelled(label("decided")).map(({ id }) => id));
  const stampOf = ({ task, path }: Filed, revision?: string): string => {
    const stat = revision && !decided.has(task.id) && fs.statSync(folder + sep + path, { throwIfNoEntry: false });
    return stat ? `${task.id} ${revision} ${stat.size} ${Math.floor(stat.ctimeMs)}` : "";
  };
  const all = rows.map(({ task, revision }) => {
    const filed = fileOf(task, backlog.statuses);
    const stamp = stampOf(filed, revision);
    return { filed, revision, stamp, hash: known.get(stamp) };
  });
  const due = all.filter(({ hash }) => !hash);
  const texts = new Map([
    ...(await taskFiles(
      backlog,
      due.map(({ filed }) => filed.task),
    )),
    ...listFiles(
      backlog,
      all.map(({ filed }) => filed),
    ),
  ]);
  for (const one of due) one.hash = hashOf(texts.get(one.filed.path) ?? "");
  const written = writeFiles(folder, texts, new Map(all.map(({ filed, hash = "" }) => [filed.path, hash])));
  for (const one of due) one.stamp = stampOf(one.filed, one.revision);
  const stamped = all.filter(({ stamp }) => stamp !== "").map(({ stamp, hash }) => [stamp, hash]);
  if (stamped.length > 0) writeCache(backlog.store, CACHE, key, stamped);
  return { dir: folder, tasks: rows.length, ...written };
}

/** Both are by name. `hashes` also has the files that are right as they are. */
function writeFiles(
  folder: string,
  texts: ReadonlyMap<string, string>,
  hashes: Map<string, string>,
): Pick<ExportedTasks, "written" | "removed"> {
  const receipt = join(folder, RECEIPT);
  const ours = new Set(nonEmptyLines(readText(receipt) ?? ""));
  const hashOnDisk = (path: string): string | undefined => ifPresent(() => hashOf(fs.readFileSync(path, "utf8")));
  const changed = [...texts].flatMap(([name, text]) => {
    const [path, hash] = [join(folder, name), hashes.get(name) ?? hashOf(text)];
    const found = hashOnDisk(path);
    hashes.set(name, hash);
    return found === hash ? [] : [{ path, text, hash, isForeign: found !== undefined && !ours.has(found) }];
  });
  const foreign = changed.filter(({ isForeign }) => isForeign);
  if (foreign.length > 0) {
    throw new LogbookError(
      "would-overwrite",
      `${plural(foreign.length, "file")} in ${folder} would lose text that was not exported.`,
      {
        hint: "Nothing was written. Remove what you do not need, or give another --dir.",
        candidates: foreign.slice(0, 20).map(({ path }) => relative(folder, path)),
      },
    );
  }
  const stale = backlogFiles(folder, (name) => !hashes.has(name) && !hashes.has(name.normalize("NFC"))).filter((path) =>
    ours.has(hashOnDisk(path) ?? ""),
  );
  // A run that is killed leaves old and new files, and the next must know both.
  if (changed.length > 0) writeAtomically(receipt, `${[...ours, ...changed.map(({ hash }) => hash)].join("\n")}\n`);
  for (const { path, text } of changed) writeAtomically(path, text);
  for (const path of stale) fs.rmSync(path);
  writeAtomically(receipt, `${[...hashes.values()].sort().join("\n")}\n`);
  return { written: changed.length, removed: stale.length };
}

/** Git may have changed the line ends. */
function hashOf(text: string): string {
  return sha256(text.replaceAll("\r\n", "\n")).slice(0, 16);
}
