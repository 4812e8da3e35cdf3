// All tasks as they stand, kept on disk so that a command reads, and a change rewrites, only what it is about.
import { ifWritable } from "../../platform/files.ts";
import { unique } from "../../platform/lists.ts";
import type { Store } from "../../store/store.ts";
import { CellTable, type Made } from "../model/cell-table.ts";
import { withStaleness } from "../model/claims.ts";
import { deriveTasks, inListOrder, parentsOf, type Ranked, ranked } from "../model/derive.ts";
import { type Change, PROJECT } from "../model/fields.ts";
import { label } from "../model/labels.ts";
import type { Statuses } from "../model/statuses.ts";
import type { Task } from "../model/task.ts";
import { TaskNames } from "../model/task-names.ts";
import { touchedByTeammates } from "../touched/touched-files.ts";
import { saveWatchedPaths } from "../touched/watched-paths.ts";
import { replayInto, type TaskReader } from "./backlog.ts";
import { cachePath, pruneCache, readCache, writeCache } from "./cache.ts";
import { logStamp, type Skipped } from "./event-log.ts";
import { reachOf, type Tangles } from "./reach.ts";
import { type Marks, Shards } from "./shards.ts";
import { readSharedChanges } from "./shared-changes.ts";
import type { Sources } from "./sources.ts";
import { type StoredStub, type Stub, storedStub, stubOf } from "./stubs.ts";
import { type Texts, textsOf } from "./texts.ts";
import { changesForSync } from "./unpublished.ts";

/** Every answer takes in what has been applied to `table` so far. Any of them may throw StaleCache. */
export interface Snapshot extends TaskReader {
  readonly sources: Sources;
  readonly totals: Totals;
  /** In list order. */
  tasks(which?: { readonly closed?: boolean }): Task[];
  /** In no order. */
  stubs(): readonly Stub[];
  /** By id: the texts of the tasks whose stored form passes a test. */
  texts(test: (json: string) => boolean): Map<string, Texts>;
  textsOf(id: string): Texts | undefined;
  /** Brings the derived parts up to date, after which `save` reads nothing. */
  settle(): void;
  /** Call it under the log's lock. */
  save(key: string): void;
}

/** What is known of all tasks together. */
interface Totals extends Tangles {
  readonly marks: Marks;
  lastTick: number;
  lastPosition: number;
  /** The ids of shared tasks with changes that the next sync sends. */
  unsynced: string[];
  skipped: { count: number; first: Skipped[] };
  /** The newest of the default branch's closing commits that has been followed. */
  closedThrough?: string;
}

type Row = readonly [age: number, task: Task];

type Usual = "task" | "field" | "item" | "value" | "tick" | "at" | "event" | "user" | "own";
type StoredChange = readonly [
  Change["field"],
  string,
  Change["value"],
  number,
  number,
  string,
  string,
  0 | 1,
  Omit<Change, Usual>,
];

const ROOT = "snapshot.json";
const MOST_SKIPPED = 20;

/** Undefined unless one was saved under this key. */
export function savedSnapshot(store: Store, sources: Sources, statuses: Statuses, key: string): Snapshot | undefined {
  const totals = readCache<Totals>(store, ROOT, key);
  return totals && snapshotOf(store, sources, statuses, totals);
}

/** From every event and record. It is all in memory, so nothing in it can be stale. */
export function replayedSnapshot(store: Store, sources: Sources, statuses: Statuses): Snapshot {
  return snapshotOf(store, sources, statuses, undefined);
}

