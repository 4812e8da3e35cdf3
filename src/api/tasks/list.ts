// Lists of tasks, which come from the cache.

import { EXIT, LogbookError } from "../../platform/errors.ts";
import { plural } from "../../platform/text.ts";
import { assignedTo } from "../../tasks/model/assignees.ts";
import type { TaskFilter } from "../../tasks/model/inputs.ts";
import type { Branch } from "../../tasks/model/results.ts";
import type { Task, TaskLine } from "../../tasks/model/task.ts";
import { requireTask } from "../../tasks/storage/backlog.ts";
import type { Snapshot } from "../../tasks/storage/snapshot.ts";
import { isOpen } from "../../tasks/storage/stubs.ts";
import { firstOffered } from "../../tasks/views/overview.ts";
import { type Listed, selectTasks, type Tree, treeOf } from "../../tasks/views/select.ts";
import type { Caller } from "../caller.ts";
import { readingTasks } from "./read.ts";

export type { Tree };

type Form<Some> = (tasks: Snapshot, which: { closed: boolean }) => Some[];

const WHOLE: Form<Task> = (tasks, which) => tasks.tasks(which);
const AS_LINES: Form<TaskLine> = (tasks, which) => tasks.lines(which);

/** Lists the open tasks: the ready ones first, and then by priority, position and age. */
export async function listTasks(caller: Caller, filter: TaskFilter = {}): Promise<Task[]> {
  return listIn(WHOLE, caller, filter);
}

export function listTaskLines(caller: Caller, filter: TaskFilter): Promise<TaskLine[]> {
  return listIn(AS_LINES, caller, filter);
}

async function listIn<Some extends Listed>(form: Form<Some>, caller: Caller, filter: TaskFilter): Promise<Some[]> {
  const closed = Boolean(filter.all || filter.status || filter.parent);
  const { store, statuses, all } = await readingTasks(caller, (tasks) => ({ ...tasks, all: form(tasks, { closed }) }));
  const isWanted = filter.assignee === undefined ? undefined : assignedTo(store, filter.assignee, caller.agent);
  const tasks = selectTasks(all, statuses, filter).filter((task) => !isWanted || isWanted(task.assignee));
  const why = all.length > 0 ? "No task matches." : 'No task is open. `logbook task add "<title>"` adds one.';
  if (tasks.length === 0) caller.notify({ code: "no-tasks", message: why });
  return tasks;
}

/** Gives the tasks under their parents: all of them, or those under `root`. `all` keeps the closed ones. */
export async function taskTree(caller: Caller, options: { root?: string; all?: boolean } = {}): Promise<Branch[]> {
  return treeIn(WHOLE, caller, options);
}

export function taskTreeLines(caller: Caller, options: { root?: string; all?: boolean }): Promise<Tree<TaskLine>[]> {
  return treeIn(AS_LINES, caller, options);
}

function treeIn<Some extends Listed>(
  form: Form<Some>,
  caller: Caller,
  { root, all }: { root?: string; all?: boolean },
): Promise<Tree<Some>[]> {
  return readingTasks(caller, (tasks) =>
    treeOf(form(tasks, { closed: true }), { root: root ? requireTask(tasks, root).slug : undefined, all }),
  );
}

/** Gives the first task that is ready, started or not, and rejects if none is. */
export async function nextTask(caller: Caller): Promise<Task> {
  const { next, held } = await readingTasks(caller, (tasks) => {
    const [next] = firstOffered(tasks, 1, caller);
    return { next, held: next ? 0 : tasks.stubs().filter(isOpen).length };
  });
  if (next) return next;
  const why = `${plural(held, "task is", "tasks are")} held up or someone else's; \`logbook task list\` says why.`;
  throw new LogbookError("nothing-ready", "No task is ready.", {
    hint: held > 0 ? why : 'Add one with `logbook task add "<title>"`.',
    remedy: { operation: held > 0 ? "tasks.list" : "tasks.add" },
    exit: EXIT.noMatch,
  });
}

/** Gives the first three tasks that are ready. */
export async function tasksOnDeck(caller: Caller): Promise<Task[]> {
  return readingTasks(caller, (tasks) => firstOffered(tasks, 3, caller));
}
