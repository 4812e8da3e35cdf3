// The few facts about a task by which it is counted and chosen. Reading them all takes a fraction of the time of a list.
import { DAY } from "../../platform/clock.ts";
import { firstInOrder } from "../../platform/lists.ts";
import type { Cells } from "../model/cells.ts";
import { inListOrder, lastChanged, type Rank, type Ranked } from "../model/derive.ts";
import { DORMANT_DAYS } from "../model/results.ts";
import { isStarted } from "../model/task.ts";
import { lastHappening } from "../views/activity.ts";
import { type StoredRank, storedRank } from "./rows.ts";

/** What most tasks do not have. */
export interface Traits {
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
  ...StoredRank,
  status: string,
  isPrivate: 0 | 1,
  updated: number,
  sinceHappened: number,
  happenedTick: number,
  tags: string,
  traits?: Traits,
];

const NO_TRAITS: Traits = {};

export function storedStub(one: Ranked, cells: Cells): StoredStub {
  const { task } = one;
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
  const rank = [...storedRank(one), task.status] as const;
  const usual = [...rank, task.scope === "private" ? 1 : 0, updated, updated - happened, tick, tags] as const;
  return Object.values(traits).some(Boolean) ? [...usual, traits] : usual;
}

export function stubOf(id: string, stored: StoredStub): Stub {
  return {
    id,
    group: stored[0],
    priority: stored[1],
    position: stored[2],
    age: stored[3],
    status: stored[4],
    isPrivate: stored[5] === 1,
    updated: stored[6],
    happened: stored[6] - stored[7],
    happenedTick: stored[8],
    tags: stored[9],
    traits: stored[10] ?? NO_TRAITS,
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
