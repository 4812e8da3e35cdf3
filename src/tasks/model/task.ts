// A task as lists show it: the `--json` form. Its text is ready to display.
import { describeAge } from "../../platform/clock.ts";
import type { StatusKind } from "./statuses.ts";

export interface Claim {
  readonly user: string;
  readonly since: string;
  /** Made in this clone. Only then are the agent and session known. */
  readonly own: boolean;
  readonly agent: string | null;
  readonly session: string | null;
  readonly stale: boolean;
  /** The users of other clones that claimed it before either had heard of the other. */
  readonly rivals: readonly string[];
}

export type Hindrance = "closed" | "unknown-status" | "blocked" | "cycle" | "blockers";

export interface Task {
  readonly slug: string;
  readonly title: string;
  readonly status: string;
  readonly priority: number;
  readonly id: string;
  /** Null if the status is not in the list. */
  readonly kind: StatusKind | null;
  readonly position: number;
  readonly tags: readonly string[];
  /** A user's id or a name; several are split by commas. */
  readonly assignee: string | null;
  /** This clone's user id is among those. */
  readonly yours?: true;
  /** A captured plan, or a phase of one, that has open steps. It is not offered as the next task. */
  readonly outline?: true;
  readonly parent: string | null;
  /** Its open blockers. */
  readonly blocked_by: readonly string[];
  readonly blocked: { readonly since: string; readonly reason: string } | null;
  readonly ready: boolean;
  readonly not_ready: Hindrance | null;
  /** The tasks that wait for one another with it, if any do. */
  readonly cycle?: readonly string[];
  readonly claim: Claim | null;
  readonly scope: "private" | "shared";
  /** How many changes to a shared task wait for `task publish`. */
  readonly unpublished: number;
  /** Fields in which a teammate's edit won over one of this clone's that they had not seen. */
  readonly overridden?: readonly string[];
  /** Its title is this clone's own text. */
  readonly own: boolean;
  readonly created: string;
  readonly updated: string;
  readonly closed?: string;
  /** HEAD when it was closed. */
  readonly closed_commit?: string;
}

export function isStarted({ kind, claim }: Task): boolean {
  return kind === "active" || claim !== null;
}

/** Why it cannot be next, in a few words. Empty for one that is ready or closed. */
export function whyNotReady({ not_ready, status, blocked, blocked_by, cycle = [] }: Task): string {
  if (not_ready === null || not_ready === "closed") return "";
  const waits = cycle.length > 0 ? `in a dependency cycle: ${cycle.join(", ")}` : `waits for ${blocked_by.join(", ")}`;
  const reasons = [
    not_ready === "unknown-status" && `the status ${status} is not in the config`,
    blocked?.reason,
    blocked_by.length > 0 && waits,
  ];
  return reasons.filter(Boolean).join("; ") || status;
}

export function describeClaim({ own, agent, user, since, stale, rivals }: Claim): string {
  const holder = own ? (agent ?? "you") : user;
  const clash = rivals.length > 0 ? `, and also by ${rivals.join(", ")}` : "";
  return `started by ${holder} ${describeAge(Date.parse(since))}${clash}${stale ? " (stale)" : ""}`;
}

export function describeAssignee({ assignee, yours }: Task): string {
  return yours && !assignee?.includes(",") ? "you" : (assignee ?? "");
}

/** What a line about the task should add to its title. */
export function remarksOn(task: Task): string[] {
  const assigned = task.assignee ? `assigned to ${describeAssignee(task)}` : "";
  return [whyNotReady(task), task.claim ? describeClaim(task.claim) : "", assigned].filter((remark) => remark !== "");
}

/** What a line about a task shows. Ten thousand of these take half the time of the tasks. */
export interface TaskLine
  extends Pick<
    Task,
    "slug" | "title" | "status" | "priority" | "kind" | "tags" | "assignee" | "parent" | "ready" | "closed"
  > {
  readonly remarks: readonly string[];
}

export function lineOf(task: Task): TaskLine {
  return { ...task, remarks: remarksOn(task) };
}
