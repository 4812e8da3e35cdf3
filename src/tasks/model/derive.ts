// From cells to tasks: what is ready, and in what order.

import { utcSeconds } from "../../platform/clock.ts";
import { compareText } from "../../platform/text.ts";
import { isWordless, unpublishedChanges } from "../storage/unpublished.ts";
import { assigneesIn } from "./assignees.ts";
import type { CellTable } from "./cell-table.ts";
import { type Cells, inOrder } from "./cells.ts";
import { claimOf } from "./claims.ts";
import { isForeign, safeLine } from "./display.ts";
import { cyclesAmong } from "./graph.ts";
import { label } from "./labels.ts";
import { defaultStatus, kindOf, type Statuses } from "./statuses.ts";
import type { Hindrance, Task } from "./task.ts";
import type { TaskNames } from "./task-names.ts";

export const DEFAULT_PRIORITY = 3;
const MOST_NAMED_IN_CYCLE = 10;

export interface World {
  readonly table: CellTable;
  readonly names: TaskNames;
  readonly statuses: Statuses;
  /** This clone's. */
  readonly user: string;
}

export function statusOf({ statuses }: World, task: Cells): string {
  return task.value("status") ?? defaultStatus(statuses);
}

export function isClosed(world: World, task: Cells): boolean {
  return kindOf(world.statuses, statusOf(world, task)) === "closed";
}

export function blockersOf({ table }: World, task: Cells): Cells[] {
  return task.items("blocker").flatMap(({ item }) => table.find(item) ?? []);
}

export function parentsOf({ table }: World, task: Cells): Cells[] {
  const parent = table.find(task.value("parent"));
  return parent ? [parent] : [];
}

export function subtasksOf({ table }: World, { id }: Cells): Cells[] {
  return table.labelled(label("parent", id)).filter((task) => task.value("parent") === id);
}

/** The tasks that have it as a blocker. */
export function dependantsOf({ table }: World, { id }: Cells): Cells[] {
  return table.labelled(label("blocker", id)).filter((task) => task.get("blocker", id));
}

/** The source of a captured plan's own task, and of its phases. */
export const OUTLINE_SOURCE = "plan outline";

/** It only holds steps, and is no work of its own. */
export function isOutline(task: Cells): boolean {
  return task.value("source")?.split(":")[0] === OUTLINE_SOURCE;
}

export function lastChanged(task: Cells): number {
  let latest = 0;
  for (const { at } of task.current.values()) if (at > latest) latest = at;
  return latest;
}

/** What decides a task's place in a list. */
export interface Rank extends Pick<Task, "id" | "priority" | "position"> {
  /** 0 if it is ready, 2 if it is closed, and otherwise 1. */
  readonly group: number;
  /** The tick of its creation. */
  readonly age: number;
}

export interface Ranked extends Rank {
  readonly task: Task;
}

function ranked(task: Task, age: number): Ranked {
  const { id, priority, position } = task;
  return { id, priority, position, age, group: task.ready ? 0 : task.closed ? 2 : 1, task };
}

/** Ready ones first and closed ones last; then by priority, position and age. */
export function inListOrder(a: Rank, b: Rank): number {
  return a.group - b.group || a.priority - b.priority || a.position - b.position || a.age - b.age || byId(a, b);
}

/** In list order. It reads no others than those that `among` wait for, lie under or hold. */
export function deriveTasks(world: World, among: readonly Cells[] = world.table.living()): Ranked[] {
  const waits = new Map<Cells, Cells[]>();
  const waitsOf = (task: Cells): Cells[] => {
    const open =
      waits.get(task) ?? (isClosed(world, task) ? [] : blockersOf(world, task).filter((one) => !isClosed(world, one)));
    waits.set(task, open);
    return open;
  };
  const cycles = new Map<Cells, string[]>();
  const waiting = among.filter((task) => waitsOf(task).length > 0);
  for (const cycle of cyclesAmong(waiting, waitsOf)) {
    const slugs = cycle.map((task) => world.names.slugOf(task)).sort();
    for (const task of cycle) cycles.set(task, slugs.slice(0, MOST_NAMED_IN_CYCLE));
  }
  // Only a merge can make tasks one another's parents. The one with the lowest id becomes the root.
  const children = among.filter((task) => task.get("parent"));
  const roots = new Set(cyclesAmong(children, (task) => parentsOf(world, task)).map((loop) => loop.sort(byId)[0]));
  const tasks = among.map((cells) => {
    const [parent] = roots.has(cells) ? [] : parentsOf(world, cells);
    const task = taskOf(world, cells, { parent, blockers: waitsOf(cells), cycle: cycles.get(cells) });
    return ranked(task, cells.get("created")?.tick ?? 0);
  });
  return tasks.sort(inListOrder);
}

