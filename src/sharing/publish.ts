// The one way out. A plan holds the exact bytes; applying it writes those bytes, or nothing.
import { pushAddress } from "../git/config.ts";
import { noSuchNote } from "../notes/note-names.ts";
import { resolveOwnId } from "../notes/own-notes.ts";
import { UserError } from "../platform/errors.ts";
import { sha256 } from "../platform/hash.ts";
import { unique } from "../platform/lists.ts";
import { recordAudit } from "../store/audit-log.ts";
import { shortId } from "../store/ids.ts";
import { editOwnRef } from "../store/own-ref.ts";
import { holds, readOwnState } from "../store/own-state.ts";
import { readPrivateNote } from "../store/private-log.ts";
import { ownRef } from "../store/ref-names.ts";
import { openStore, pinnedRemote, type Store } from "../store/store.ts";
import { outgoingNote, type PublishOptions } from "./outgoing-note.ts";
import type { RedactedRecord } from "./redact.ts";

export interface PlannedNote extends RedactedRecord {
  readonly id: string;
  readonly sha256: string;
  /** The note has evidence, which stays private. */
  readonly withholdsEvidence: boolean;
}

export interface PublishPlan {
  readonly ref: string;
  readonly remote: { readonly name: string; readonly url: string | undefined };
  readonly options: PublishOptions;
  readonly notes: readonly PlannedNote[];
  readonly alreadyPublished: readonly string[];
  /** How many notes the ref holds before these. */
  readonly recordsInRef: number;
}

/** Writes nothing: until a person agrees, no byte of a note is in any git object. */
export async function planPublish(
  store: Store,
  names: readonly string[],
  options: PublishOptions,
): Promise<PublishPlan> {
  const state = readOwnState(store);
  const ids: string[] = [];
  for (const name of names) ids.push(await resolveOwnId(store, state, name));
  const notes: PlannedNote[] = [];
  for (const id of unique(ids)) if (!holds(state, "entries", id)) notes.push(await planNote(store, id, options));
  const alreadyPublished = unique(ids).filter((id) => holds(state, "entries", id));
  const remote = { name: pinnedRemote(store), url: pushAddress(store.repo, pinnedRemote(store)) };
  return {
    ref: ownRef(state.writer),
    remote,
    options,
    notes,
    alreadyPublished,
    recordsInRef: state.files.entries.size,
  };
}

async function planNote(store: Store, id: string, options: PublishOptions): Promise<PlannedNote> {
  const found = readPrivateNote(store, id);
  if (!found) throw noSuchNote(id);
  if (found.shelf === "pending") {
    throw new UserError("pending", `Note ${shortId(id)} is waiting for the next commit.`, {
      hint: "Commit the change, then publish the note.",
    });
  }
  const record = await outgoingNote(store, found.note, options);
  const withholdsEvidence = Boolean(found.note.body.evidence) && !options.includeEvidence;
  return { ...record, id, sha256: sha256(record.content), withholdsEvidence };
}

/** The ids that this call published; another process may have been first with the rest. */
export async function applyPublish(store: Store, plan: PublishPlan): Promise<string[]> {
  const current = openStore(store.repo);
  for (const { id, sha256: previewed } of plan.notes) {
    if ((await planNote(current, id, plan.options)).sha256 === previewed) continue;
    throw new UserError(
      "changed-since-preview",
      `Note ${shortId(id)} changed after the preview. Nothing was published.`,
      {
        hint: "Run the command again, and read the new preview.",
      },
    );
  }
  const written = await editOwnRef(store, (state) => {
    const records = plan.notes
      .filter(({ id }) => !holds(state, "entries", id))
      .map(({ id, content }) => ({ folder: "entries" as const, id, content }));
    return records.length > 0 ? { message: `logbook: +${records.length} entries`, records } : undefined;
  });
  if (!written) return [];
  const ids = written.edit.records.map(({ id }) => id);
  recordAudit(
    store,
    ids.map((id) => ({ action: "publish", id, ref: written.ref })),
  );
  return ids;
}
