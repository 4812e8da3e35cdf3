import { namedOrActiveTask, theOnly } from "../../tasks/edit/active-task.ts";
import { addBlockers, removeBlockers } from "../../tasks/edit/relations.ts";
import * as moves from "../../tasks/edit/start-and-close.ts";
import { kindOf } from "../../tasks/model/statuses.ts";
import type { Task } from "../../tasks/model/task.ts";
import { firstIds } from "../../tasks/storage/stubs.ts";
import type { Caller } from "../caller.ts";
import { changeOne } from "./change.ts";

export interface Reason {
  /** Kept in the task's trail. */
  readonly reason?: string;
}

/**
 * Claims a task; by default the first ready one that nobody has started. `force` takes it from whoever has it.
 * A name that no task has becomes the title of a new one, unless `add` is false.
 */
export async function startTask(
  caller: Caller,
  name?: string,
  { force = false, add = true }: { force?: boolean; add?: boolean } = {},
): Promise<Task> {
  return changeOne(caller, (edit) => (add ? moves.startOrAdd : moves.startTask)(edit, name, { force }));
}

/** Starts a paused, blocked or closed task again; by default the only one that is held up. */
export async function resumeTask(caller: Caller, name?: string, options: { force?: boolean } = {}): Promise<Task> {
  return changeOne(caller, (edit) => {
    if (name !== undefined) return moves.startTask(edit, name, options);
    const heldUp = firstIds(
      edit.stubs().filter(({ status }) => kindOf(edit.statuses, status) === "blocked"),
      20,
    ).map((id) => edit.table.cellsOf(id));
    return moves.startTask(edit, theOnly(edit, heldUp, "paused or blocked").id, options);
  });
}

/** Closes a task as done; by default the caller's active one. */
export function finishTask(caller: Caller, name?: string, options: Reason = {}): Promise<Task> {
  return changeOne(caller, (edit) => moves.moveTask(edit, name, "done", options.reason));
}

/** Sets a task aside; by default the caller's active one. */
export function pauseTask(caller: Caller, name?: string, options: Reason = {}): Promise<Task> {
  return changeOne(caller, (edit) => moves.moveTask(edit, name, "pause", options.reason));
}

/** Closes a task undone; by default the caller's active one. */
export function abandonTask(caller: Caller, name?: string, options: Reason = {}): Promise<Task> {
  return changeOne(caller, (edit) => moves.moveTask(edit, name, "abandon", options.reason));
}

/** Says why a task is held up, or `by` which tasks. */
export async function blockTask(
  caller: Caller,
  name?: string,
  { reason = "", by }: Reason & { by?: readonly string[] } = {},
): Promise<Task> {
  return changeOne(caller, (edit) => {
    const task = addBlockers(edit, namedOrActiveTask(edit, name).id, by ?? []);
    // Waiting for another task ends by itself, so it needs no status.
    return by && reason === "" ? task : moves.blockTask(edit, task.id, reason);
  });
}

/** Lifts a task's block or, with `by`, stops it waiting for those tasks. */
export async function unblockTask(
  caller: Caller,
  name: string,
  { by }: { by?: readonly string[] } = {},
): Promise<Task> {
  return changeOne(caller, (edit) => (by ? removeBlockers(edit, name, by) : moves.unblockTask(edit, name)));
}
