// The task that a command means when none is named.

import { worktreeName } from "../../git/history/reflog.ts";
import { ambiguityError, EXIT, LogbookError } from "../../platform/errors.ts";
import type { Cells } from "../model/cells.ts";
import { openClaims } from "../model/claims.ts";
import { statusOf, type World } from "../model/derive.ts";
import { kindOf } from "../model/statuses.ts";
import type { Snapshot } from "../storage/snapshot.ts";
import type { Actor } from "./edit.ts";

/** The only active task of this session, or else of this worktree, or else of this clone. Never a teammate's. */
export function namedOrActiveTask(world: Snapshot & { readonly actor: Actor }, name?: string): Cells {
  if (name !== undefined) return world.names.require(name);
  const started = world.stubs("started").filter(({ traits }) => traits.claim !== "other" || traits.rivals);
  const ours = started
    .sort((a, b) => a.age - b.age)
    .flatMap(({ id }) => {
      const task = world.table.cellsOf(id);
      const kind = kindOf(world.statuses, statusOf(world, task));
      const claims = openClaims(task);
      const claim = claims.find(({ own }) => own)?.value;
      const isOurs = claims.length > 0 ? claim && kind !== "closed" : kind === "active" && task.get("status")?.own;
      return isOurs ? [{ task, claim, isHeldUp: kind === "blocked" }] : [];
    });
  const { session } = world.actor;
  const ofSession = ours.filter(({ claim }) => session !== undefined && claim?.session === session);
  const ofWorktree = ours.filter(({ claim }) => !claim || claim.worktree === worktreeName(world.store.repo));
  const circle = [ofSession, ofWorktree].find(({ length }) => length > 0) ?? ours;
  const moving = circle.filter(({ isHeldUp }) => !isHeldUp);
  const tasks = (moving.length > 0 ? moving : circle).map(({ task }) => task);
  return theOnly(world, tasks, "active");
}

export function theOnly({ names }: World, tasks: readonly Cells[], state: string): Cells {
  const [only] = tasks;
  if (only && tasks.length === 1) return only;
  const hint = "Name the task by its slug.";
  if (!only) throw new LogbookError("no-such-task", `No task of yours is ${state}.`, { hint, exit: EXIT.noMatch });
  const candidates = tasks.slice(0, 20).map((task) => names.slugOf(task));
  throw ambiguityError("ambiguous-task", `More than one task is ${state}.`, hint, candidates);
}