function byId(a: { readonly id: string }, b: { readonly id: string }): number {
  return compareText(a.id, b.id);
}

interface Relations {
  readonly parent: Cells | undefined;
  readonly blockers: readonly Cells[];
  readonly cycle: readonly string[] | undefined;
}

function taskOf(world: World, cells: Cells, relations: Relations): Task {
  const { names } = world;
  const status = statusOf(world, cells);
  const kind = kindOf(world.statuses, status) ?? null;
  const [title, assignee] = [cells.get("title"), cells.get("assignee")];
  const block = kind === "closed" ? undefined : cells.get("block");
  const hindrance = hindranceOf(kind, block !== undefined, relations);
  const overridden = overriddenFields(cells);
  const created = cells.get("created")?.at ?? 0;
  return {
    slug: names.slugOf(cells),
    title: title ? safeLine(title, title.value) : "",
    status,
    priority: cells.value("priority") ?? DEFAULT_PRIORITY,
    id: cells.id,
    kind,
    position: cells.value("position") ?? 0,
    tags: cells
      .items("tag")
      .flatMap((tag) => (tag.own && tag.item.includes("[REDACTED") ? [] : safeLine(tag, tag.item))),
    assignee: assignee ? safeLine(assignee, assignee.value) : null,
    yours: (assignee && assigneesIn(assignee.value).includes(world.user)) || undefined,
    outline: (isOutline(cells) && subtasksOf(world, cells).some((one) => !isClosed(world, one))) || undefined,
    parent: relations.parent ? names.slugOf(relations.parent) : null,
    blocked_by: relations.blockers.map((blocker) => names.slugOf(blocker)),
    blocked: block ? { since: utcSeconds(block.at), reason: safeLine(block, block.value) } : null,
    ready: hindrance === null,
    not_ready: hindrance,
    cycle: relations.cycle,
    claim: kind === "closed" ? null : claimOf(cells),
    scope: cells.isShared ? "shared" : "private",
    unpublished: cells.isShared ? unpublishedChanges(cells).filter((change) => !isWordless(change)).length : 0,
    overridden: overridden.length > 0 ? overridden : undefined,
    own: title !== undefined && !isForeign(title),
    created: utcSeconds(created),
    updated: utcSeconds(lastChanged(cells)),
    closed: kind === "closed" ? utcSeconds(cells.get("status")?.at ?? created) : undefined,
    closed_commit: kind === "closed" ? cells.value("commit") : undefined,
  };
}

function hindranceOf(kind: Task["kind"], hasBlock: boolean, { blockers, cycle }: Relations): Hindrance | null {
  if (kind === "closed") return "closed";
  if (kind === null) return "unknown-status";
  if (cycle) return "cycle";
  if (kind === "blocked" || hasBlock) return "blocked";
  return blockers.length > 0 ? "blockers" : null;
}

/** When two people edit one text apart, one edit wins. The other's writer is told, and `task history` has their text. */
function overriddenFields(task: Cells): string[] {
  return (["title", "body"] as const).filter((field) => {
    const winner = task.current.get(field);
    if (!winner || winner.own) return false;
    const ours = task.history.filter((change) => change.own && change.field === field).sort(inOrder);
    const last = ours.at(-1);
    if (!last || last.value === winner.value) return false;
    const wasPublished = ours.some(({ event, record }) => event === last.event && record !== undefined);
    return !wasPublished || last.tick > (winner.seen ?? 0);
  });
}
