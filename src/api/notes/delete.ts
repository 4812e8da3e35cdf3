import { rememberDeleted } from "../../notes/inferred/copied-commits.ts";
import { resolveUnpublishedId } from "../../notes/read/own-notes.ts";
import { ifIndexWorks } from "../../notes/read/reader.ts";
import { privateUpkeepOn } from "../../notes/upkeep/unpublished.ts";
import { readFromShelf, removePrivateNote } from "../../store/private-log.ts";
import { readOwnState } from "../../store/refs/own-state.ts";
import type { Caller } from "../caller.ts";
import { storeOf } from "../open-notes.ts";

export interface DeletedNote {
  /** Its full id. */
  readonly deleted: string;
}

/** Deletes a private note or upkeep record. There is no other copy. */
export async function deleteNote(caller: Caller, id: string): Promise<DeletedNote> {
  return (await planDelete(caller, id)).confirm();
}

export async function planDelete(
  caller: Caller,
  name: string,
): Promise<{ id: string; confirm(): Promise<DeletedNote> }> {
  const store = await storeOf(caller);
  const id = await resolveUnpublishedId(store, name);
  return {
    id,
    async confirm() {
      const note = readFromShelf(store, "private", id);
      if (typeof note === "object") rememberDeleted(store, note);
      for (const one of [...privateUpkeepOn(store, readOwnState(store), [id]), id]) removePrivateNote(store, one);
      // The index holds the text too, until it next looks at the private log.
      await ifIndexWorks(store, caller, () => undefined);
      return { deleted: id };
    },
  };
}
