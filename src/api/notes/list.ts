import { countNotes, filterNotes } from "../../index/queries/notes.ts";
import { parseFilter, type TypedFilter } from "../../notes/read/filters.ts";
import { type NoteView, viewOf, viewsOf } from "../../notes/read/view.ts";
import { notesToRevisit } from "../../notes/upkeep/to-revisit.ts";
import { type Amount, limitOf, notifyMore } from "../amount.ts";
import type { Caller } from "../caller.ts";
import { reading } from "../open-notes.ts";

export interface ListOptions extends TypedFilter, Amount {
  /** Only the notes whose code has changed or gone, and the changes whose commit cannot be found. */
  readonly stale?: boolean;
  /** False leaves out the notes that were copied from commits. */
  readonly inferred?: boolean;
}

/** The notes that fit the filters, recent first. */
export async function listNotes(caller: Caller, options: ListOptions = {}): Promise<NoteView[]> {
  const limit = limitOf(options);
  const { views, matching, total } = await reading(caller, (reader) => {
    const inferred = options.inferred === false ? false : undefined;
    const filter = { ...parseFilter(reader, caller.cwd, options), inferred };
    const stale = options.stale ? notesToRevisit(reader, filter) : undefined;
    return {
      views: stale ? stale.slice(0, limit).map(viewOf) : viewsOf(reader, filterNotes(reader.index, filter, limit)),
      matching: stale?.length ?? countNotes(reader.index, filter),
      total: countNotes(reader.index, {}),
    };
  });
  notifyMore(caller, matching - views.length);
  const message =
    total > 0
      ? "No note fits those filters."
      : "No notes yet. Write one with `logbook note`, or fetch the team's with `logbook sync`.";
  if (matching === 0) caller.notify({ code: "no-match", message, follows: true });
  return views;
}
