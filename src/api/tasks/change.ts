// What every operation that changes one task goes through.

import { changeTasks, type Edit } from "../../tasks/edit/edit.ts";
import type { Cells } from "../../tasks/model/cells.ts";
import { dependantsOf, subtasksOf } from "../../tasks/model/derive.ts";
import type { Task } from "../../tasks/model/task.ts";
import { requireTask } from "../../tasks/storage/backlog.ts";
import { firstOffered } from "../../tasks/views/overview.ts";
import type { Caller, Notice } from "../caller.ts";
import { plainStoreOf } from "../open.ts";

/** Gives the task as it is afterwards. What else came of the change is told in notices. */
export async function changeOne(caller: Caller, work: (edit: Edit) => Cells): Promise<Task> {
  const { task, notices } = await changeTasks(await plainStoreOf(caller), caller, (edit) => {
    const task = requireTask(edit, work(edit).id);
    return { task, notices: noticesOf(edit, task) };
  });
  for (const notice of notices) caller.notify(notice);
  return task;
}

function noticesOf(edit: Edit, { id, slug, closed }: Task): Notice[] {
  const { events } = edit;
  if (events.length === 0) return [{ code: "task-unchanged", message: `${slug} was so already.` }];
  const moved = events.flatMap(({ task, set }) => (set.status ? task : []));
  return [
    ...(events.some(({ set }) => set.created) ? [{ code: "task-added", message: `${slug} is new.` }] : []),
    ...(closed && moved.includes(id) ? noticesOfClosing(edit, id, moved) : []),
  ];
}

function noticesOfClosing(edit: Edit, id: string, moved: readonly string[]): Notice[] {
  const naming = (code: string, lead: string, some: readonly Task[]): Notice[] => {
    const names = some.map(({ slug }) => slug);
    const message = `${lead}: ${names.slice(0, 5).join(", ")}${names.length > 5 ? ", …" : ""}`;
    return names.length > 0 ? [{ code, message, names }] : [];
  };
  const listed = (some: readonly Cells[]): Task[] => edit.inListOrder([...new Set(some)].map((task) => task.id));
  const all = moved.map((one) => edit.table.cellsOf(one));
  const subtasks = listed(all.flatMap((task) => subtasksOf(edit, task))).filter(({ closed }) => !closed);
  const freed = listed(all.flatMap((task) => dependantsOf(edit, task))).filter(({ ready }) => ready);
  const [next] = firstOffered(edit, 1, { agent: edit.actor.agent, unstarted: true });
  return [
    ...naming(
      "closed-with-it",
      "Closed with it",
      listed(all).filter((task) => task.id !== id),
    ),
    ...naming("subtasks-open", "Its subtasks are still open", subtasks),
    ...naming("tasks-freed", "Now ready", freed),
    ...(next ? [{ code: "next-task", message: `Next: ${next.slug}  ${next.title}`, names: [next.slug] }] : []),
  ];
}
