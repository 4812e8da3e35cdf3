import { type NoteView, viewOf } from "../../notes/read/view.ts";
import { isReady } from "../../notes/upkeep/unpublished.ts";
import { notesAwaitingReview } from "../../sharing/review/waiting-notes.ts";
import type { Task } from "../../tasks/model/task.ts";
import type { Snapshot } from "../../tasks/storage/snapshot.ts";
import { isOpen } from "../../tasks/storage/stubs.ts";
import type { Caller } from "../caller.ts";
import { reading } from "../open-notes.ts";
import { readingTasks } from "../tasks/read.ts";

/** The notes that could be published now, and that nobody has kept private. Recent first. */
export function unpublishedNotes(caller: Caller): Promise<NoteView[]> {
  return reading(caller, (reader) => notesAwaitingReview(reader).filter(isReady).reverse().map(viewOf));
}

/** The shared tasks that have new text, and then the open ones that are private. */
export function unpublishedTasks(caller: Caller): Promise<Task[]> {
  return readingTasks(caller, (tasks) => [
    ...withNewText(tasks),
    ...tasks.inListOrder(tasks.stubs().flatMap((stub) => (stub.isPrivate && isOpen(stub) ? stub.id : []))),
  ]);
}

/** The shared tasks that have new text. */
export function editedTasks(caller: Caller): Promise<Task[]> {
  return readingTasks(caller, withNewText);
}

function withNewText(tasks: Snapshot): Task[] {
  return tasks.inListOrder(tasks.stubs("unpublished").map(({ id }) => id));
}
