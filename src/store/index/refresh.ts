// Brings the index up to date. When nothing has moved, that takes a few stat calls and no git process.

import { BRANCH_PREFIXES } from "../../git/branches.ts";
import { listRefs, refStoragePaths } from "../../git/refs.ts";
import type { Progress } from "../../platform/progress.ts";
import { stampOf } from "../../platform/stamp.ts";
import { LOGBOOK_PREFIXES } from "../ref-names.ts";
import type { Store } from "../store.ts";
import { scanChanges } from "./changed-paths.ts";
import { followCheckout } from "./checkout.ts";
import { drainQueue, requeueMissing } from "./drain-queue.ts";
import { followPrivateLog } from "./follow-private.ts";
import { driftFrom, followRefs } from "./follow-refs.ts";
import { followTeam } from "./follow-team.ts";
import { forgetRefStamps, readMeta, writeMeta } from "./meta.ts";
import { readCorpus } from "./note-rows.ts";
import type { Database } from "./sqlite.ts";

export interface RefreshOptions {
  /** Also look for the changes that only a slower check finds. A hook does not. */
  readonly thorough: boolean;
  readonly progress?: Progress;
}

const PREFIXES = [...LOGBOOK_PREFIXES, ...BRANCH_PREFIXES];

export function refreshIndex(store: Store, index: Database, { thorough, progress }: RefreshOptions): void {
  followPrivateLog(store, index, { thorough });
  followGit(store, index);
  if (thorough) requeueMissing(index);
  drainQueue(store, index, progress);
  if (readCorpus(index).notes > 0) scanChanges(store, index, progress);
}

function followGit(store: Store, index: Database): void {
  const { repo, config } = store;
  const key = `refs-stamp:${repo.gitDir}`;
  // Taken before the refs are read, so that a ref that moves meanwhile is noticed next time.
  const files = stampOf(refStoragePaths(repo, PREFIXES));
  const stamp = files && [config.user, config.device, config.remote, files].join(" ");
  if (stamp !== undefined && stamp === readMeta<string>(index, key)) return;
  const refs = listRefs(repo, PREFIXES);
  const { signers } = followTeam(store, index, refs);
  followRefs(store, index, refs, signers);
  index.transaction(() => {
    followCheckout(store, index, refs);
    // Another process may have written an older view of the refs between our transactions.
    const { gone, moved } = driftFrom(store, index, refs, signers);
    if (stamp !== undefined && gone.length + moved.length === 0) writeMeta(index, key, stamp);
    else forgetRefStamps(index);
  });
}
