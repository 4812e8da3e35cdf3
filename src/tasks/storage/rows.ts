// A task as the snapshot keeps it for lists. It leaves out what most tasks have alike, which is most of the parsing.
import { compareText } from "../../platform/text.ts";
import type { Rank, Ranked } from "../model/derive.ts";
import { remarksOn, type Task, type TaskLine } from "../model/task.ts";

/** How a stored row or stub starts. */
export type StoredRank = readonly [group: number, priority: number, position: number, age: number];

export type StoredRow = readonly [
  ...StoredRank,
  slug: string,
  title: string,
  status: string,
  kind: Task["kind"],
  tags: string,
  parent: string | null,
  isPrivate: 0 | 1,
  isOwn: 0 | 1,
  created: string,
  updated: string | 0,
  unusual?: Partial<Task>,
];

type Keyed = readonly [id: string, stored: readonly [...StoredRank, ...unknown[]]];

export function storedRank({ group, priority, position, age }: Rank): StoredRank {
  return [group, priority, position, age];
}

/** List order. */
export function byStoredRank([id, a]: Keyed, [other, b]: Keyed): number {
  return a[0] - b[0] || a[1] - b[1] || a[2] - b[2] || a[3] - b[3] || compareText(id, other);
}

export function storedRow(one: Ranked): StoredRow {
  const { slug, title, status, kind, tags, parent, scope, own, created, updated } = one.task;
  const usual = [
    ...storedRank(one),
    ...([slug, title, status, kind, tags.join(" "), parent, scope === "private" ? 1 : 0, own ? 1 : 0] as const),
    ...([created, updated === created ? 0 : updated] as const),
  ] as const;
  const plain: Record<string, unknown> = { ...rowOf(one.id, usual).task };
  const unusual = Object.entries(one.task).filter(
    ([key, value]) => value !== plain[key] && JSON.stringify(value) !== JSON.stringify(plain[key]),
  );
  return unusual.length > 0 ? [...usual, Object.fromEntries(unusual)] : usual;
}

const NONE: readonly string[] = Object.freeze([]);
const lists = new Map([["", NONE]]);

/** Tasks with the same tags share one list. */
function listOf(words: string): readonly string[] {
  let list = lists.get(words);
  if (!list) {
    list = Object.freeze(words.split(" "));
    if (lists.size < 1000) lists.set(words, list);
  }
  return list;
}

/** By index: taking ten thousand apart with a pattern costs as much as parsing them. */
export function rowOf(id: string, stored: StoredRow): Ranked {
  const task: Task = {
    slug: stored[4],
    title: stored[5],
    status: stored[6],
    priority: stored[1],
    id,
    kind: stored[7],
    position: stored[2],
    tags: listOf(stored[8]),
    assignee: null,
    parent: stored[9],
    blocked_by: NONE,
    blocked: null,
    ready: stored[0] === 0,
    not_ready: stored[0] === 0 ? null : stored[0] === 1 ? "blockers" : "closed",
    claim: null,
    scope: stored[10] === 1 ? "private" : "shared",
    unpublished: 0,
    own: stored[11] === 1,
    created: stored[12],
    updated: stored[13] || stored[12],
  };
  if (stored[14]) Object.assign(task, stored[14]);
  return { id, group: stored[0], priority: stored[1], position: stored[2], age: stored[3], task };
}

/** `whole` makes the task of a row that may have something to remark on. */
export function lineIn(id: string, stored: StoredRow, whole: (row: Ranked) => Task): TaskLine & Rank {
  const unusual = stored[14];
  const isPlain = stored[0] !== 1 && !unusual?.claim && !unusual?.assignee;
  return {
    id,
    group: stored[0],
    priority: stored[1],
    position: stored[2],
    age: stored[3],
    slug: stored[4],
    title: stored[5],
    status: stored[6],
    kind: stored[7],
    tags: unusual?.tags ?? listOf(stored[8]),
    assignee: unusual?.assignee ?? null,
    parent: stored[9],
    ready: stored[0] === 0,
    closed: unusual?.closed,
    remarks: isPlain ? NONE : remarksOn(whole(rowOf(id, stored))),
  };
}
