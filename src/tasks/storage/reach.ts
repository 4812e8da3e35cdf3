// Which tasks read differently after some have changed.
import type { Cells } from "../model/cells.ts";
import {
  dependantsOf,
  deriveTasks,
  isOutline,
  parentsOf,
  type Ranked,
  subtasksOf,
  type World,
} from "../model/derive.ts";
import { cyclesAmong } from "../model/graph.ts";
import type { Task } from "../model/task.ts";

/** What only a merge can bring about. */
export interface Tangles {
  /** The ids of the tasks that hold a slug which another wants. */
  contested: string[];
  hasParentLoops: boolean;
}

/** Those tasks, derived again. Undefined if the change reaches into a cycle or a clash of slugs, and so may reach any. */
export function reachOf(
  world: World,
  changed: readonly Cells[],
  earlier: (id: string) => Task | undefined,
  { contested, hasParentLoops }: Tangles,
): Ranked[] | undefined {
  const { table } = world;
  const living = changed.filter(({ id }) => table.find(id));
  const loops = cyclesAmong(living, (task) => parentsOf(world, task));
  if (loops.some((loop) => loop.some((task) => living.includes(task)))) return undefined;
  const derived = deriveTasks(world, living);
  const latest = new Map(derived.map(({ id, task }) => [id, task]));
  const others = new Set<Cells>();
  for (const cells of changed) {
    const [before, now] = [earlier(cells.id), latest.get(cells.id)];
    // One that is new may have arrived after the tasks that name it.
    const isRenamed = before?.slug !== now?.slug;
    const waitsOtherwise = String(before?.blocked_by) !== String(now?.blocked_by);
    if (isRenamed && contested.includes(cells.id)) return undefined;
    if ((before?.cycle || now?.cycle) && (isRenamed || waitsOtherwise)) return undefined;
    if (hasParentLoops && before && (isRenamed || before.parent !== now?.parent)) return undefined;
    const parents = cells.history.flatMap(
      ({ field, value }) => (field === "parent" && table.find(String(value))) || [],
    );
    const reached = [
      ...(isRenamed || (before && !before.closed !== !now?.closed) ? dependantsOf(world, cells) : []),
      ...(isRenamed ? subtasksOf(world, cells) : []),
      ...parents.filter(isOutline),
    ];
    for (const other of reached) if (!latest.has(other.id)) others.add(other);
  }
  return [...derived, ...deriveTasks(world, [...others])];
}
