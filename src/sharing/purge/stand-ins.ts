// A stand-in is a note with no words, which keeps another superseded where no correction names it any more.
// It is an ordinary entry, so that every release honours it.
import { readBlobs } from "../../git/objects/read-objects.ts";
import type { Repository } from "../../git/repository.ts";
import { correctionsOf } from "../../notes/corrections.ts";
import { findNote } from "../../notes/read/find-notes.ts";
import { ifIndexWorks } from "../../notes/read/reader.ts";
import { sha256 } from "../../platform/hash.ts";
import { readAudit } from "../../store/audit-log.ts";
import { fileNameOf, recordIdOf, shortId, timeOfId } from "../../store/formats/ids.ts";
import { EMPTY_ANCHOR, isStandIn, type Note, STAND_IN } from "../../store/formats/note.ts";
import { decodeNote, storedForm } from "../../store/formats/note-format.ts";
import { LIMITS } from "../../store/limits.ts";
import type { OwnState } from "../../store/refs/own-state.ts";
import type { Store } from "../../store/store.ts";
import { type RedactedRecord, redactRecord } from "../publish/redact.ts";
import { believedAmong, refsOfUser } from "./own-devices.ts";

export interface StandIn extends RedactedRecord {
  readonly id: string;
  readonly supersedes: readonly string[];
}

/** Its id is derived, so that every clone that purges one correction makes the same. */
async function standIn(cause: string, supersedes: readonly string[]): Promise<StandIn> {
  const id = recordIdOf(timeOfId(cause), sha256(`${STAND_IN} ${cause} ${supersedes}`));
  const note: Note = {
    ...{ id, kind: "finding", provenance: "inferred", capturedVia: STAND_IN, created: timeOfId(id), display: "" },
    topic: `Stands in for a correction of ${supersedes.slice(0, 10).map(shortId).join(", ")}`,
    ...{ supersedes, body: {}, anchor: EMPTY_ANCHOR },
  };
  const stored = storedForm(note, { redacted: true });
  return { id, supersedes, ...(await redactRecord(stored, new Set(Object.keys(stored)), [])) };
}

/** For those of `ids` that are corrections. One that never left this clone has corrected nothing for anyone. */
export async function standInsForPurge(store: Store, state: OwnState, ids: readonly string[]): Promise<StandIn[]> {
  const correctionsIn = (tip: string, some: readonly string[]): Note[] => {
    const nameOf = (id: string): string => `${tip}:entries/${fileNameOf(id)}`;
    const blobs = readBlobs(store.repo, some.map(nameOf), LIMITS.fetchedRecordBytes);
    return (
      some
        .map((id) => decodeNote(blobs.get(nameOf(id)) ?? Buffer.alloc(0), id))
        .flatMap((note) => (typeof note === "object" && !isStandIn(note) ? [note] : []))
        // A copy that was vouched for replaces its original, and does not correct it.
        .map((note) => ({ ...note, supersedes: note.supersedes.filter((id) => id !== note.vouchedFor?.id) }))
        .filter(({ supersedes }) => supersedes.length > 0)
    );
  };
  const audit = readAudit(store);
  const lastPush = audit.findLastIndex(({ action }, at) => action === "push" && audit[at + 1]?.action !== "unsent");
  const pushed = new Set(audit.flatMap(({ action, id }, at) => (action === "publish" && at < lastPush ? [id] : [])));
  const fetched = refsOfUser(store).map((ref) => ({ ...ref, notes: correctionsIn(ref.oid, ids) }));
  const corrections = [
    ...believedAmong(
      store,
      fetched.filter(({ notes }) => notes.length > 0),
    ).flatMap(({ notes }) => notes),
    ...(state.tip ? correctionsIn(state.tip, ids).filter(({ id }) => pushed.has(id)) : []),
  ];
  const byId = new Map(corrections.map(({ id, supersedes }) => [id, supersedes]));
  return Promise.all([...byId].map(([id, supersedes]) => standIn(id, supersedes)));
}

/** For a superseded note that goes out under a new id: an earlier release would not know it for the same. */
export async function standInForReissue(store: Store, privateId: string, id: string): Promise<StandIn | undefined> {
  const corrections = await ifIndexWorks(store, {}, (reader) =>
    correctionsOf(reader, [findNote(reader, privateId, store.config.user)], { sharedOnly: true }),
  );
  return corrections?.has(privateId) ? standIn(id, [id]) : undefined;
}

/** Each entry's `name` is its id. */
export function withoutStandIns<Entry extends { name: string; blob: string }>(
  repo: Repository,
  entries: readonly Entry[],
): Entry[] {
  const blobs = readBlobs(
    repo,
    entries.map(({ blob }) => blob),
    LIMITS.fetchedRecordBytes,
  );
  return entries.filter(({ name, blob }) => {
    const note = decodeNote(blobs.get(blob) ?? Buffer.alloc(0), name);
    return typeof note === "string" || !isStandIn(note);
  });
}
