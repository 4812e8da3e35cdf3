// The few facts about a task by which it is counted and chosen. Reading them all takes a fraction of the time of a list.
import { DAY } from "../../platform/clock.ts";
import { firstInOrder } from "../../platform/lists.ts";
import type { Cells } from "../model/cells.ts";
import { inListOrder, lastChanged, type Rank, type Ranked } from "../model/derive.ts";
import { DORMANT_DAYS } from "../model/results.ts";
import { isStarted } from "../model/task.ts";
import { lastHappening } from "../views/activity.ts";

/** What most tasks do not have. */
interface Traits {
  readonly started?: true;
  /** Who holds it: this clone, or another. */
  readonly claim?: "own" | "other";
  /** Several clones have claimed it, perhaps this one too. */
  readonly rivals?: true;
  readonly assignee?: string;
  readonly outline?: true;
  /** It is in a cycle, or has a reason for its block. */
  readonly trouble?: "cycle" | "reason";
  readonly unpublished?: number;
}

export interface Stub extends Rank {
  readonly status: string;
  readonly isPrivate: boolean;
  readonly updated: number;
  /** The time and the tick of its latest activity. */
  readonly happened: number;
  readonly happenedTick: number;
  /** In lower case, each between spaces. */
  readonly tags: string;
  readonly traits: Traits;
}

export type StoredStub = readonly [
  string,
  string,
  number,
  number,
  number,
  number,
  0 | 1,
  number,
  number,
  number,
  string,
  Traits?,
];

const NO_TRAITS: Traits = {};

export function storedStub({ id, group, priority, position, age, task }: Ranked, cells: Cells): StoredStub {
  const traits: Traits = {
    started: isStarted(task) || undefined,
    claim: task.claim ? (task.claim.own ? "own" : "other") : undefined,
    rivals: task.claim?.rivals.length ? true : undefined,
    assignee: task.assignee ?? undefined,
    outline: task.outline,
    trouble: task.cycle ? "cycle" : task.blocked ? "reason" : undefined,
    unpublished: task.unpublished || undefined,
  };
  const [updated, [happened, tick]] = [lastChanged(cells), lastHappening(cells)];
  const tags = task.tags.length > 0 ? ` ${task.tags.join(" ").toLowerCase()} ` : "";
  const rank = [id, task.status, group, priority, position, age] as const;
  const usual = [...rank, task.scope === "private" ? 1 : 0, updated, updated - happened, tick, tags] as const;
  return Object.values(traits).some(Boolean) ? [...usual, traits] : usual;
}

/** By index: taking ten thousand apart with a pattern costs as much as parsing them. */
export function stubOf(stored: StoredStub): Stub {
  return {
    id: stored[0],
    status: stored[1],
    group: stored[2],
    priority: stored[3],
    position: stored[4],
    age: stored[5],
    isPrivate: stored[6] === 1,
    updated: stored[7],
    happened: stored[7] - stored[8],
    happenedTick: stored[9],
    tags: stored[10],
    traits: stored[11] ?? NO_TRAITS,
  };
}

export function isOpen({ group }: Stub): boolean {
  return group < 2;
}

/** Open, and untouched for 30 days. A plan goes by its steps. */
export function isDormant(stub: Stub, now: number): boolean {
  return isOpen(stub) && !stub.traits.outline && now - stub.updated >= DORMANT_DAYS * DAY;
}

/** Ready, work in itself, and not someone else's. */
export function isOffered({ group, traits }: Stub, isFree: (assignee: string | undefined) => boolean): boolean {
  return group === 0 && !traits.outline && isFree(traits.assignee);
}

/** In list order. */
export function firstIds(stubs: readonly Stub[], count: number): string[] {
  return firstInOrder(stubs, count, inListOrder).map(({ id }) => id);
}
