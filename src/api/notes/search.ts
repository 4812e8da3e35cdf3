import { parseFilter, type TypedFilter } from "../../notes/read/filters.ts";
import { type NoteView, viewsOf } from "../../notes/read/view.ts";
import { queryNotes } from "../../recall/search/query.ts";
import type { Caller } from "../caller.ts";
import { searching } from "../open-notes.ts";

export interface SearchOptions extends TypedFilter {
  /** 10 by default. */
  readonly limit?: number;
  /** False leaves out what comes from commit messages. */
  readonly inferred?: boolean;
}

/** The notes that have these words, best first. Where none has them all, those that have some. */
export async function searchNotes(caller: Caller, text: string, options: SearchOptions = {}): Promise<NoteView[]> {
  const { views, isPartial } = await searching(caller, (reader) => {
    const inferred = options.inferred === false ? false : undefined;
    const filter = { ...parseFilter(reader, caller.cwd, options), inferred, derived: true };
    const found = queryNotes(reader, text, filter, options.limit ?? 10);
    return { views: viewsOf(reader, found.notes), isPartial: found.isPartial };
  });
  const message = "No note matches. Try other words, or `logbook sync` for your teammates' notes.";
  if (views.length === 0) caller.notify({ code: "no-match", message });
  else if (isPartial)
    caller.notify({ code: "partial-match", message: "No note has all of those words; these have some." });
  return views;
}
