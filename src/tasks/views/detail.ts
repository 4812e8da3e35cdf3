// One task in full.

import type { Cells } from "../model/cells.ts";
import { blockersOf, dependantsOf, subtasksOf } from "../model/derive.ts";
import { safeLine, safeText } from "../model/display.ts";
import type { Relative, TaskContent, TaskDetail } from "../model/results.ts";
import type { Task } from "../model/task.ts";
import { requireTask, type TaskReader } from "../storage/backlog.ts";
import { activityOf } from "../views/activity.ts";
import { linksOf } from "../views/links.ts";
import { readDecisions } from "./decisions.ts";

function relative({ slug, title, status }: Task): Relative {
  return { slug, title, status };
}

export async function readContents(backlog: TaskReader, tasks: readonly Task[]): Promise<TaskContent[]> {
  const cellsOf = ({ id }: Task): Cells => backlog.table.cellsOf(id);
  const decisions = await readDecisions(backlog, tasks.map(cellsOf));
  return tasks.map((task) => {
    const cells = cellsOf(task);
    const [body, source] = [cells.get("body"), cells.get("source")];
    return {
      ...task,
      body: body ? safeText(body, body.value) : "",
      source: source ? safeLine(source, source.value) : "",
      author: cells.get("created")?.user ?? "",
      blockers: blockersOf(backlog, cells).map(({ id }) => relative(requireTask(backlog, id))),
      links: linksOf(cells),
      decisions: decisions.get(task.id) ?? [],
      activity: activityOf(backlog, cells),
    };
  });
}

export async function readDetail(backlog: TaskReader, name: string): Promise<TaskDetail> {
  const task = requireTask(backlog, name);
  const [content] = await readContents(backlog, [task]);
  if (!content) throw new Error(`The task ${name} was not read`);
  const cells = backlog.table.cellsOf(task.id);
  const listed = (some: readonly Cells[]): Task[] => backlog.inListOrder(some.map(({ id }) => id));
  return {
    ...content,
    subtasks: listed(subtasksOf(backlog, cells))
      .filter(({ parent }) => parent === task.slug)
      .map(relative),
    blocks: listed(dependantsOf(backlog, cells))
      .filter(({ blocked_by }) => blocked_by.includes(task.slug))
      .map(relative),
    ignored: backlog.ignoredOn(task.id),
  };
}
