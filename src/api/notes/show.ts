import { asPublished } from "../../index/queries/shared-copies.ts";
import { findNote } from "../../notes/read/find-notes.ts";
import { noSuchNote } from "../../notes/read/note-names.ts";
import { withState } from "../../notes/read/state.ts";
import { fullViewOf, type NoteView, rawViewOf } from "../../notes/read/view.ts";
import { LogbookError } from "../../platform/errors.ts";
import { type Revealed, revealedByNote } from "../../sharing/publish/revealed.ts";
import type { Caller } from "../caller.ts";
import { searching } from "../open-notes.ts";

export interface ShowOptions {
  /** The text as it was written, links and all. An agent is refused. */
  readonly raw?: boolean;
}

export interface NoteInFull extends NoteView {
  /** With `raw`, what was published with the note beyond its words. */
  readonly reveals?: Revealed;
}

/** One note, by its id, its short id or the start of either. */
export async function showNote(caller: Caller, id: string, options: ShowOptions = {}): Promise<NoteInFull> {
  if (options.raw && caller.agent) {
    throw new LogbookError(
      "not-for-agents",
      "--raw prints text that has not been sanitised, so it is for people only.",
      {
        hint: "Leave it out, or ask the user to run the command in their own terminal.",
      },
    );
  }
  const { held, published } = await searching(caller, (reader) => {
    const found = [findNote(reader, id)];
    const [published] = options.raw ? asPublished(reader.store.repo, reader.index, found) : [];
    return { held: withState(reader, found)[0], published };
  });
  if (!held) throw noSuchNote(id);
  const view = options.raw ? rawViewOf(held) : fullViewOf(held);
  if (caller.interactive && String(Object.values(view.body)) !== String(Object.values(held.note.body))) {
    const message = "Links or markup were defused; --raw shows the text as it was written.";
    caller.notify({ code: "defused", message, follows: true });
  }
  return published ? { ...view, reveals: revealedByNote(published.note.anchor) } : view;
}
