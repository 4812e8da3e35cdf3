import type { Caller } from "../api/caller.ts";
import { holdingNotices } from "../api/notices.ts";
import { type Task, whyNotReady } from "../api/tasks/words.ts";
import type { Context } from "./context.ts";

const OUTCOMES = ["task-unchanged", "task-added", "closed-with-it", "subtasks-open", "tasks-freed", "next-task"];

/** Runs a change to one task, and prints that task. `verb` says what was done. */
export async function reportChange(
  context: Context,
  verb: string,
  change: (caller: Caller) => Promise<Task>,
): Promise<void> {
  const { caller, held } = holdingNotices(context, OUTCOMES);
  const task = await change(caller);
  const done = verb !== "added" && held.has("task-added") ? `added and ${verb}` : verb;
  const told = (code: string, paint: (text: string) => string): string => {
    const notice = held.get(code);
    return notice ? paint(notice.message) : "";
  };
  context.out.result(task, (style) =>
    [
      `${held.has("task-unchanged") ? "unchanged:" : done} ${style.cyan(task.slug)}  ${task.title} ${style.dim(`(${task.status}, P${task.priority})`)}`,
      task.blocked || task.blocked_by.length > 0 ? style.yellow(`Not ready: ${whyNotReady(task)}`) : "",
      told("closed-with-it", String),
      told("subtasks-open", style.yellow),
      told("tasks-freed", String),
      told("next-task", style.dim),
      task.unpublished > 0 ? style.dim(`New text waits for \`logbook task publish ${task.slug}\`.`) : "",
    ].filter((line) => line !== ""),
  );
}
