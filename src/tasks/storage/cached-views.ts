// Answers from the snapshot, which takes in what the refs have gained, and replays only when that is not enough.
import fs from "node:fs";
import { join } from "node:path";
import { OUT_OF_TIME } from "../../platform/clock.ts";
import { errorCode } from "../../platform/errors.ts";
import { isUnwritable } from "../../platform/files.ts";
import { stampOf } from "../../platform/stamp.ts";
import { type Store, writerOf } from "../../store/store.ts";
import { readStatuses, STATUSES_PATH } from "../model/status-file.ts";
import type { Statuses } from "../model/statuses.ts";
import type { Task } from "../model/task.ts";
import { type Overview, type OverviewOptions, overviewOf } from "../views/overview.ts";
import type { BacklogOptions } from "./backlog.ts";
import { logStamp, withLogLock } from "./event-log.ts";
import { StaleCache } from "./shards.ts";
import { hasFollowedRefs, replayedSnapshot, type Snapshot, savedSnapshot, snapshotKey } from "./snapshot.ts";
import { readSources, type Sources, sourcesStamp } from "./sources.ts";

type Options = Pick<BacklogOptions, "statuses">;

/** Milliseconds. A reader that has waited so long for a change to end replays for itself. */
const READERS_WAIT = 2000;

/** `read` may run again, so it must change nothing. */
export async function withTasks<Result>(
  store: Store,
  options: Options,
  read: (tasks: Snapshot) => Result | Promise<Result>,
): Promise<Result> {
  const statuses = options.statuses ?? readStatuses(store.repo);
  const sources = await readSources(store);
  // The second try is for a change that came between; the third for damage.
  for (let tries = 1; ; tries++) {
    try {
      const open = (): Snapshot => openSnapshot(store, sources, statuses, tries > 2);
      const snapshot = open();
      const isBehind = writerOf(store) && snapshot.totals.closedThrough !== sources.closings[0]?.commit;
      return await read(isBehind && (await followedCommits(store, statuses)) ? open() : snapshot);
    } catch (error) {
      if (!(error instanceof StaleCache) || tries > 2) throw error;
    }
  }
}

function openSnapshot(store: Store, sources: Sources, statuses: Statuses, isDamaged: boolean): Snapshot {
  const saved = (): Snapshot | undefined =>
    isDamaged ? undefined : savedSnapshot(store, sources, statuses, snapshotKey(store, statuses));
  const followed = (old: Snapshot | undefined): Snapshot =>
    old?.followRefs() ? old : replayedSnapshot(store, sources, statuses);
  const updated = (): Snapshot => {
    const [key, old] = [snapshotKey(store, statuses), saved()];
    if (old && hasFollowedRefs(old)) return old;
    const snapshot = followed(old);
    snapshot.save(key);
    return snapshot;
  };
  const first = saved();
  if (first && hasFollowedRefs(first)) return first;
  const deadline = Math.min(store.repo.deadline ?? Number.POSITIVE_INFINITY, Date.now() + READERS_WAIT);
  try {
    // Looking into a repository that has nothing of ours leaves nothing behind.
    if (fs.existsSync(store.dir)) return withLogLock(store, updated, deadline);
  } catch (error) {
    if (!isHeldUp(error)) throw error;
  }
  return followed(first);
}

function isHeldUp(error: unknown): boolean {
  return isUnwritable(error) || errorCode(error) === OUT_OF_TIME;
}

/** Any change first closes what the default branch's commits say they close. A read goes on where none can be made. */
async function followedCommits(store: Store, statuses: Statuses): Promise<boolean> {
  const { changeTasks } = await import("../edit/edit.ts");
  try {
    await changeTasks(store, { statuses }, () => undefined);
    return true;
  } catch (error) {
    if (isHeldUp(error)) return false;
    throw error;
  }
}

/** In list order. */
export function readTasks(store: Store, options: Options & { readonly closed?: boolean } = {}): Promise<Task[]> {
  return withTasks(store, options, (snapshot) => snapshot.tasks(options));
}

export function readOverview(store: Store, options: Options & OverviewOptions = {}): Promise<Overview> {
  return withTasks(store, options, (snapshot) => overviewOf(snapshot, options));
}

/** A few stat calls. It changes whenever a task may have, and is undefined for an instant after a ref moves. */
export function tasksStamp(store: Store): string | undefined {
  const refs = sourcesStamp(store);
  const list = stampOf([join(store.repo.root, STATUSES_PATH)]);
  return refs && list && `${logStamp(store)} ${list} ${refs}`;
}
