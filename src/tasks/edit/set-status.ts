// A new status, with what follows from it: a claim made or released, a block lifted, the closing commit.
import { worktreeName } from "../../git/history/reflog.ts";
import { resolveCommit } from "../../git/refs.ts";
import { newRecordId } from "../../store/formats/ids.ts";
import type { Cells } from "../model/cells.ts";
import { openClaims } from "../model/claims.ts";
import { closingCells } from "../model/closing-commit.ts";
import { isClosed, isOutline, parentsOf, statusOf, subtasksOf } from "../model/derive.ts";
import { defaultStatus, kindOf, statusFor } from "../model/statuses.ts";
import type { CellValues, Edit, When } from "./edit.ts";

/** `claims` takes the task for the actor, whoever had it, and `commit` stands for HEAD. What happened at another time touches no claim. */
export function setStatus(
  edit: Edit,
  task: Cells,
  status: string,
  options: When & { claims?: boolean; commit?: string } = {},
): void {
  const { at, claims, commit } = options;
  const isNew = status !== statusOf(edit, task);
  if (!isNew && !claims) return;
  const kind = kindOf(edit.statuses, status);
  const set: CellValues = isNew ? { status } : {};
  if (kind !== "blocked" && task.get("block")) set.block = null;
  if (at === undefined) {
    const { repo } = edit.store;
    const held = openClaims(task);
    // Whoever was held up still has the task; whoever pauses it has let go.
    const keepsClaim = !claims && (kind === "active" || status === statusFor(edit.statuses, "block"));
    const takesClaim = claims || (kind === "active" && held.length === 0);
    const head =
      commit ?? (takesClaim || kind === "closed" || held.length > 0 ? resolveCommit(repo, "HEAD") : undefined);
    for (const { item } of keepsClaim ? [] : held) set[`release/${item}`] = { head };
    if (takesClaim)
      set[`claim/${newRecordId(Date.now())}`] = { head, session: edit.actor.session, worktree: worktreeName(repo) };
    if (kind === "closed" && head) Object.assign(set, closingCells(repo, head));
  }
  edit.write(task, set, { at });
  if (at !== undefined) return;
  if (isOutline(task) && isDropped(edit, task)) dropSteps(edit, task, status);
  followSteps(edit, task);
}

function isDropped(edit: Edit, task: Cells): boolean {
  const status = statusOf(edit, task);
  return status === statusFor(edit.statuses, "abandon") && status !== statusFor(edit.statuses, "done");
}

/** For a change that only follows from another, and so has no commit of its own. */
function follow(edit: Edit, task: Cells, status: string): void {
  const set: CellValues = task.get("block") ? { status, block: null } : { status };
  for (const { item } of openClaims(task)) set[`release/${item}`] = {};
  edit.write(task, set);
}

/** A step that a teammate is at work on is theirs to drop. */
function dropSteps(edit: Edit, plan: Cells, status: string): void {
  const all = new Set([plan]);
  for (const task of all) {
    if (!isClosed(edit, task) && openClaims(task).every(({ own }) => own)) follow(edit, task, status);
    for (const step of subtasksOf(edit, task)) all.add(step);
  }
}

/** A plan or a phase closes with its last step, and opens again with any. */
export function followSteps(edit: Edit, step: Cells): void {
  const above = new Set(parentsOf(edit, step));
  for (const outline of above) {
    const steps = isOutline(outline) ? subtasksOf(edit, outline) : [];
    const isOver = steps.every((one) => isClosed(edit, one));
    if (steps.length === 0 || isOver === isClosed(edit, outline) || (!isOver && isClosed(edit, step))) return;
    const role = steps.every((one) => isDropped(edit, one)) ? "abandon" : "done";
    follow(edit, outline, (isOver && statusFor(edit.statuses, role)) || defaultStatus(edit.statuses));
    for (const parent of parentsOf(edit, outline)) above.add(parent);
  }
}
