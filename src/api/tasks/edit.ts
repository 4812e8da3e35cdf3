// Adding, changing and removing a task.

import { splitTags } from "../../tasks/capture/titles.ts";
import { addActivity } from "../../tasks/edit/activity.ts";
import { addTask } from "../../tasks/edit/add.ts";
import { changeTasks } from "../../tasks/edit/edit.ts";
import { linkTask, unlinkTask } from "../../tasks/edit/links.ts";
import { addBlockers } from "../../tasks/edit/relations.ts";
import { deleteTask, updateTask } from "../../tasks/edit/update.ts";
import type { NewTask, TaskEdits } from "../../tasks/model/inputs.ts";
import type { Task } from "../../tasks/model/task.ts";
import { requireTask } from "../../tasks/storage/backlog.ts";
import { withTasks } from "../../tasks/storage/cached-views.ts";
import type { Caller } from "../caller.ts";
import { checkArgument } from "../check-input.ts";
import { plainStoreOf } from "../open.ts";
import { changeOne } from "./change.ts";

export { parsePriority } from "../../tasks/edit/input.ts";

/** Adds a private task. With `tagsInTitle`, each `#word` at the end of the title becomes a tag. */
export async function createTask(caller: Caller, task: NewTask, { tagsInTitle = false } = {}): Promise<Task> {
  checkArgument("title", task.title);
  const { text: title, tags } = tagsInTitle ? splitTags(task.title) : { text: task.title, tags: [] };
  return changeOne(caller, (edit) => addTask(edit, { ...task, title, tags: tags.concat(task.tags ?? []) }));
}

/** Changes the fields that are given. `blockedBy` adds to the tasks that it waits for. */
export async function editTask(
  caller: Caller,
  name: string,
  edits: TaskEdits & Pick<NewTask, "blockedBy">,
): Promise<Task> {
  return changeOne(caller, (edit) => updateTask(edit, addBlockers(edit, name, edits.blockedBy ?? []).id, edits));
}

/** Links an issue, pull request, commit, file or page. The kind is by default taken from the address. */
export async function addLink(
  caller: Caller,
  name: string,
  url: string,
  { kind, label }: { kind?: string; label?: string } = {},
): Promise<Task> {
  return changeOne(caller, (edit) => linkTask(edit, name, { url, kind, label }));
}

/** Takes a link away. */
export async function removeLink(caller: Caller, name: string, url: string): Promise<Task> {
  return changeOne(caller, (edit) => unlinkTask(edit, name, url));
}

/** Adds a line to a task's activity. */
export async function logOnTask(caller: Caller, name: string, text: string): Promise<Task> {
  return changeOne(caller, (edit) => {
    const task = edit.names.require(name);
    addActivity(edit, task.id, { text });
    return task;
  });
}

/** Removes a task and its trail; a shared one for the whole team. `dryRun` only says which task that would be. */
export async function removeTask(
  caller: Caller,
  name: string,
  { dryRun = false }: { dryRun?: boolean } = {},
): Promise<Task & { deleted: boolean }> {
  const store = await plainStoreOf(caller);
  const task = await withTasks(store, caller, (tasks) => requireTask(tasks, tasks.names.requireOnly(name).id));
  if (!dryRun) await changeTasks(store, caller, (edit) => deleteTask(edit, task.id));
  return { ...task, deleted: !dryRun };
}
