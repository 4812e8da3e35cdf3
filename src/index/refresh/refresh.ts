// Brings the index up to date. When nothing has moved, that takes a few stat calls and no git process.

import { BRANCH_PREFIXES } from "../../git/history/branches.ts";
import { listRefs, refStoragePaths } from "../../git/refs.ts";
import type { Progress } from "../../platform/progress.ts";
import { stampOf } from "../../platform/stamp.ts";
import { SHELVES, shelfPath } from "../../store/private-log.ts";
import { LOGBOOK_PREFIXES } from "../../store/refs/ref-names.ts";
import type { Store } from "../../store/store.ts";
import { findDefault } from "../../store/team/default-branch.ts";
import { learntDefaultsPath } from "../../store/team/learnt-defaults.ts";
import { scanChanges } from "../history/changed-paths.ts";
import { followCheckout } from "../history/checkout.ts";
import { forgetRefStamps, readMeta, writeMeta } from "../meta.ts";
import { isSummaryOf, unmovedRefs, type Watched, writeSummary } from "../noted-files.ts";
import { readPathFilter } from "../path-filter.ts";
import { labelValues } from "../queries/notes.ts";
import { type Database, isUnavailable } from "../sqlite.ts";
import { drainQueue, requeueMissing } from "./drain-queue.ts";
import { followPrivateLog } from "./follow-private.ts";
import { driftFrom, followRefs } from "./follow-refs.ts";
import { followTeam, markKeysApplied } from "./follow-team.ts";
import { readCorpus } from "./note-rows.ts";

export interface RefreshOptions {
  /** Also look for the changes that only a slower check finds. A hook does not. */
  readonly thorough: boolean;
  readonly progress?: Progress;
  /** Makes the rows of commits and decision records, once the history is known. */
  readonly derive: () => { isDone: boolean; hasChanged: boolean };
}

const PREFIXES = [...LOGBOOK_PREFIXES, ...BRANCH_PREFIXES];

export function refreshIndex(store: Store, index: Database, { thorough, progress, derive }: RefreshOptions): void {
  // Taken before anything is read, so that what moves meanwhile is noticed next time.
  const shelves = watch(SHELVES.map((shelf) => shelfPath(store, shelf)));
  const refs =
    unmovedRefs(store.repo, store.dir) ?? watch([...refStoragePaths(store.repo, PREFIXES), learntDefaultsPath(store)]);
  followPrivateLog(store, index, shelves.stamp, { thorough });
  const isCurrent = followGit(store, index, refs.stamp);
  if (thorough) requeueMissing(index);
  const drained = drainQueue(store, index, progress);
  markKeysApplied(index);
  if (readCorpus(index).notes > 0) scanChanges(store, index, progress);
  const { isDone, hasChanged } = derive();
  if (isCurrent && isDone && shelves.stamp && !index.isInMemory)
    summarise(store, index, [shelves, refs], drained > 0 || hasChanged);
}

function watch(paths: readonly string[]): Watched {
  return { paths, stamp: stampOf(paths) };
}

function summarise({ repo, dir }: Store, index: Database, watched: readonly Watched[], hasNewRows: boolean): void {
  try {
    if (hasNewRows || !isSummaryOf(repo, dir, watched))
      writeSummary(repo, dir, { watched, commands: labelValues(index, "command"), filter: readPathFilter(index) });
  } catch (error) {
    // Where .git cannot be written the summary stays stale, which only costs time.
    if (!isUnavailable(error)) throw error;
  }
}

/** True if the index now holds the refs as they were at the stamp `files`. */
function followGit(store: Store, index: Database, files: string | undefined): boolean {
  const { repo, config } = store;
  const key = `refs-stamp:${repo.gitDir}`;
  const stamp = files && [config.user, config.device, config.remote, config.upstream, files].join(" ");
  if (stamp !== undefined && stamp === readMeta<string>(index, key)) return true;
  const refs = listRefs(repo, PREFIXES);
  const found = findDefault(store, refs);
  const { signers } = followTeam(store, index, found);
  followRefs(store, index, refs, signers);
  return index.transaction(() => {
    followCheckout(store, index, refs, found);
    // Another process may have written an older view of the refs between our transactions.
    const { gone, moved } = driftFrom(store, index, refs, signers);
    const isCurrent = stamp !== undefined && gone.length + moved.length === 0;
    if (isCurrent) writeMeta(index, key, stamp);
    else forgetRefStamps(index);
    return isCurrent;
  });
}
