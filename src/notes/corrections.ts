// Which notes correct which. A correction holds for a note under every id that it has been published with.

import { label } from "../index/labels.ts";
import { filterNotes, type IndexedNote, labelValuesStarting, notesByIdPrefix } from "../index/queries/notes.ts";
import type { HeldNote } from "../index/refresh/choose-copy.ts";
import { groupBy, unique } from "../platform/lists.ts";
import { reissuedId, timePartOf } from "../store/formats/ids.ts";
import { isStandIn, type Note } from "../store/formats/note.ts";
import type { Reader } from "./read/reader.ts";

const MOST_REISSUES = 8;

/** By the id of the note that is corrected. Only a writer whom the reader trusts can set a note aside. */
export function correctionsOf(reader: Reader, notes: readonly HeldNote[], whose: Whose = {}): Map<string, string[]> {
  const naming = recordsNaming(reader, notes, "supersedes", whose);
  const dropped = retiredUnseen(reader, [...naming.values()].flat());
  return new Map(
    [...naming].flatMap(([held, records]) => {
      // The earlier words of a private note are retired with its last ones.
      const isDraft = held.scope === "private" && held.note.provenance !== "inferred";
      const all = records.filter((record) => isDraft || !dropped.includes(record));
      const written = all.filter(({ note }) => !isStandIn(note));
      const ids = unique((written.length > 0 ? written : all).map(({ note }) => note.id));
      return ids.length > 0 ? [[held.note.id, ids]] : [];
    }),
  );
}

/** A correction that was retired while private never leaves, so what it corrected stands here as it does for the team. */
function retiredUnseen(
  reader: Reader,
  corrections: readonly IndexedNote[],
  seen: readonly number[] = [],
): IndexedNote[] {
  const unseen = corrections.filter(
    ({ key, scope, note }) => scope === "private" && !note.upkeep && !seen.includes(key),
  );
  const naming = unseen.length > 0 ? [...recordsNaming(reader, unseen, "supersedes", {})] : [];
  return naming.flatMap(([held, records]) => {
    const later = records.filter(({ note }) => !note.upkeep);
    const isRetired = later.length < records.length;
    return isRetired || retiredUnseen(reader, later, [...seen, held.key]).length === later.length ? [held] : [];
  });
}

export interface Whose {
  /** Go by what a teammate would have. */
  readonly sharedOnly?: boolean;
}

/** For those of `notes` that have any, the records of trusted writers that name them under this label. */
export function recordsNaming<Held extends HeldNote>(
  reader: Reader,
  notes: readonly Held[],
  kind: "supersedes" | "upkeep",
  { sharedOnly }: Whose,
): Map<Held, IndexedNote[]> {
  const { index, trust } = reader;
  // A new id keeps the time of the old one.
  const named = labelValuesStarting(index, kind, unique(notes.map(({ note }) => timePartOf(note.id))));
  if (named.length === 0) return new Map();
  const idsIn = ({ supersedes, upkeep }: Note): readonly string[] =>
    kind === "supersedes" ? supersedes : [upkeep?.note ?? ""];
  const labels = named.map((id) => label(kind, id));
  const pairs = filterNotes(index, { labels, audience: trust.audience, standIns: true, derived: true })
    .filter(({ scope }) => !sharedOnly || scope === "shared")
    .flatMap((by) => idsIn(by.note).map((old) => ({ old, by })));
  const byTime = groupBy(pairs, ({ old }) => timePartOf(old));
  return new Map(
    notes.flatMap((held) => {
      const records = (byTime.get(timePartOf(held.note.id)) ?? [])
        .filter(({ old, by }) => by.note.id !== held.note.id && isIdOf(reader, held, old))
        .map(({ by }) => by);
      return records.length > 0 ? [[held, records]] : [];
    }),
  );
}

function isIdOf({ index }: Reader, { note, user, device }: HeldNote, id: string): boolean {
  const ids = [note.id, ...(note.formerIds ?? [])];
  if (ids.includes(id)) return true;
  // A note that does not list its former ids has one that follows from them.
  for (let [next, count] = [id, 0]; count < MOST_REISSUES; count++) {
    next = reissuedId(device, next);
    if (ids.includes(next)) return true;
  }
  // Another copy of the clone may have published it again.
  return notesByIdPrefix(index, id, 100).some(
    (other) => other.user === user && other.note.formerIds?.some((former) => ids.includes(former)),
  );
}
