// Filters and the tree, over tasks in list order.

import { unique } from "../../platform/lists.ts";
import { parseTags } from "../edit/input.ts";
import type { TaskFilter } from "../model/inputs.ts";
import { noSuchTask } from "../model/slugs.ts";
import { parseStatus, type Statuses } from "../model/statuses.ts";
import type { TaskLine } from "../model/task.ts";

export type Listed = Omit<TaskLine, "remarks"> & { readonly id?: string };

export type Tree<Some> = Some & { readonly children: readonly Tree<Some>[] };

export function selectTasks<Some extends Listed>(
  tasks: readonly Some[],
  statuses: Statuses,
  filter: TaskFilter,
): Some[] {
  const inUse = (): string[] => unique(tasks.map(({ status }) => status));
  const wanted = filter.status ? filter.status.split(",").map((text) => parseStatus(statuses, text, inUse())) : [];
  const tags = parseTags(filter.tags ?? []).map((tag) => tag.toLowerCase());
  const parent = filter.parent ? requireAmong(tasks, filter.parent).slug : undefined;
  return tasks.filter(
    (task) =>
      (wanted.length > 0 ? wanted.includes(task.status) : filter.all || !task.closed) &&
      (parent === undefined || task.parent === parent) &&
      tags.every((tag) => task.tags.some((held) => held.toLowerCase() === tag)),
  );
}

function requireAmong(tasks: readonly Listed[], name: string): Listed {
  const typed = name.trim().toLowerCase();
  const task = tasks.find(({ slug, id }) => slug === typed || id === typed);
  if (task) return task;
  throw noSuchTask(name);
}

/** Deeper tasks are listed at this depth, so that no chain of parents can overflow a stack. */
const DEEPEST = 100;

const NO_BRANCHES: readonly never[] = Object.freeze([]);

/**
 * The forest, or the one tree under the slug `root`. Without `all`, a closed task shows only while it has open ones under it.
 * The tasks themselves become the branches: copies take V8 longer to make, and to read.
 */
export function treeOf<Some extends Listed>(
  tasks: readonly Some[],
  { root, all }: { root?: string; all?: boolean } = {},
): Tree<Some>[] {
  type Growing = Some & { children?: readonly Tree<Some>[] };
  const [roots, children] = [[] as Some[], new Map<string, Some[]>()];
  for (const task of tasks) {
    const siblings = task.parent === null ? roots : children.get(task.parent);
    if (siblings) siblings.push(task);
    else children.set(task.parent ?? "", [task]);
  }
  const grow = (level: readonly Growing[], depth: number): Tree<Some>[] =>
    level.filter((task): task is Tree<Some> => {
      const below = depth > DEEPEST ? undefined : children.get(task.slug);
      if (below && depth === DEEPEST) for (const lower of below) below.push(...(children.get(lower.slug) ?? []));
      task.children = below ? grow(below, depth + 1) : NO_BRANCHES;
      return all || !task.closed || task.children.length > 0 || task.slug === root;
    });
  return grow(root === undefined ? roots : tasks.filter(({ slug }) => slug === root), 0);
}
