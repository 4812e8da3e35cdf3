// Everything that is derived about a note when it is read.
import { assessNotes, type Condition } from "../anchors/freshness.ts";
import { type Placement, placeNotes, unplaced } from "../anchors/placement.ts";
import { groupBy } from "../platform/lists.ts";
import { label } from "../store/index/labels.ts";
import { filterNotes, type IndexedNote, usersSharingIds } from "../store/index/note-queries.ts";
import type { TrustLevel } from "../trust/trust.ts";
import type { Reader } from "./reader.ts";

export interface Standing {
  readonly placement: Placement;
  readonly condition: Condition;
  readonly trust: TrustLevel;
  /** Other users with a note under the same id. */
  readonly otherUsers: readonly string[];
  readonly supersededBy: readonly string[];
}

export type StandingNote = IndexedNote & Standing;

export function conditionsOf(reader: Reader, notes: readonly IndexedNote[]): Map<number, Condition> {
  return assessNotes(reader, notes, placeNotes(reader, notes));
}

export function unknownCondition(paths: readonly string[]): Condition {
  return { freshness: "unknown", paths, lines: [], partlyNoted: [] };
}

export function withStanding<Held extends IndexedNote>(reader: Reader, notes: readonly Held[]): (Held & Standing)[] {
  const ids = notes.map(({ note }) => note.id);
  const placements = placeNotes(reader, notes);
  const conditions = assessNotes(reader, notes, placements);
  const sharing = usersSharingIds(reader.index, ids);
  const corrections = correctionsOf(reader, ids);
  return notes.map((held) => ({
    ...held,
    placement: placements.get(held.key) ?? unplaced("unknown"),
    condition: conditions.get(held.key) ?? unknownCondition(held.note.anchor.paths),
    trust: reader.trust.levelOf(held),
    otherUsers: sharing.get(held.note.id)?.filter((user) => user !== held.user) ?? [],
    supersededBy: corrections.get(held.note.id)?.map(({ by }) => by) ?? [],
  }));
}

/** Only a writer whom the reader trusts can set a note aside. */
export function correctionsOf({ index, trust }: Reader, ids: readonly string[]): Map<string, { by: string }[]> {
  const labels = ids.map((id) => label("supersedes", id));
  const pairs = filterNotes(index, { labels, audience: trust.audience }).flatMap(({ note }) =>
    note.supersedes.filter((old) => old !== note.id).map((old) => ({ old, by: note.id })),
  );
  return groupBy(pairs, ({ old }) => old);
}
