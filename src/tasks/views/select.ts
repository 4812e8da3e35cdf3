// Filters and the tree, over tasks in list order.

import { groupBy, unique } from "../../platform/lists.ts";
import { parseTags } from "../edit/input.ts";
import type { TaskFilter } from "../model/inputs.ts";
import type { Branch } from "../model/results.ts";
import { noSuchTask } from "../model/slugs.ts";
import { parseStatus, type Statuses } from "../model/statuses.ts";
import type { Task } from "../model/task.ts";

export function selectTasks<Some extends Task>(tasks: readonly Some[], statuses: Statuses, filter: TaskFilter): Some[] {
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

function requireAmong(tasks: readonly Task[], name: string): Task {
  const typed = name.trim().toLowerCase();
  const task = tasks.find(({ slug, id }) => slug === typed || id === typed);
  if (task) return task;
  throw noSuchTask(name);
}

/** Deeper tasks are listed at this depth, so that no chain of parents can overflow a stack. */
const DEEPEST = 100;

/**
 * The forest, or the one tree under `root`. Without `all`, a closed task shows only while it has open ones under it.
 * The tasks themselves become the branches: copies take V8 longer to make, and to read.
 */
export function treeOf(tasks: readonly Task[], { root, all }: { root?: Task; all?: boolean } = {}): Branch[] {
  const children = groupBy(tasks, ({ parent }) => parent);
  const top = root ? [root] : (children.get(null) ?? []);
  const grow = (level: readonly Task[], depth: number): Branch[] => {
    const branches: Branch[] = [];
    for (const task of level) {
      const below = depth > DEEPEST ? undefined : children.get(task.slug);
      if (below && depth === DEEPEST) for (const lower of below) below.push(...(children.get(lower.slug) ?? []));
      const grown = below ? grow(below, depth + 1) : [];
      if (all || !task.closed || grown.length > 0 || (root && depth === 0))
        branches.push(Object.assign(task, { children: grown }));
    }
    return branches;
  };
  return grow(top, 0);
}
