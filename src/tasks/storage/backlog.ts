// Everything about every task, replayed from the private log and the refs: for a view that the snapshot does not keep.
// cached-views.ts answers from a snapshot of it.
import { checkDeadline } from "../../platform/clock.ts";
import type { Store } from "../../store/store.ts";
import { CellTable } from "../model/cell-table.ts";
import { withStaleness } from "../model/claims.ts";
import { deriveTasks, type World } from "../model/derive.ts";
import { readStatuses } from "../model/status-file.ts";
import type { Statuses } from "../model/statuses.ts";
import type { Task } from "../model/task.ts";
import { TaskNames } from "../model/task-names.ts";
import { changesOf, readEvents, type Skipped } from "./event-log.ts";
import { countIgnored, readSharedChanges, type SharedChanges } from "./shared-changes.ts";
import { readSources } from "./sources.ts";

export interface BacklogOptions {
  /** In place of the list in the work tree. */
  readonly statuses?: Statuses;
  /** Leave the private log out: the tasks as a teammate sees them, with even our own text sanitised. */
  readonly sharedOnly?: boolean;
}

/** What a replay and a snapshot both answer. */
export interface TaskReader extends World {
  readonly store: Store;
  task(id: string): Task | undefined;
  /** Those of them that exist. */
  inListOrder(ids: readonly string[]): Task[];
  /** How many records of writers who are not trusted were passed over. */
  ignoredOn(id: string): number;
}

export interface Backlog extends TaskReader {
  /** In list order, closed ones included. */
  readonly tasks: readonly Task[];
  readonly skipped: readonly Skipped[];
}

export async function readBacklog(store: Store, options: BacklogOptions = {}): Promise<Backlog> {
  const statuses = options.statuses ?? readStatuses(store.repo);
  const [shared, table] = [readSharedChanges(store, await readSources(store)), new CellTable()];
  const skipped = replayInto(table, store, shared, options.sharedOnly);
  const world = { store, table, names: new TaskNames(table), statuses, user: store.config.user ?? "" };
  world.names.giveSlugs();
  const tasks = deriveTasks(world).map(({ task }) => withStaleness(store, task));
  const places = new Map(tasks.map(({ id }, at) => [id, at]));
  return {
    ...{ ...world, tasks, skipped },
    task: (id) => tasks[places.get(id) ?? -1],
    inListOrder: (ids) =>
      ids
        .flatMap((id) => places.get(id) ?? [])
        .sort((a, b) => a - b)
        .flatMap((at) => tasks[at] ?? []),
    ignoredOn: (id) => countIgnored(shared.copies.get(id)),
  };
}

/** Gives what could not be read. */
export function replayInto(table: CellTable, store: Store, shared: SharedChanges, sharedOnly = false): Skipped[] {
  checkDeadline(store.repo.deadline);
  const log = sharedOnly ? { events: [], skipped: [] } : readEvents(store);
  checkDeadline(store.repo.deadline);
  for (const event of log.events) table.apply(changesOf(event, store.config.user ?? ""));
  table.apply(sharedOnly ? shared.changes.map((change) => ({ ...change, own: false })) : shared.changes);
  return [...log.skipped, ...shared.skipped];
}

/** By slug, id or title. The error offers the nearest slugs. */
export function requireTask(reader: TaskReader, name: string): Task {
  const task = reader.task(reader.names.require(name).id);
  if (task) return task;
  throw new Error(`The task ${name} was not derived`);
}
