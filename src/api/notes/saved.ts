// What `write` and `edit` give back.
import { unplaced } from "../../anchors/placement/placement.ts";
import { findNote } from "../../notes/read/find-notes.ts";
import { ifIndexWorks, type ReadOptions } from "../../notes/read/reader.ts";
import { unknownCondition } from "../../notes/read/state.ts";
import { type NoteView, viewOf, viewsOf } from "../../notes/read/view.ts";
import type { Kind } from "../../store/formats/note.ts";
import type { PrivateNote } from "../../store/private-log.ts";
import { requireWriter, type Store } from "../../store/store.ts";
import type { Caller } from "../caller.ts";

/** What is known of a note that was just saved, without opening the index. */
export interface SavedNote {
  readonly id: string;
  readonly kind: Kind;
  readonly paths: readonly string[];
  /** It will belong to the next commit. */
  readonly isPending: boolean;
  view(): Promise<NoteView>;
}

export function savedNote(caller: Caller, store: Store, saved: PrivateNote): SavedNote {
  const { id, kind, anchor } = saved.note;
  const view = (): Promise<NoteView> => viewOfSaved(store, caller, saved);
  return { id, kind, paths: anchor.paths, isPending: saved.shelf === "pending", view };
}

/** The note is saved whether or not the index works, so this must not fail. */
async function viewOfSaved(store: Store, options: ReadOptions, { shelf, note }: PrivateNote): Promise<NoteView> {
  const writer = requireWriter(store);
  const name = `${writer.user}/${note.id}`;
  const views = await ifIndexWorks(store, options, (reader) => viewsOf(reader, [findNote(reader, name)]));
  if (views?.[0]) return views[0];
  const pending = shelf === "pending";
  return viewOf({
    ...{
      note,
      ...writer,
      own: true,
      scope: "private",
      verdict: "unverified",
      pending,
      privateFields: [],
      differingDevices: [],
    },
    ...{ trust: "self", otherUsers: [], supersededBy: [], upkeep: [] },
    placement: unplaced(pending ? "pending" : "unknown"),
    condition: unknownCondition(note.anchor.paths),
  });
}
