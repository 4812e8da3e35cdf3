// Starting, finishing and holding up a task.
import { describeAge } from "../../platform/clock.ts";
import { EXIT, LogbookError } from "../../platform/errors.ts";
import { splitTags } from "../capture/titles.ts";
import type { Cells } from "../model/cells.ts";
import { claimOf, isStale, openClaims } from "../model/claims.ts";
import { isClosed, lastChanged, statusOf } from "../model/derive.ts";
import { defaultStatus, kindOf, type Role, statusFor } from "../model/statuses.ts";
import { firstOffered } from "../views/overview.ts";
import { namedOrActiveTask } from "./active-task.ts";
import { addActivity } from "./activity.ts";
import { addTask } from "./add.ts";
import type { Edit } from "./edit.ts";
import { setStatus } from "./set-status.ts";
import { updateTask } from "./update.ts";

/** With no name, the first ready task that nobody has started. `force` takes it from a claim that is not stale. */
export function startTask(edit: Edit, name: string | undefined, { force = false } = {}): Cells {
  const task = name === undefined ? firstUnstarted(edit) : edit.names.require(name);
  const claim = isClosed(edit, task) ? null : claimOf(task);
  const isMine = claim?.own === true && claim.session === (edit.actor.session ?? null);
  // A person's own claim is theirs to hand to their agent.
  const isFree = !claim || isMine || (claim.own && claim.session === null);
  if (claim && !isFree && !force && !isStale(edit.store, claim, lastChanged(task))) {
    const slug = edit.names.slugOf(task);
    const holder = claim.own ? `another session in this clone` : `user ${claim.user}`;
    throw new LogbookError("claimed", `${slug} was started by ${holder}, ${describeAge(Date.parse(claim.since))}.`, {
      hint: `\`logbook task start\` gives you a free task. To take this one over: logbook task start ${slug} --force`,
      remedy: { operation: "tasks.start", arguments: { name: slug, force: true } },
    });
  }
  const current = statusOf(edit, task);
  const isActive = kindOf(edit.statuses, current) === "active";
  const status = isActive ? current : (statusFor(edit.statuses, "start") ?? defaultStatus(edit.statuses));
  setStatus(edit, task, status, { claims: !isMine || claim.rivals.length > 0 || task.get("block") !== undefined });
  return task;
}

/** Text that is no slug and no open task's title is a new one's, unless it looks like a slug that was mistyped. */
export function startOrAdd(edit: Edit, text: string | undefined, options: { force?: boolean } = {}): Cells {
  if (text === undefined) return startTask(edit, text, options);
  const isSlip = /^[a-z\d]+(?:-[a-z\d]+)*$/.test(text) && (edit.names.has(text) || edit.names.near(text).length > 0);
  const { text: title, tags } = splitTags(text);
  const open = (name: string): Cells | undefined => edit.names.find(name, (task) => !isClosed(edit, task));
  const known = isSlip ? edit.names.require(text) : (open(text) ?? open(title));
  const task = known ?? addTask(edit, { title, tags });
  return startTask(edit, task.id, options);
}

function firstUnstarted(edit: Edit): Cells {
  const [free] = firstOffered(edit, 1, { agent: edit.actor.agent, unstarted: true });
  if (free) return edit.names.require(free.id);
  throw new LogbookError("nothing-ready", "No ready task is left that nobody has started.", {
    hint: '`logbook status` shows what is started or blocked, and `logbook task start "<title>"` starts a new one.',
    remedy: { operation: "tasks.list" },
    exit: EXIT.noMatch,
  });
}

/** The reason goes into the task's activity. */
export function moveTask(
  edit: Edit,
  name: string | undefined,
  role: Exclude<Role, "start" | "block">,
  reason = "",
): Cells {
  const task = namedOrActiveTask(edit, name);
  const status = statusFor(edit.statuses, role);
  if (status === undefined) {
    throw new LogbookError("no-such-status", "No status in .logbook/config.jsonc is of the kind blocked.", {
      hint: 'Add one, such as {"name": "paused", "kind": "blocked"}.',
    });
  }
  setStatus(edit, task, status);
  if (reason.trim() !== "") addActivity(edit, task.id, { text: reason });
  return task;
}

export function blockTask(edit: Edit, name: string | undefined, reason: string): Cells {
  const { id } = namedOrActiveTask(edit, name);
  return updateTask(edit, id, { status: statusFor(edit.statuses, "block"), block: reason || undefined });
}

/** Back to active if someone has it, and otherwise to the queue. */
export function unblockTask(edit: Edit, name: string): Cells {
  const task = edit.names.require(name);
  const isHeldUp = kindOf(edit.statuses, statusOf(edit, task)) === "blocked";
  const active = openClaims(task).length > 0 ? statusFor(edit.statuses, "start") : undefined;
  return updateTask(edit, name, { status: isHeldUp ? (active ?? defaultStatus(edit.statuses)) : undefined, block: "" });
}
