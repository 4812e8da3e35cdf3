import { type NoteView, viewOf } from "../../notes/read/view.ts";
import { isReady } from "../../notes/upkeep/unpublished.ts";
import { notesAwaitingReview } from "../../sharing/review/waiting-notes.ts";
import type { Task } from "../../tasks/model/task.ts";
import { readTasks } from "../../tasks/storage/cached-views.ts";
import type { Caller } from "../caller.ts";
import { plainStoreOf } from "../open.ts";
import { reading } from "../open-notes.ts";

/** The notes that could be published now, and that nobody has kept private. Recent first. */
export function unpublishedNotes(caller: Caller): Promise<NoteView[]> {
  return reading(caller, (reader) => notesAwaitingReview(reader).filter(isReady).reverse().map(viewOf));
}

/** The shared tasks that have new text, and then the open ones that are private. */
export async function unpublishedTasks(caller: Caller): Promise<Task[]> {
  const tasks = await readTasks(await plainStoreOf(caller), { closed: true });
  return [
    ...tasks.filter(({ unpublished }) => unpublished > 0),
    ...tasks.filter(({ scope, closed }) => scope === "private" && !closed),
  ];
}
