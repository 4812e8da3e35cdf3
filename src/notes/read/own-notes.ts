// Finds this clone's own notes, which needs no index.
import { isCommitMessage } from "../../index/refresh/choose-copy.ts";
import { LogbookError } from "../../platform/errors.ts";
import { shortId } from "../../store/formats/ids.ts";
import { holds, idsIn, type OwnState, readOwnState } from "../../store/refs/own-state.ts";
import type { Store } from "../../store/store.ts";
import { saveCopyOf } from "../inferred/copied-commits.ts";
import { findNote } from "./find-notes.ts";
import { pickId, privateIds } from "./note-names.ts";
import { withReader } from "./reader.ts";

/** The id of a note in the private log or the own ref. A commit's note gets its private file here. */
export async function resolveOwnId(store: Store, state: OwnState, name: string): Promise<string> {
  const id = pickId(name, [...privateIds(store), ...idsIn(state, "entries")]);
  if (id) return id;
  const held = await withReader(store, {}, (reader) => findNote(reader, name));
  const { user, device, note, record } = held;
  if (isCommitMessage(held)) {
    if (!privateIds(store).includes(note.id)) saveCopyOf(store, note.anchor.sha);
    return note.id;
  }
  if (record)
    throw new LogbookError("not-your-note", `${name} is the decision record ${record.path}.`, {
      hint: "Change that file.",
    });
  const whose = user === store.config.user ? `from another clone of yours (device ${device})` : `by ${user}`;
  throw new LogbookError("not-your-note", `Note ${name} was published ${whose}.`, {
    hint: `To correct it, write a new one: logbook note --supersedes ${name}`,
    remedy: { operation: "notes.write", arguments: { supersedes: [name] } },
  });
}

export async function resolveUnpublishedId(store: Store, name: string): Promise<string> {
  const state = readOwnState(store);
  const id = await resolveOwnId(store, state, name);
  if (!holds(state, "entries", id)) return id;
  throw new LogbookError("already-published", `Note ${shortId(id)} is published, and published notes never change.`, {
    hint: `To correct it, write a new one with \`logbook note --supersedes ${shortId(id)}\`. To withdraw it: logbook purge ${shortId(id)}`,
    remedy: { operation: "notes.write", arguments: { supersedes: [shortId(id)] } },
  });
}
