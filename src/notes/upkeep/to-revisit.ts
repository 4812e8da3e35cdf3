// The notes that a person should look at again: their code has changed, or their change was never found.

import { join } from "node:path";
import { isStale } from "../../anchors/freshness-levels.ts";
import { placeNotes } from "../../anchors/placement/placement.ts";
import { filterNotes, type NoteFilter } from "../../index/queries/notes.ts";
import { DAY } from "../../platform/clock.ts";
import { createOnce, ifWritable } from "../../platform/files.ts";
import { plural } from "../../platform/text.ts";
import { shortId } from "../../store/formats/ids.ts";
import { isTrusted } from "../../trust/trust.ts";
import type { Reader } from "../read/reader.ts";
import { type NoteWithState, withState } from "../read/state.ts";

/** Uncommitted work that has not landed after this long probably never will. */
const LONGEST_WAIT = 14 * DAY;

/** What `status` and a session's start look at. */
const MOST_RECENT = 300;

/** The written notes that are stale or unplaced, and that nobody has corrected or retired. Recent first. */
export function notesToRevisit(reader: Reader, filter: NoteFilter): NoteWithState[] {
  const written = withState(reader, filterNotes(reader.index, { ...filter, inferred: false }));
  return written.filter((held) => needsRevisit(reader, held));
}

export function needsRevisit(reader: Reader, held: NoteWithState): boolean {
  return held.supersededBy.length === 0 && (isStale(held.condition.freshness) || isUnplaced(reader, held));
}

/** Those of the user's other clones too, since the clone that wrote one may be gone. */
export function isUsersToRevisit(reader: Reader, held: NoteWithState): boolean {
  const isWritten = held.note.provenance !== "inferred" && !held.note.upkeep;
  return held.user === reader.store.config.user && isWritten && isTrusted(held.trust) && needsRevisit(reader, held);
}

/** The most recent changes that reach no agent, because their commit cannot be found. */
export function unplacedNotes(reader: Reader, filter: NoteFilter): NoteWithState[] {
  const changes = filterNotes(reader.index, { ...filter, kind: "change", inferred: false }, MOST_RECENT);
  const placements = placeNotes(reader, changes);
  const open = changes.filter(({ key }) => ["orphaned", "pending"].includes(placements.get(key)?.state ?? ""));
  return withState(reader, open).filter((held) => held.supersededBy.length === 0 && isUnplaced(reader, held));
}

function isUnplaced({ checkout }: Reader, { note, own, branch, placement, condition }: NoteWithState): boolean {
  if (note.kind !== "change") return false;
  if (placement.state !== "pending") return placement.state === "orphaned";
  // On the branch that it was written on, its lines should be in the work tree until they are committed.
  const isExpected = own && branch === checkout.branch && note.anchor.watch.length > 0 && !note.waiting;
  return isExpected ? condition.freshness === "unknown" : Date.now() - note.created > LONGEST_WAIT;
}

/** A line for the writer about their notes that have become unplaced since they were last told. */
export function tellOfUnplaced(reader: Reader): string | undefined {
  const { dir } = reader.store;
  const isNews = ({ note }: NoteWithState): boolean =>
    ifWritable(() => createOnce(join(dir, "told", `unplaced-${note.id}`))) === true;
  const ids = unplacedNotes(reader, { own: true })
    .filter(isNews)
    .map(({ note }) => shortId(note.id));
  if (ids.length === 0) return undefined;
  return (
    `No commit was found for ${plural(ids.length, "note")} of yours (${ids.slice(0, 5).join(", ")}), so no agent gets ${ids.length > 1 ? "them" : "it"}. ` +
    `If the change has landed, run \`logbook confirm ${ids[0]}\`; if it was dropped, \`logbook retire ${ids[0]} --why\`.`
  );
}
