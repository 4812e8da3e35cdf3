import { isStale } from "../anchors/freshness.ts";
import type { Reader } from "../notes/reader.ts";
import { type StandingNote, withStanding } from "../notes/standing.ts";
import { filterNotes, type NoteFilter } from "../store/index/note-queries.ts";

/** The written notes whose code has changed or gone, and that nobody has corrected. Recent first. */
export function staleNotes(reader: Reader, filter: NoteFilter): StandingNote[] {
  const notes = withStanding(reader, filterNotes(reader.index, { ...filter, inferred: false }));
  return notes.filter(({ condition, supersededBy }) => isStale(condition.freshness) && supersededBy.length === 0);
}
