// What the name given to `purge` means. It may fit notes and tasks, deleted ones too, and a purge cannot be undone.

import { notesByIdPrefix } from "../../index/queries/notes.ts";
import { normaliseName } from "../../notes/read/note-names.ts";
import { ifIndexWorks } from "../../notes/read/reader.ts";
import { ambiguityError } from "../../platform/errors.ts";
import { unique } from "../../platform/lists.ts";
import { shortId } from "../../store/formats/ids.ts";
import { idsIn, readOwnState } from "../../store/refs/own-state.ts";
import type { Store } from "../../store/store.ts";
import type { Cells } from "../../tasks/model/cells.ts";
import type { TaskReader } from "../../tasks/storage/backlog.ts";

/** Undefined if no task has that name. */
export async function taskToPurge({ store, table, names }: TaskReader, name: string): Promise<Cells | undefined> {
  const typed = normaliseName(name);
  const gone = table.all().filter((one) => !one.exists && [one.id, one.value("slug")].includes(typed));
  const all = [...names.allNamed(name), ...gone];
  // A new private task may have the slug of one that was deleted, and has nothing to purge.
  const shared = all.filter(({ isShared }) => isShared);
  const tasks = shared.length > 0 ? shared : all.slice(0, 1);
  const notes = tasks.length > 0 ? await notesNamed(store, typed) : [];
  if (tasks.length + notes.length <= 1) return tasks[0];
  const lines = [
    ...tasks.map((task) => `${task.id} is the ${task.exists ? "" : "deleted "}task ${task.value("slug")}.`),
    ...notes.map((id) => `${id} is a note.`),
  ];
  throw ambiguityError(
    notes.length > 0 ? "ambiguous-id" : "ambiguous-task",
    `"${name}" fits more than one thing, so nothing was purged.`,
    [...lines.slice(0, 20), "Name the one that you mean by that id."].join("\n"),
    [...tasks.map(({ id }) => id), ...notes].slice(0, 20),
  );
}

/** A short slug starts many ids. So a part of an id counts only for a note that this user could purge. */
async function notesNamed(store: Store, typed: string): Promise<string[]> {
  if (!/^[0-9a-f][0-9a-f-]*$/.test(typed)) return [];
  const state = readOwnState(store);
  const { user } = state.writer;
  const own = idsIn(state, "entries").filter((id) => id.startsWith(typed) || shortId(id).startsWith(typed));
  const indexed = (await ifIndexWorks(store, {}, ({ index }) => notesByIdPrefix(index, typed, 100))) ?? [];
  const others = indexed.filter(
    (held) => [held.note.id, shortId(held.note.id)].includes(typed) || (held.user === user && held.scope === "shared"),
  );
  // Where the slug is the whole id, only the longer name tells the note apart.
  return unique([...own, ...others.map(({ note }) => note.id)]).map((id) => (id === typed ? `${user}/${id}` : id));
}
