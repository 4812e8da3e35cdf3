// Makes the changes of a plan, and keeps the record of their originals true.
import fs from "node:fs";
import { dirname, sep } from "node:path";
import { errorCode, LogbookError } from "../../platform/errors.ts";
import { ifPresent, removeLeftovers, renameOver, temporaryBeside, writeAtomically } from "../../platform/files.ts";
import type { Store } from "../../store/store.ts";
import { bytesOnDisk, differs, type FileChange, isSame } from "./file-changes.ts";
import {
  type Entry,
  hashOf,
  type Originals,
  originalOf,
  otherClones,
  readOriginals,
  saveOriginals,
} from "./originals.ts";

export function applyChanges(store: Store, files: readonly FileChange[]): void {
  const changes = files.filter(differs);
  const edited = changes.find(({ path, before }) => !isSame(before, bytesOnDisk(path)));
  if (edited) {
    throw new LogbookError("changed-meanwhile", `${edited.path} changed after the difference was worked out.`, {
      hint: "Nothing was written. Run the command again.",
    });
  }
  for (const folder of new Set(changes.map(({ path }) => dirname(path)))) removeLeftovers(folder);
  const allOriginals = readOriginals(store);
  const originalsOf = ({ level }: FileChange): Originals => allOriginals[level === "user" ? "user" : "clone"];
  // Originals are saved before any file changes, and forgotten only after, so a kill in between loses none.
  for (const file of files.filter(({ isReleased }) => !isReleased)) enter(originalsOf(file), file, store);
  Object.values(allOriginals).forEach(saveOriginals);
  changes.forEach(write);
  for (const file of files.filter(({ isReleased }) => isReleased)) release(originalsOf(file), file, store);
  const deleted = changes.flatMap(({ path, after }) => (after ? [] : path));
  for (const originals of Object.values(allOriginals)) {
    removeEmptyFolders(originals, deleted);
    saveOriginals(originals);
    if (originals.files.size === 0) removeEmptyFolders(originals, [originals.path]);
  }
}

function enter(originals: Originals, file: FileChange, store: Store): void {
  const { path, before, after, level, isScript } = file;
  const known = originals.files.get(path);
  if (!known && !differs(file) && level !== "user") return;
  const fresh: Entry = { original: before?.toString("base64") ?? null, written: hashOf(before), isScript };
  const entry = known && (before || known.written === "") && !isSame(before, originalOf(known)) ? known : fresh;
  originals.files.set(path, {
    ...entry,
    // Once the user has changed the file, the old hash stays, so that the original is never put over their change.
    written: entry.written === hashOf(before) ? hashOf(after) : entry.written,
    isTeams: level === "team" || undefined,
    clones: level === "user" ? [...otherClones(known, store), store.dir] : undefined,
  });
  for (const start of [path, originals.path]) {
    for (let folder = dirname(start); !fs.existsSync(folder); folder = dirname(folder)) originals.folders.add(folder);
  }
}

function release(originals: Originals, { path }: FileChange, store: Store): void {
  const entry = originals.files.get(path);
  const clones = otherClones(entry, store);
  if (entry && clones.length > 0) originals.files.set(path, { ...entry, clones });
  else originals.files.delete(path);
}

function write({ path, after, isScript, setAsideAs, backFrom }: FileChange): void {
  const mode = isScript ? 0o777 : 0o666;
  if (backFrom) renameOver(backFrom, path);
  else if (!after) fs.rmSync(path, { force: true });
  else if (!setAsideAs) writeAtomically(path, after, mode);
  else {
    // Copied and then replaced, so that there is no moment at which git finds no hook.
    const [copy, ready] = [temporaryBeside(path), temporaryBeside(path)];
    writeAtomically(ready, after, mode);
    fs.cpSync(path, copy, { verbatimSymlinks: true, preserveTimestamps: true });
    renameOver(copy, setAsideAs);
    renameOver(ready, path);
  }
}

/** Those of ours that held one of `deleted`. One that is gone is forgotten. */
function removeEmptyFolders({ folders }: Originals, deleted: readonly string[]): void {
  for (const folder of [...folders].sort().reverse()) {
    if (fs.existsSync(folder) && !deleted.some((path) => path.startsWith(folder + sep))) continue;
    try {
      ifPresent(() => fs.rmdirSync(folder));
      folders.delete(folder);
    } catch (error) {
      if (!["ENOTEMPTY", "EEXIST"].includes(errorCode(error) ?? "")) throw error;
    }
  }
}
