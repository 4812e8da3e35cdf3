import { resolveUnpublishedId } from "../../notes/read/own-notes.ts";
import type { NoteView } from "../../notes/read/view.ts";
import type { Draft } from "../../notes/write/draft.ts";
import { draftOf, editNote } from "../../notes/write/edit-note.ts";
import { readPrivateNote } from "../../store/private-log.ts";
import type { Caller } from "../caller.ts";
import { type DraftFile, draftFileOf } from "../draft-file.ts";
import { storeOf } from "../open-notes.ts";
import { type SavedNote, savedNote } from "./saved.ts";
import type { NoteFields } from "./write.ts";

/** Changes the given fields of a private note. */
export async function changeNote(caller: Caller, id: string, changes: NoteFields): Promise<NoteView> {
  const draft = { ...changes, ruled_out: changes.ruledOut, on_command: changes.onCommand };
  return (await (await startEdit(caller, id)).save(draft, { inEditor: false })).view();
}

export interface EditUnderWay {
  readonly id: string;
  /** The note's text as it is. */
  readonly draft: Draft | undefined;
  readonly file: DraftFile;
  save(changes: Draft, options: { inEditor: boolean }): Promise<SavedNote>;
}

/** `changeNote` in steps, for a front end that has yet to gather the changes. */
export async function startEdit(caller: Caller, name: string): Promise<EditUnderWay> {
  const store = await storeOf(caller);
  const id = await resolveUnpublishedId(store, name);
  const current = readPrivateNote(store, id);
  return {
    id,
    draft: current && draftOf(current.note),
    file: draftFileOf(store, "yaml"),
    async save(changes, options) {
      // The editor shows paths from the top of the repository, wherever the shell stands.
      const author = { agent: caller.agent, cwd: options.inEditor ? store.repo.root : caller.cwd };
      return savedNote(caller, store, await editNote(store, id, changes, author, options));
    },
  };
}