function snapshotOf(store: Store, sources: Sources, statuses: Statuses, saved: Totals | undefined): Snapshot {
  const totals: Totals = saved ?? {
    ...{ marks: {}, lastTick: 0, lastPosition: 0, unsynced: [], contested: [], hasParentLoops: false },
    skipped: { count: 0, first: [] },
  };
  const shardsOf = <Value>(name: string, count: number): Shards<Value> =>
    new Shards(cachePath(store), totals.marks, name, count);
  const parts = {
    cells: shardsOf<readonly StoredChange[]>("cells", 128),
    labels: shardsOf<readonly string[]>("labels", 32),
    keys: shardsOf<Made>("keys", 32),
    ignored: shardsOf<number>("ignored", 1),
    open: shardsOf<Row>("open", 32),
    closed: shardsOf<Row>("closed", 32),
    stubs: shardsOf<StoredStub>("stubs", 32),
    texts: shardsOf<Texts>("texts", 32),
  };
  const rowOf = (id: string): Row | undefined => parts.open.get(id) ?? parts.closed.get(id);
  const table = new CellTable({
    lastTick: totals.lastTick,
    ids: () => parts.cells.keys(),
    changesOf: (id) => parts.cells.get(id)?.map((change) => changeOf(id, change)),
    labelled: (name) => parts.labels.get(name) ?? [],
    made: (key) => parts.keys.get(key),
  });
  const names = new TaskNames(table, {
    slugOf: (id) => rowOf(id)?.[1].slug,
    holderOf: (slug) => parts.labels.get(label("slug", slug))?.find((id) => rowOf(id)?.[1].slug === slug),
    slugs: () => inOrder([...parts.open.values(), ...parts.closed.values()]).map(({ slug }) => slug),
  });
  const world = { store, table, names, statuses, user: store.config.user ?? "" };
  let stubs: Stub[] | undefined;
  let watched: string[] = [];
  let isWhole = true;

  function inOrder(rows: readonly Row[]): Task[] {
    const all = rows.map((row) => ranked(row[1], row[0])).sort(inListOrder);
    return all.map(({ task }) => (task.claim ? withStaleness(store, task) : task));
  }

  function addLabel(name: string, ids: Iterable<string>): void {
    parts.labels.set(name, unique([...(parts.labels.get(name) ?? []), ...ids]));
  }

  function keep(one: Ranked): void {
    const [{ id, age, task }, cells] = [one, table.cellsOf(one.id)];
    parts.open.set(id, task.closed ? undefined : [age, task]);
    parts.closed.set(id, task.closed ? [age, task] : undefined);
    parts.stubs.set(id, storedStub(one, cells));
    parts.texts.set(id, textsOf(task, cells));
    addLabel(label("slug", task.slug), [id]);
    totals.lastPosition = Math.max(totals.lastPosition, task.position);
  }

  function deriveAll(): Ranked[] {
    totals.contested = names.giveSlugs();
    const all = deriveTasks(world);
    const isLoopsRoot = ({ id, task }: Ranked): boolean =>
      !task.parent && parentsOf(world, table.cellsOf(id)).length > 0;
    totals.hasParentLoops = all.some(isLoopsRoot);
    watched = all.flatMap(({ id, task }) => touchedByTeammates(world, task, table.cellsOf(id)));
    return all;
  }

  function settle({ isFirst = false } = {}): void {
    const { cells, labels, keys } = table.takeUnsaved();
    totals.lastTick = table.lastTick;
    for (const [name, ids] of labels) addLabel(name, ids);
    for (const [key, made] of keys) parts.keys.set(key, made);
    for (const { id } of cells) parts.cells.set(id, table.get(id)?.history.map(storedChange));
    const changed = [...cells].filter(({ id }) => id !== PROJECT);
    if (changed.length === 0 && !isFirst) return;
    const reached = isFirst ? undefined : reachOf(world, changed, (id) => rowOf(id)?.[1], totals);
    for (const { id } of changed.filter((task) => !table.find(task.id)))
      for (const part of [parts.open, parts.closed, parts.stubs, parts.texts]) part.set(id, undefined);
    for (const one of reached ?? deriveAll()) keep(one);
    const ids = new Set(changed.map(({ id }) => id));
    const unsynced = changed.flatMap((task) => (changesForSync(table, task).length > 0 ? task.id : []));
    totals.unsynced = [...totals.unsynced.filter((id) => !ids.has(id)), ...unsynced];
    stubs = undefined;
  }

  if (!saved) {
    const shared = readSharedChanges(store, sources);
    const skipped = replayInto(table, store, shared);
    totals.skipped = { count: skipped.length, first: skipped.slice(0, MOST_SKIPPED) };
    // A partial clone may get the missing ones later.
    isWhole = skipped.every(({ problem }) => problem !== "missing");
    for (const [id, count] of shared.ignored) if (table.find(id)) parts.ignored.set(id, count);
    settle({ isFirst: true });
  }

  const settled =
    <Args extends unknown[], Result>(read: (...args: Args) => Result) =>
    (...args: Args): Result => {
      settle();
      return read(...args);
    };
  return {
    ...{ ...world, sources, totals },
    settle: () => settle(),
    task: settled((id) => {
      const task = rowOf(id)?.[1];
      return task && withStaleness(store, task);
    }),
    inListOrder: settled((ids) => inOrder(ids.map(rowOf).filter((row) => row !== undefined))),
    ignoredOn: (id) => parts.ignored.get(id) ?? 0,
    tasks: settled((which) => inOrder(parts.open.values().concat(which?.closed ? parts.closed.values() : []))),
    stubs: settled(() => {
      stubs ??= parts.stubs.values().map(stubOf);
      return stubs;
    }),
    texts: settled((test) => parts.texts.matching(test)),
    textsOf: settled((id) => parts.texts.get(id)),
    save(key) {
      // What an earlier snapshot or release left may hold text that has since been purged.
      if (!saved) pruneCache(store, (name) => !/^(?:ref-|sources-|closings)/.test(name));
      ifWritable(() => {
        for (const part of Object.values(parts)) part.save();
        saveWatchedPaths(store, watched);
        writeCache(store, ROOT, isWhole ? key : "", totals);
      });
    },
  };
}

function storedChange(change: Change): StoredChange {
  const { field, item, value, tick, at, event, user, own, record, seen, agent, borrowed, slugFrom } = change;
  return [field, item, value, tick, at, event, user, own ? 1 : 0, { record, seen, agent, borrowed, slugFrom }];
}

function changeOf(task: string, [field, item, value, tick, at, event, user, own, rest]: StoredChange): Change {
  return { task, field, item, value, tick, at, event, user, own: own === 1, ...rest };
}

/** Take it under the log's lock, or before anything is read. */
export function snapshotKey(store: Store, { refs }: Sources, statuses: Statuses): string {
  const trees = refs.map(({ name, own, trusted, verdict, tasks, tombstones }) =>
    [name, own, trusted, verdict, tasks, tombstones].join(" "),
  );
  return JSON.stringify([logStamp(store), store.config.user, trees, statuses]);
}
