// A note is named by its id, a unique prefix of it, or its short id.
import { ambiguityError, EXIT, LogbookError } from "../../platform/errors.ts";
import { unique } from "../../platform/lists.ts";
import { shortId } from "../../store/formats/ids.ts";
import { idsOnShelf, SHELVES } from "../../store/private-log.ts";
import type { Store } from "../../store/store.ts";

export function normaliseName(name: string): string {
  return name.trim().toLowerCase();
}

/** The one id among `ids` that `name` means, if any. */
export function pickId(name: string, ids: Iterable<string>): string | undefined {
  const typed = normaliseName(name);
  const matches = unique(ids).filter((id) => typed !== "" && (id.startsWith(typed) || shortId(id).startsWith(typed)));
  if (matches.length <= 1) return matches[0];
  const first = matches.sort().slice(0, 20);
  throw ambiguityError("ambiguous-id", `"${name}" matches more than one note.`, "Type more of the id.", first);
}

export function noSuchNote(name: string): LogbookError {
  return new LogbookError("no-such-note", `No note matches "${name}".`, {
    hint: "`logbook list` shows the ids, and `logbook sync` fetches your teammates' notes.",
    remedy: { operation: "notes.list" },
    exit: EXIT.noMatch,
  });
}

/** `id` was named where a note is meant, and is a record about the note `about`. */
export function notANote(id: string, about: string): LogbookError {
  return new LogbookError("not-a-note", `${shortId(id)} is a record about note ${shortId(about)}.`, {
    hint: `Name ${shortId(about)} itself.`,
  });
}

export function privateIds(store: Store): string[] {
  return SHELVES.flatMap((shelf) => idsOnShelf(store, shelf));
}
