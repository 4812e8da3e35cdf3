// Which notes and upkeep records wait to be published, and which of them go together.

import { commitsTouching } from "../../index/history/changed-paths.ts";
import { keysAwaitingReview } from "../../index/queries/awaiting-review.ts";
import { type IndexedNote, notesByIdPrefix, notesByKey } from "../../index/queries/notes.ts";
import { isCommitMessage } from "../../index/refresh/choose-copy.ts";
import { LogbookError } from "../../platform/errors.ts";
import { unique } from "../../platform/lists.ts";
import { shortId, timeOfId } from "../../store/formats/ids.ts";
import type { Note } from "../../store/formats/note.ts";
import { idsOnShelf, readFromShelf } from "../../store/private-log.ts";
import { holds, type OwnState } from "../../store/refs/own-state.ts";
import type { Store } from "../../store/store.ts";
import { correctionsOf } from "../corrections.ts";
import type { Reader } from "../read/reader.ts";

/**
 * This clone's records on what the team has, recent first: shared notes, and the default branch's commit messages
 * and decision records. Those on a private note leave with it.
 */
export function unpublishedUpkeep(reader: Reader): IndexedNote[] {
  const { index } = reader;
  const isAccepted = ({ anchor }: Note): boolean =>
    reader.checkout.accepted.has(reader.checkout.graph.find(anchor.sha)?.seq ?? 0);
  const teamHas = (held: IndexedNote): boolean =>
    held.record
      ? commitsTouching(index, held.record.path).some(({ seq }) => reader.checkout.accepted.has(seq))
      : held.scope === "shared" || (isCommitMessage(held) && isAccepted(held.note));
  const isShared = ({ upkeep }: Note): boolean => notesByIdPrefix(index, upkeep?.note ?? "", 100).some(teamHas);
  return notesByKey(index, keysAwaitingReview(index, "upkeep").reverse()).filter(({ note }) => isShared(note));
}

/** The ids of every written note and upkeep record that can go, oldest first. One corrected or retired unseen stays. */
export function readyToPublish(reader: Reader): string[] {
  const waiting = notesByKey(reader.index, keysAwaitingReview(reader.index, "notes"));
  const setAside = correctionsOf(reader, waiting);
  const notes = waiting.filter((held) => isReady(held) && !setAside.has(held.note.id));
  return [...notes, ...unpublishedUpkeep(reader)].map(({ note }) => note.id).sort();
}

export function isReady({ note, pending }: IndexedNote): boolean {
  return !pending && !awaitsItsLines(note);
}

/** A published note never changes, so a change that went out before there was a line of it could never be placed. */
export function awaitsItsLines({ kind, anchor, waiting }: Note): boolean {
  return kind === "change" && anchor.uncommitted && waiting !== undefined;
}

/** The ids of the private records on these notes. It needs no index. */
export function privateUpkeepOn(store: Store, state: OwnState, ids: readonly string[]): string[] {
  // A record is younger than its note.
  const since = Math.min(...ids.map(timeOfId));
  return idsOnShelf(store, "private").filter((id) => {
    const record = timeOfId(id) >= since && !holds(state, "entries", id) && readFromShelf(store, "private", id);
    return typeof record === "object" && ids.includes(record.upkeep?.note ?? "");
  });
}

/** A note must not reach the team as it was before its writer moved or retired it, nor a record without its note. */
export function withTheirUpkeep(store: Store, state: OwnState, ids: readonly string[]): string[] {
  for (const id of ids) {
    const record = holds(state, "entries", id) ? undefined : readFromShelf(store, "private", id);
    const kept = typeof record === "object" ? record.upkeep?.note : undefined;
    if (!kept || ids.includes(kept) || holds(state, "entries", kept)) continue;
    const note = readFromShelf(store, "private", kept);
    // Every clone reads a commit's message for itself, so a copy of one need not go along.
    if (!note || (typeof note === "object" && note.provenance === "inferred")) continue;
    throw new LogbookError("private-note", `${shortId(id)} is a record about ${shortId(kept)}, which is private.`, {
      hint: `\`logbook publish ${shortId(kept)}\` publishes both.`,
    });
  }
  return unique([...ids, ...privateUpkeepOn(store, state, ids)]);
}
