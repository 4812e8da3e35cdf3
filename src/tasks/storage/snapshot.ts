// All tasks as they stand, kept on disk so that a command reads, and a change rewrites, only what it is about.
import { termsOf } from "../../index/terms.ts";
import { ifWritable } from "../../platform/files.ts";
import { firstInOrder, unique } from "../../platform/lists.ts";
import type { Store } from "../../store/store.ts";
import { gistOf } from "../capture/reworded-steps.ts";
import { CellTable } from "../model/cell-table.ts";
import { withStaleness } from "../model/claims.ts";
import { deriveTasks, inListOrder, parentsOf, type Rank, type Ranked } from "../model/derive.ts";
import { type Field, PROJECT } from "../model/fields.ts";
import { label } from "../model/labels.ts";
import type { Statuses } from "../model/statuses.ts";
import type { Task, TaskLine } from "../model/task.ts";
import { TaskNames } from "../model/task-names.ts";
import { touchedByTeammates } from "../touched/touched-files.ts";
import { saveWatchedPaths } from "../touched/watched-paths.ts";
import { replayInto, type TaskReader } from "./backlog.ts";
import { pruneCache, readCache, writeCache } from "./cache.ts";
import { logStamp, type Skipped } from "./event-log.ts";
import { reachOf, type Tangles } from "./reach.ts";
import { lineIn, rowOf, type StoredRow, storedRow } from "./rows.ts";
import type { Marks } from "./shards.ts";
import {
  areSameRefs,
  countIgnored,
  type ReadRef,
  readAddedChanges,
  readSharedChanges,
  type SharedChanges,
} from "./shared-changes.ts";
import { changeOf, partsOf, storedChange } from "./snapshot-parts.ts";
import type { Sources } from "./sources.ts";
import { type Stub, storedStub, stubOf, type Traits } from "./stubs.ts";
import { type Texts, textsOf } from "./texts.ts";
import { changesForSync } from "./unpublished.ts";

/** Every answer takes in what has been applied to `table` so far. Any of them may throw StaleCache. */
export interface Snapshot extends TaskReader {
  readonly sources: Sources;
  readonly totals: Totals;
  /** In list order. */
  tasks(which?: { readonly closed?: boolean }): Task[];
  /** The same, for a list that is only shown. */
  lines(which?: { readonly closed?: boolean }): TaskLine[];
  ranked(id: string): Ranked | undefined;
  /** In no order. With a trait, only those that have it, and the others are not parsed. */
  stubs(trait?: keyof Traits): readonly Stub[];
  /** In list order. It parses little more than it gives. */
  first(count: number, test: (stub: Stub) => boolean): Task[];
  /** By id: the texts of the tasks whose stored form matches every pattern. */
  texts(sieves: readonly RegExp[]): Map<string, Texts>;
  textsOf(id: string): Texts | undefined;
  /** The ids of the open tasks whose title's terms pass a test. */
  withTerms(test: (terms: readonly string[]) => boolean): string[];
  /** Cheap to take, and lets a later snapshot tell what has changed. */
  moment(): Moment;
  /** By id: the tasks that may differ from how they were then, as they were. Undefined for one that is new. */
  changedSince(moment: Moment): Map<string, Task | undefined>;
  /** A word that changes whenever a task is derived again. */
  revision(): string;
  /** The ids of those that have been since then, or are gone. Undefined if that is no longer known. */
  derivedSince(revision: string): string[] | undefined;
  /** Takes in what the refs have gained. False, with nothing changed, if that takes a replay. */
  followRefs(): boolean;
  /** Brings the derived parts up to date, after which `save` reads nothing. */
  settle(): void;
  /** Call it under the log's lock. */
  save(key: string): void;
}

export type Moment = Readonly<Record<"open" | "closed", readonly string[]>>;

/** What is known of all tasks together. */
interface Totals extends Tangles {
  readonly marks: Marks;
  refs: readonly ReadRef[];
  lastTick: number;
  lastPosition: number;
  /** The ids of shared tasks with changes that the next sync sends. */
  unsynced: string[];
  /** The latest revisions, oldest first, each with the ids that it derived. A replay starts it afresh. */
  revisions: Revision[];
  skipped: { count: number; first: Skipped[] };
  /** The newest of the default branch's closing commits that has been followed. */
  closedThrough?: string;
}

type Revision = readonly [word: string, ...ids: string[]];

const ROOT = "snapshot.json";
const MOST_SKIPPED = 20;
const MOST_IN_REVISIONS = 1000;

/** They decide whether a task is there, and what it is called. */
const NAMING: readonly Field[] = ["created", "deleted", "slug", "source"];

