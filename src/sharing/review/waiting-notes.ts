// The private notes and upkeep records that wait for a person's word.
import { keysAwaitingReview } from "../../index/queries/awaiting-review.ts";
import { notesByKey } from "../../index/queries/notes.ts";
import type { Reader } from "../../notes/read/reader.ts";
import { type NoteWithState, withState } from "../../notes/read/state.ts";
import { isReady, unpublishedUpkeep } from "../../notes/upkeep/unpublished.ts";
import { ofThisBranch } from "./this-branch.ts";

/** Oldest first. One that its writer has corrected, retired, kept private or purged waits for nothing. */
export function notesAwaitingReview(reader: Reader): NoteWithState[] {
  const notes = withState(reader, notesByKey(reader.index, keysAwaitingReview(reader.index, "notes")));
  return notes.filter(({ supersededBy }) => supersededBy.length === 0);
}

/** Oldest first. */
export function upkeepAwaitingReview(reader: Reader): NoteWithState[] {
  return withState(reader, unpublishedUpkeep(reader).reverse());
}

/** Ids. */
export function readyOnThisBranch(reader: Reader): string[] {
  const waiting = [...notesAwaitingReview(reader), ...upkeepAwaitingReview(reader)];
  return waiting
    .filter(isReady)
    .filter(ofThisBranch(reader))
    .map(({ note }) => note.id);
}
