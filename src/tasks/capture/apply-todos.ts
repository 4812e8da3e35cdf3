// An agent's todo list is its scratch pad. It may start or finish a task that exists, and does nothing else.

import { errorCode } from "../../platform/errors.ts";
import { groupBy } from "../../platform/lists.ts";
import { snakeCase } from "../../platform/text.ts";
import type { Store } from "../../store/store.ts";
import { type Actor, changeTasks, type Edit } from "../edit/edit.ts";
import { moveTask, startTask } from "../edit/start-and-close.ts";
import { freeForUs } from "../model/assignees.ts";
import { isClosed, statusOf } from "../model/derive.ts";
import type { Claim, Task } from "../model/task.ts";
import { readTasks } from "../storage/cached-views.ts";
import { announceMoves } from "./announce.ts";
import { isRewording, titleSieve } from "./reworded-steps.ts";
import { markOf, SERVER_SESSION, TodoMemory } from "./todo-memory.ts";

/** A host may give the title when an item is made, and only the id afterwards. */
export interface Todo {
  readonly id?: string | undefined;
  readonly title?: string | undefined;
  readonly status?: string | undefined;
}

interface Move {
  readonly id: string;
  readonly finishes: boolean;
}

/** To cancel a todo is not to give a task up, so that moves nothing. */
const MOVING = ["in_progress", "completed"];

/** Gives what to tell the user of the tasks whose status changed. */
export async function applyTodos(store: Store, actor: Actor, todos: readonly Todo[]): Promise<string | undefined> {
  const memory = new TodoMemory(store, actor.session);
  const news = newsIn(todos, memory);
  // A host that gives ids may give a title only once, so its task is found then.
  const isDue = news.length > 0 || todos.some(({ id, title }) => id && title);
  const all = isDue ? await readTasks(store, { ...actor, closed: true }) : [];
  matchRewordings(todos, all, memory);
  const isForUs = freeForUs(store, actor.agent);
  const open = all.filter(
    ({ closed, outline, assignee, claim }) => !closed && !outline && (claim?.own || isForUs(assignee)),
  );
  const moves = news.length > 0 ? movesFor(news, open, actor, memory) : [];
  const make = (edit: Edit): Task[] =>
    moves.filter((one) => makeMove(edit, one)).flatMap(({ id }) => edit.task(id) ?? []);
  const moved = moves.length > 0 ? await changeTasks(store, actor, make) : [];
  memory.save();
  return announceMoves(moved);
}

/** Most hosts send the whole list each time. An item that stays completed must not close a task that was reopened. */
function newsIn(todos: readonly Todo[], memory: TodoMemory): [mark: string, status: string][] {
  const latest = new Map<string, string>();
  for (const { id, title, status } of todos) {
    const mark = title?.trim() ? markOf(title) : id && memory.get("title", id);
    if (mark && id) memory.set("title", id, mark);
    const known = MOVING.find((name) => name === snakeCase(status ?? ""));
    if (mark && status) latest.set(mark, known ?? "other");
  }
  return [...latest].filter(([mark, status]) => memory.set("status", mark, status) && MOVING.includes(status));
}

/** A closed task that fits too may be the one meant, and two todos that fit one task are parts of it. */
function matchRewordings(todos: readonly Todo[], all: readonly Task[], memory: TodoMemory): void {
  const [titles, sift] = [todos.flatMap(({ title }) => title?.trim() || []), titleSieve(all)];
  for (const title of titles.filter((one) => !memory.get("task", markOf(one)))) {
    const [task, rival] = sift(title, 2).filter((one) => isRewording(title, one.title));
    if (!task || rival || markOf(task.title) === markOf(title) || memory.get("todo", task.id)) continue;
    if (titles.filter((one) => isRewording(one, task.title)).length > 1) continue;
    memory.set("todo", task.id, markOf(title));
    memory.set("task", markOf(title), task.id);
  }
}

function movesFor(news: readonly [string, string][], open: readonly Task[], actor: Actor, memory: TodoMemory): Move[] {
  const byTitle = groupBy(open, ({ title }) => markOf(title));
  const isOurServer = ({ session, agent }: Claim): boolean =>
    agent === actor.agent && !!session?.startsWith(SERVER_SESSION);
  const isOurs = ({ claim }: Task): boolean =>
    claim?.own === true && (claim.session === (actor.session ?? null) || isOurServer(claim));
  // A teammate's claim stands even when it is stale: to take that over is a person's decision.
  const isFree = (task: Task): boolean =>
    !task.claim || isOurs(task) || (task.claim.own && (task.claim.stale || task.claim.session === null));
  return news.flatMap(([mark, status]) => {
    const planned = memory.get("task", mark);
    const fitting = planned ? open.filter(({ id }) => id === planned) : (byTitle.get(mark) ?? []);
    const [task, rival] = fitting.length > 1 ? fitting.filter(isOurs) : fitting;
    return task && !rival && isFree(task) ? [{ id: task.id, finishes: status === "completed" }] : [];
  });
}

/** Whether its status changed. Another process may have got there first. */
function makeMove(edit: Edit, { id, finishes }: Move): boolean {
  const task = edit.table.find(id);
  if (!task || isClosed(edit, task)) return false;
  const before = statusOf(edit, task);
  try {
    if (finishes) moveTask(edit, id, "done");
    else startTask(edit, id);
  } catch (error) {
    if (errorCode(error) !== "claimed") throw error;
  }
  return statusOf(edit, task) !== before;
}