/** Undefined unless one was saved under this key. It may be behind the refs. */
export function savedSnapshot(store: Store, sources: Sources, statuses: Statuses, key: string): Snapshot | undefined {
  const totals = readCache<Totals>(store, ROOT, key);
  return totals && snapshotOf(store, sources, statuses, totals);
}

export function hasFollowedRefs({ totals, sources }: Snapshot): boolean {
  return areSameRefs(totals.refs, sources);
}

/** From every event and record. It is all in memory, so nothing in it can be stale. */
export function replayedSnapshot(store: Store, sources: Sources, statuses: Statuses): Snapshot {
  return snapshotOf(store, sources, statuses, undefined);
}

function snapshotOf(store: Store, sources: Sources, statuses: Statuses, saved: Totals | undefined): Snapshot {
  const totals: Totals = saved ?? {
    ...{ marks: {}, refs: [], lastTick: 0, lastPosition: 0, unsynced: [], contested: [], hasParentLoops: false },
    revisions: withRevision([], []),
    skipped: { count: 0, first: [] },
  };
  const parts = partsOf(store, totals.marks);
  const rowAt = (id: string): Ranked | undefined => {
    const stored = parts.open.get(id) ?? parts.closed.get(id);
    return stored && rowOf(id, stored);
  };
  const inOrder = <Made extends Rank>(make: (id: string, stored: StoredRow) => Made, closed = true): Made[] =>
    parts.open
      .map(make)
      .concat(closed ? parts.closed.map(make) : [])
      .sort(inListOrder);
  const table = new CellTable({
    lastTick: totals.lastTick,
    ids: () => parts.cells.keys(),
    changesOf: (id) => parts.cells.get(id)?.map((change) => changeOf(id, change)),
    labelled: (name) => parts.labels.get(name) ?? [],
    made: (key) => parts.keys.get(key),
  });
  const names = new TaskNames(table, {
    slugOf: (id) => rowAt(id)?.task.slug,
    holderOf: (slug) => parts.labels.get(label("slug", slug))?.find((id) => rowAt(id)?.task.slug === slug),
    slugs: () => inOrder(rowOf).map(({ task }) => task.slug),
  });
  const world = { store, table, names, statuses, user: store.config.user ?? "" };
  const watched = new Map<string, readonly string[]>();
  let stubs: Stub[] | undefined;
  let isWhole = true;

  const taskIn = ({ task }: Ranked): Task => (task.claim ? withStaleness(store, task) : task);
  const listed = (ids: readonly string[]): Task[] =>
    ids
      .flatMap((id) => rowAt(id) ?? [])
      .sort(inListOrder)
      .map(taskIn);

  function addLabel(name: string, ids: Iterable<string>): void {
    parts.labels.set(name, unique([...(parts.labels.get(name) ?? []), ...ids]));
  }

  function keep(one: Ranked): void {
    const [{ id, task }, cells, row] = [one, table.cellsOf(one.id), storedRow(one)];
    parts.open.set(id, task.closed ? undefined : row);
    parts.closed.set(id, task.closed ? row : undefined);
    parts.stubs.set(id, storedStub(one, cells));
    parts.texts.set(id, textsOf(task, cells));
    parts.terms.set(id, task.closed ? undefined : unique(termsOf(task.title).sequence).join(" "));
    addLabel(label("slug", task.slug), [id]);
    addLabel(label("gist", gistOf(cells.value("title") ?? "")), [id]);
    watched.set(id, touchedByTeammates(world, task, cells));
    totals.lastPosition = Math.max(totals.lastPosition, task.position);
  }

  function deriveAll(): Ranked[] {
    totals.contested = names.giveSlugs();
    const all = deriveTasks(world);
    const isLoopsRoot = ({ id, task }: Ranked): boolean =>
      !task.parent && parentsOf(world, table.cellsOf(id)).length > 0;
    totals.hasParentLoops = all.some(isLoopsRoot);
    return all;
  }

  function settle({ reachesAll = false } = {}): void {
    const { cells, labels, keys } = table.takeUnsaved();
    totals.lastTick = table.lastTick;
    for (const [name, ids] of labels) addLabel(name, ids);
    for (const [key, made] of keys) parts.keys.set(key, made);
    for (const { id } of cells) parts.cells.set(id, table.get(id)?.history.map(storedChange));
    const changed = [...cells].filter(({ id }) => id !== PROJECT);
    if (changed.length === 0) return;
    // A tie waits until the task at its other end is published.
    const tied = changed
      .filter(({ id, isShared }) => isShared && rowAt(id)?.task.scope === "private")
      .flatMap(({ id }) => [label("parent", id), label("blocker", id)].flatMap((name) => table.labelled(name)));
    const reached = reachesAll ? undefined : reachOf(world, changed, (id) => rowAt(id)?.task, totals);
    for (const { id } of changed.filter((task) => !table.find(task.id))) {
      for (const part of [parts.open, parts.closed, parts.stubs, parts.texts, parts.terms]) part.set(id, undefined);
      watched.set(id, []);
    }
    const derived = reached ?? deriveAll();
    for (const one of derived) keep(one);
    totals.revisions = withRevision(totals.revisions, unique([...changed, ...derived].map(({ id }) => id)));
    const judged = new Map([...changed, ...tied].map((task) => [task.id, changesForSync(table, task).length > 0]));
    totals.unsynced = unique([...totals.unsynced, ...judged.keys()]).filter((id) => judged.get(id) ?? true);
    stubs = undefined;
  }

  function keepCopies({ copies, refs }: SharedChanges): void {
    for (const [id, taken] of copies) parts.copies.set(id, taken);
    totals.refs = refs;
  }

  function followRefs(): boolean {
    const added = readAddedChanges(store, sources, totals.refs, (id) => parts.copies.get(id) ?? []);
    if (!added) return false;
    keepCopies(added);
    table.apply(added.changes);
    const named = unique(
      added.changes.flatMap(({ task, field }) => (NAMING.includes(field) || !rowAt(task) ? task : [])),
    );
    // A commit may have said that it closes a task which was not here yet.
    if (named.length > 0) totals.closedThrough = undefined;
    settle({ reachesAll: named.some((id) => totals.contested.includes(id) || !names.follow(table.cellsOf(id))) });
    return true;
  }

  if (!saved) {
    const shared = readSharedChanges(store, sources);
    const skipped = replayInto(table, store, shared);
    totals.skipped = { count: skipped.length, first: skipped.slice(0, MOST_SKIPPED) };
    // A partial clone may get the missing ones later.
    isWhole = skipped.every(({ problem }) => problem !== "missing");
    keepCopies(shared);
    settle({ reachesAll: true });
  }

  const settled =
    <Args extends unknown[], Result>(read: (...args: Args) => Result) =>
    (...args: Args): Result => {
      settle();
      return read(...args);
    };
  return {
    ...{ ...world, sources, totals, followRefs },
    settle: () => settle(),
    task: settled((id) => listed([id])[0]),
    inListOrder: settled(listed),
    ignoredOn: (id) => countIgnored(parts.copies.get(id)),
    tasks: settled((which) => inOrder(rowOf, which?.closed ?? false).map(taskIn)),
    lines: settled((which) => inOrder((id, stored) => lineIn(id, stored, taskIn), which?.closed ?? false)),
    ranked: settled(rowAt),
    revision: settled(() => totals.revisions.at(-1)?.[0] ?? ""),
    derivedSince: settled((revision) => {
      const at = totals.revisions.findIndex(([word]) => word === revision);
      return at === -1 ? undefined : totals.revisions.slice(at + 1).flatMap(([, ...ids]) => ids);
    }),
    stubs: settled((trait) => {
      if (trait) return [...parts.stubs.matching([new RegExp(`"${trait}":`)])].map((entry) => stubOf(...entry));
      stubs ??= parts.stubs.map(stubOf);
      return stubs;
    }),
    first: settled((count, test) => {
      const leading = parts.stubs.leading(count, (id, stored) => [stubOf(id, stored)].find(test));
      return listed(firstInOrder(leading, count, inListOrder).map(({ id }) => id));
    }),
    texts: settled((sieves) => parts.texts.matching(sieves)),
    textsOf: settled((id) => parts.texts.get(id)),
    withTerms: settled((test) => parts.terms.map((id, terms) => (test(terms.split(" ")) ? id : "")).filter(Boolean)),
    moment: settled(() => ({ open: parts.open.texts(), closed: parts.closed.texts() })),
    changedSince: settled(({ open, closed }) => {
      const earlier = new Map<string, Task | undefined>();
      for (const [id, stored] of [...parts.open.changedSince(open), ...parts.closed.changedSince(closed)])
        earlier.set(id, stored ? rowOf(id, stored).task : earlier.get(id));
      return earlier;
    }),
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

/** Of the oldest that is kept, only the word is of use. */
function withRevision(earlier: readonly Revision[], ids: readonly string[]): Revision[] {
  const all: Revision[] = [...earlier, [Math.random().toString(36).slice(2), ...ids]];
  let [oldest, room] = [all.length - 1, MOST_IN_REVISIONS];
  for (; oldest > 0; oldest--) {
    room -= all[oldest]?.length ?? 0;
    if (room < 0) break;
  }
  return all.slice(oldest).map((one, at) => (at === 0 ? [one[0]] : one));
}

/** Take it under the log's lock, or before anything is read. */
export function snapshotKey(store: Store, statuses: Statuses): string {
  return JSON.stringify([logStamp(store), store.config.user, statuses]);
}
