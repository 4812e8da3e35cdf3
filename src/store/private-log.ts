// The private log: one file for each note, outside git's objects. A note stays here after it is published.

import fs from "node:fs";
import { join } from "node:path";
import { LogbookError } from "../platform/errors.ts";
import { createOnce, ifPresent, ifWritable, listFolder, readText, writeAtomically } from "../platform/files.ts";
import { canonicalJson, isObject, parseJsonOrUndefined } from "../platform/json.ts";
import { withLock } from "../platform/lock.ts";
import { fileNameOf, idOfFileName } from "./formats/ids.ts";
import type { Note } from "./formats/note.ts";
import { decodeNote, storedForm } from "./formats/note-format.ts";
import { describeProblem, type Problem } from "./formats/problems.ts";
import { LIMITS } from "./limits.ts";
import { addReminder, dropReminders } from "./reminders.ts";
import type { Store } from "./store.ts";

/** `pending` holds the notes that wait for the next commit. */
export const SHELVES = ["private", "pending"] as const;
export type Shelf = (typeof SHELVES)[number];

export interface PrivateNote {
  readonly shelf: Shelf;
  readonly note: Note;
}

export function shelfPath(store: Store, shelf: Shelf): string {
  return join(store.dir, shelf);
}

function notePath(store: Store, shelf: Shelf, id: string): string {
  return join(shelfPath(store, shelf), fileNameOf(id));
}

export function idsOnShelf(store: Store, shelf: Shelf): string[] {
  return listFolder(shelfPath(store, shelf)).flatMap((name) => idOfFileName(name) ?? []);
}

/** A note in `private` that waits for a commit has an empty file here, so that no command has to read them all. */
function waitingMarker(store: Store, id = ""): string {
  return join(store.dir, "waiting", id);
}

export function waitingNotes(store: Store): { shelf: Shelf; id: string }[] {
  return [
    ...idsOnShelf(store, "pending").map((id) => ({ shelf: "pending" as const, id })),
    ...listFolder(waitingMarker(store)).map((id) => ({ shelf: "private" as const, id })),
  ];
}

export function stopWaiting(store: Store, id: string): void {
  fs.rmSync(waitingMarker(store, id), { force: true });
}

export function readFromShelf(store: Store, shelf: Shelf, id: string): Note | Problem | undefined {
  const path = notePath(store, shelf, id);
  try {
    if ((fs.statSync(path, { throwIfNoEntry: false })?.size ?? 0) > LIMITS.inputBytes) return "too-large";
    const bytes = ifPresent(() => fs.readFileSync(path));
    return bytes && decodeNote(bytes, id);
  } catch {
    return "unreadable";
  }
}

export function readPrivateNote(store: Store, id: string): PrivateNote | undefined {
  for (const shelf of SHELVES) {
    const note = readFromShelf(store, shelf, id);
    if (typeof note === "object") return { shelf, note };
    if (note !== undefined) {
      throw new LogbookError("damaged-note", `${notePath(store, shelf, id)} ${describeProblem(note)}.`, {
        hint: `Mend the file by hand, or remove it with \`logbook delete ${id}\`.`,
        remedy: { operation: "notes.delete", arguments: { id }, advice: "Mend the file by hand." },
      });
    }
  }
  return undefined;
}

/** Creates or replaces a note. Keys that another tool or a later version put in its file stay. */
export function savePrivateNote(store: Store, { shelf, note }: PrivateNote): void {
  const [earlier] = SHELVES.map((other) =>
    parseJsonOrUndefined(readText(notePath(store, other, note.id)) ?? ""),
  ).filter(isObject);
  const stored = { ...earlier, ...storedForm(note, { redacted: false }) };
  if (shelf === "private" && note.waiting) createOnce(waitingMarker(store, note.id));
  writeAtomically(notePath(store, shelf, note.id), canonicalJson(stored), 0o600);
  if (!note.waiting) stopWaiting(store, note.id);
  if (!earlier && note.provenance !== "inferred") {
    dropReminders(store, note.supersedes);
    // The note is saved by now, and must not be reported as lost.
    if (!note.upkeep) ifWritable(() => addReminder(store, note));
  }
  if (shelf === "private") fs.rmSync(notePath(store, "pending", note.id), { force: true });
}

/** Reads, changes and saves under a lock, so that two changes to one note both count. */
export function updatePrivateNote(
  store: Store,
  id: string,
  change: (current: PrivateNote) => PrivateNote | undefined,
): PrivateNote | undefined {
  return withLock(join(store.dir, "private.lock"), () => {
    const current = readPrivateNote(store, id);
    const next = current && change(current);
    if (next) savePrivateNote(store, next);
    return next;
  });
}

export function renamePrivateNote(store: Store, from: string, to: string): void {
  updatePrivateNote(store, from, ({ shelf, note }) => ({
    shelf,
    note: { ...note, id: to, formerIds: [...(note.formerIds ?? []), from] },
  }));
  removePrivateNote(store, from);
}

export function removePrivateNote(store: Store, id: string): void {
  withLock(join(store.dir, "private.lock"), () => {
    for (const shelf of SHELVES) fs.rmSync(notePath(store, shelf, id), { force: true });
    stopWaiting(store, id);
    dropReminders(store, [id]);
  });
}
