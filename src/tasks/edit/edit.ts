// Changes tasks. The log is read, judged and added to under one lock, which is what makes a claim atomic.
import { LogbookError } from "../../platform/errors.ts";
import { sha256 } from "../../platform/hash.ts";
import { newRecordId } from "../../store/formats/ids.ts";
import { requireWriter, type Store } from "../../store/store.ts";
import { followCommits } from "../check/follow-commits.ts";
import type { Cells } from "../model/cells.ts";
import type { World } from "../model/derive.ts";
import { cellName, type Field, HIGHEST_TICK, type Values } from "../model/fields.ts";
import { readStatuses } from "../model/status-file.ts";
import type { BacklogOptions } from "../storage/backlog.ts";
import {
  appendEvents,
  changesOf,
  eraseFromLog,
  TASK_FORMAT,
  type TaskEvent,
  withLogLock,
} from "../storage/event-log.ts";
import { StaleCache } from "../storage/shards.ts";
import { hasFollowedRefs, replayedSnapshot, type Snapshot, savedSnapshot, snapshotKey } from "../storage/snapshot.ts";
import { readSources } from "../storage/sources.ts";
import { checkTime } from "./input.ts";

/** Who makes a change. Both are absent for a person. */
export interface Actor extends Pick<BacklogOptions, "statuses"> {
  readonly agent?: string;
  readonly session?: string;
  /** What it writes is strangers' text, to be sanitised like a teammate's. */
  readonly quotes?: boolean;
}

/** New values by cell: `title`, or `tag/perf`. */
export type CellValues = { [Name in Field as Name | `${Name}/${string}`]?: Values[Name] | null };

export function cell<Name extends Field>(field: Name, item: string, value: Values[Name] | null): CellValues {
  return Object.fromEntries([[cellName({ field, item }), value]]) as CellValues;
}

export interface When {
  /** When it first happened, in Unix milliseconds, if that was not now. */
  readonly at?: number;
}

export interface Origin extends When {
  /** Names it for good: nothing is made twice from one key. It stays private. */
  readonly key?: string;
}

type Extras = Pick<TaskEvent, "borrowed" | "slug_from"> & When;

/** The tasks as they stand, which each write changes at once. Nothing is saved if the work throws. */
export interface Edit extends Snapshot {
  readonly actor: Actor;
  /** What this edit has written so far. */
  readonly events: readonly TaskEvent[];
  write(task: Cells, set: CellValues, extras?: Extras): void;
  /** Takes a task's events out of the private log. */
  erase(task: Cells): void;
  /** Higher than any task's. */
  nextPosition(): number;
}

/** `work` runs again if the snapshot turns out to be damaged, so it must change nothing but tasks. */
export async function changeTasks<Result>(store: Store, actor: Actor, work: (edit: Edit) => Result): Promise<Result> {
  requireWriter(store);
  const statuses = actor.statuses ?? readStatuses(store.repo);
  const sources = await readSources(store);
  const key = (): string => snapshotKey(store, statuses);
  const change = (snapshot: Snapshot, isSaved: boolean): Result => {
    const [erased, { closedThrough }] = [new Set<string>(), snapshot.totals];
    const [ofCommits, edit] = [editOf(snapshot, {}, erased), editOf(snapshot, actor, erased)];
    followCommits(ofCommits);
    const result = work(edit);
    snapshot.settle();
    const events = [...ofCommits.events, ...edit.events];
    appendEvents(store, events);
    eraseFromLog(store, erased);
    if (!isSaved || events.length + erased.size > 0 || closedThrough !== snapshot.totals.closedThrough)
      snapshot.save(key());
    return result;
  };
  return withLogLock(store, () => {
    const saved = savedSnapshot(store, sources, statuses, key());
    try {
      if (saved && hasFollowedRefs(saved)) return change(saved, true);
      if (saved?.followRefs()) return change(saved, false);
    } catch (error) {
      if (!(error instanceof StaleCache)) throw error;
    }
    return change(replayedSnapshot(store, sources, statuses), false);
  });
}

function editOf(snapshot: Snapshot, actor: Actor, erased: Set<string>): Edit {
  const { table, totals, user } = snapshot;
  const events: TaskEvent[] = [];
  return {
    ...{ ...snapshot, actor, events },
    write(task, set, { at = Date.now(), borrowed = actor.quotes, ...extras } = {}) {
      if (Object.keys(set).length === 0) return;
      const tick = nextTick(snapshot, task);
      const stamp = { format: TASK_FORMAT, id: newRecordId(Date.now()), tick, at: checkTime(at), agent: actor.agent };
      const event = { ...stamp, task: task.id, set, seen: lastTextSeen(task), borrowed, ...extras };
      const changes = changesOf(event, user);
      if (changes.length < Object.keys(set).length) throw new Error(`Not all of ${Object.keys(set)} can be stored`);
      table.apply(changes);
      events.push(event);
      totals.lastPosition = Math.max(totals.lastPosition, set.position ?? 0);
    },
    erase(task) {
      table.erase(task);
      erased.add(task.id);
    },
    nextPosition: () => Math.floor(totals.lastPosition) + 1,
  };
}

function nextTick({ table, names }: World, task: Cells): number {
  const { tick, user } = task.latest ?? { tick: 0 };
  if (tick < HIGHEST_TICK) return Math.max(table.lastTick, tick) + 1;
  throw new LogbookError(
    "task-pinned",
    `User ${user} has made a change to ${names.slugOf(task)} that none can follow.`,
    {
      hint: `Logbook never writes such a change. \`logbook trust --block ${user}\` sets their changes aside.`,
      remedy: { operation: "sharing.trust", arguments: { user, block: true } },
    },
  );
}

function lastTextSeen({ history }: Cells): number | undefined {
  const texts = history.filter(({ own, field }) => !own && (field === "title" || field === "body"));
  return texts.reduce((highest, { tick }) => Math.max(highest, tick), 0) || undefined;
}

/** The id of what was made from `key`, even if that has been deleted since. */
export function madeFrom({ table }: Pick<World, "table">, key: string): string | undefined {
  return table.made(sha256(key).slice(0, 32));
}

/** Keeps a value for `madeFrom` to give. Keys may hold text, so only a hash is kept. */
export function remember(edit: Edit, key: string, value: string): void {
  if (madeFrom(edit, key) !== value) edit.write(edit.table.project, cell("key", sha256(key).slice(0, 32), value));
}

/** Runs `make`, which gives an id, unless something was made from the key before. */
export function once(edit: Edit, key: string | undefined, make: () => string): string {
  const earlier = key === undefined ? undefined : madeFrom(edit, key);
  if (earlier !== undefined) return earlier;
  const id = make();
  if (key !== undefined) remember(edit, key, id);
  return id;
}
