// Which upkeep records count for a note, and what they make of it.
import type { IndexedNote } from "../../index/queries/notes.ts";
import type { HeldNote } from "../../index/refresh/choose-copy.ts";
import { compareText } from "../../platform/text.ts";
import type { Note, UpkeepAction } from "../../store/formats/note.ts";
import { recordsNaming, type Whose } from "../corrections.ts";
import type { Reader } from "../read/reader.ts";

/** Each is judged against the work tree, since each may be of another branch. */
const MOST_CONFIRMATIONS = 3;

export function inOrder({ note: a }: HeldNote, { note: b }: HeldNote): number {
  return (a.upkeep?.tick ?? 0) - (b.upkeep?.tick ?? 0) || compareText(a.id, b.id);
}

/** Oldest first. Only the records of writers whom the reader trusts count. */
export function upkeepOf<Held extends HeldNote>(
  reader: Reader,
  notes: readonly Held[],
  whose: Whose = {},
): Map<Held, IndexedNote[]> {
  return new Map(
    [...recordsNaming(reader, notes, "upkeep", whose)].map(([held, records]) => [
      held,
      records.filter(({ note }) => ["", held.user].includes(note.upkeep?.user ?? "")).sort(inOrder),
    ]),
  );
}

export function lastOf<Held extends HeldNote>(records: readonly Held[], action: UpkeepAction): Held | undefined {
  return records.findLast(({ note }) => note.upkeep?.action === action);
}

/** The confirmations since the note was last moved, newest first. */
export function confirmationsIn<Held extends HeldNote>(records: readonly Held[]): Held[] {
  return records
    .slice(records.findLastIndex(({ note }) => note.upkeep?.action === "move") + 1)
    .filter(({ note }) => note.upkeep?.action === "confirm")
    .slice(-MOST_CONFIRMATIONS)
    .reverse();
}

/** The note keeps its commit, and is about the code that the record names. */
export function movedBy(note: Note, { anchor: { paths, globs, names, lines } }: Note): Note {
  return { ...note, anchor: { ...note.anchor, paths, globs, names, lines } };
}
