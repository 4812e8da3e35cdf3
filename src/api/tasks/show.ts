import { namedOrActiveTask } from "../../tasks/edit/active-task.ts";
import type { TaskInFull } from "../../tasks/model/results.ts";
import { readDetail } from "../../tasks/views/detail.ts";
import { workOn } from "../../tasks/views/work.ts";
import type { Caller } from "../caller.ts";
import { readingTasks } from "./read.ts";

/** Gives a task with its body, decisions, commits and notes; by default the caller's active one. */
export async function showTask(caller: Caller, name?: string): Promise<TaskInFull> {
  return readingTasks(caller, async (backlog) => {
    const { id } = namedOrActiveTask({ ...backlog, actor: caller }, name);
    return { ...(await readDetail(backlog, id)), ...(await workOn(backlog, id)) };
  });
}
