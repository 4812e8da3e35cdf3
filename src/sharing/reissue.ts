// Readers remember a tombstone for good, so a purged note can only go out again under a new id.
import { sha256 } from "../platform/hash.ts";
import { recordIdOf, timeOfId } from "../store/ids.ts";
import { readPrivateNote, renamePrivateNote } from "../store/private-log.ts";
import type { Store, Writer } from "../store/store.ts";
import { cell, changeTasks } from "../tasks/edit.ts";
import { usableStatuses } from "../tasks/status-file.ts";

/** Derived, so that the preview and the write agree on it. */
export function reissuedId({ device }: Writer, id: string): string {
  return recordIdOf(timeOfId(id), sha256(`${device} ${id}`));
}

/** Renames the private copy, if there is one. A decision stays on its task. */
export async function reissueNote(store: Store, from: string, to: string): Promise<void> {
  const note = readPrivateNote(store, from)?.note;
  if (!note) return;
  // The tie moves first: while the note has its old id, a run that was cut short comes here again.
  if (note.task) {
    await changeTasks(store, { statuses: usableStatuses(store.repo) }, (edit) => {
      const task = edit.ledger.find(note.task);
      const at = task?.get("decision", from)?.at;
      if (task && at !== undefined)
        edit.write(task, { ...cell("decision", from, null), ...cell("decision", to, true) }, { at });
    });
  }
  renamePrivateNote(store, from, to);
}
