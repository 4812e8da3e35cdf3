// Withdraws a note, and compacts the own ref's history. Both replace that history, so the next push forces, with a lease.

import { commitIdsBetween } from "../git/commits.ts";
import { describeObjects } from "../git/objects.ts";
import { listRefs } from "../git/refs.ts";
import { findNote } from "../notes/find-notes.ts";
import { pickId, privateIds } from "../notes/note-names.ts";
import { withReader } from "../notes/reader.ts";
import { EXIT, UserError } from "../platform/errors.ts";
import { fileNameOf, shortId } from "../store/ids.ts";
import { editOwnRef } from "../store/own-ref.ts";
import { holds, idsIn, type OwnState, readOwnState } from "../store/own-state.ts";
import { isKeptRef, writerOfRef } from "../store/ref-names.ts";
import type { Store } from "../store/store.ts";
import { type RecordName, stemOf } from "../tasks/record-format.ts";
import { redactRecord } from "./redact.ts";

export interface Purge {
  readonly id: string;
  /** False if it had been purged before. */
  readonly changed: boolean;
  readonly hasPrivateCopy: boolean;
}

export async function purgeNote(store: Store, name: string): Promise<Purge> {
  const id = await resolvePublishedId(store, readOwnState(store), name);
  const changed = await withdraw(store, id, { notes: [id], records: [] });
  return { id, changed, hasPrivateCopy: privateIds(store).includes(id) };
}

/** Takes notes and task records out of the own ref, and leaves a tombstone for each. False if that was all so already. */
export async function withdraw(
  store: Store,
  subject: string,
  { notes, records }: { notes: readonly string[]; records: readonly RecordName[] },
): Promise<boolean> {
  const files = [
    ...notes.map((id) => ({ folder: "entries" as const, name: id, id })),
    ...records.map((record) => ({ folder: "tasks" as const, name: stemOf(record), id: record.id })),
  ];
  const tombstones = await Promise.all(files.map(({ id }) => redactRecord({ id }, new Set(["id"]), [])));
  const written = await editOwnRef(store, (state) =>
    files.every(({ folder, name, id }) => holds(state, "tombstones", id) && !holds(state, folder, name))
      ? undefined
      : {
          message: `logbook: purge ${subject}`,
          dropHistory: true,
          audit: files.map(({ name }) => ({ action: "purge" as const, id: name })),
          records: files.flatMap(({ folder, name, id }, at) => [
            { folder, id: name, content: undefined },
            { folder: "tombstones" as const, id, content: tombstones[at]?.content },
          ]),
        },
  );
  return written !== undefined;
}

/** A note that this user published, from this clone or another. */
async function resolvePublishedId(store: Store, state: OwnState, name: string): Promise<string> {
  const own = pickId(name, [...idsIn(state, "entries"), ...idsIn(state, "tombstones"), ...privateIds(store)]);
  if (own && (holds(state, "entries", own) || holds(state, "tombstones", own))) return own;
  const { note, user, scope } = await withReader(store, {}, (reader) =>
    findNote(reader, own ?? name, state.writer.user),
  );
  if (user !== state.writer.user) {
    throw new UserError("not-your-note", `Note ${shortId(note.id)} is ${user}'s, and only they can purge it.`, {
      hint: `Correct it with \`logbook note --supersedes ${shortId(note.id)}\`, or silence them with \`logbook trust --block ${user}\`.`,
    });
  }
  if (scope === "shared") return note.id;
  throw new UserError("not-published", `Note ${shortId(note.id)} was never published.`, {
    hint: `\`logbook delete ${shortId(note.id)}\` removes it from this clone.`,
    exit: EXIT.noMatch,
  });
}

/** The fetched refs of this user's other devices that still hold the note's text. */
export function otherRefsHolding(store: Store, id: string): string[] {
  const refs = listRefs(store.repo, ["refs/logbook-remote"]).filter(({ name }) => {
    const writer = isKeptRef(name) ? undefined : writerOfRef(name);
    return writer && writer.user === store.config.user && writer.device !== store.config.device;
  });
  const spec = (oid: string): string => `${oid}:entries/${fileNameOf(id)}`;
  const present = describeObjects(
    store.repo,
    refs.map(({ oid }) => spec(oid)),
  );
  return refs.filter(({ oid }) => present.has(spec(oid))).map(({ name }) => name);
}

export function ownHistoryLength(store: Store): number {
  const { tip } = readOwnState(store);
  return tip ? commitIdsBetween(store.repo, [], [tip]).length : 0;
}

export async function compactOwnRef(store: Store): Promise<void> {
  await editOwnRef(store, ({ tip }) =>
    tip ? { message: "logbook: squash", dropHistory: true, records: [] } : undefined,
  );
}
