// Opens the index for reading, up to date, and heals it where it must.

import type { IndexedWorktree } from "../../anchors/worktree.ts";
import { GIT_FAILED } from "../../git/failures.ts";
import { listRefs } from "../../git/refs.ts";
import { isPartialClone } from "../../git/repository.ts";
import { readCheckout } from "../../index/history/checkout.ts";
import { authorsOf } from "../../index/history/histories.ts";
import { discardIndex, openIndex, openIndexInMemory } from "../../index/open.ts";
import { readCurrentTeam } from "../../index/refresh/follow-team.ts";
import { refreshIndex } from "../../index/refresh/refresh.ts";
import { type Database, isRuined, isUnavailable, SQLITE_MISSING } from "../../index/sqlite.ts";
import { OUT_OF_TIME, outOfTime } from "../../platform/clock.ts";
import { errorCode } from "../../platform/errors.ts";
import type { Progress } from "../../platform/progress.ts";
import { LOGBOOK_PREFIXES } from "../../store/refs/ref-names.ts";
import { type Store, writerOf } from "../../store/store.ts";
import { policyFrom } from "../../store/team/current-policy.ts";
import { NOBODY_KNOWN } from "../../store/team/people.ts";
import { CLOSED_POLICY, type Policy } from "../../store/team/policy.ts";
import { type Trust, trustIn } from "../../trust/trust.ts";
import { type FollowOptions, followCommits } from "../inferred/follow-commits.ts";
import { followRecords } from "../inferred/follow-records.ts";
import { fileMovedNotes } from "../upkeep/file-moves.ts";
import { followNewCommits } from "../upkeep/follow-code.ts";
import { conditionsOf } from "./state.ts";

export interface Reader extends IndexedWorktree {
  readonly trust: Trust;
  readonly policy: Policy;
  /** An agent is asking. */
  readonly isForAgent?: boolean;
  /** In a hook, when blame must stop, so that the rest of the answer has time too. */
  readonly blameDeadline?: number;
  /** Why the index is not as it should be: rebuilt, held in memory, or behind. */
  readonly trouble: unknown;
}

export interface ReadOptions {
  /** Wait until all commit messages have been read for their reasons. */
  readonly withReasons?: boolean;
  /** Only trust is asked about, so the rows of new commits and decision records are left to the next reader. */
  readonly isForTrust?: boolean;
  readonly progress?: Progress;
  readonly agent?: string;
}

const COMMAND_WAIT = 3000;
const HOOK_WAIT = 150;

/** `read` may run twice, so it must change nothing but the index. */
export async function withReader<Result>(
  store: Store,
  { progress, agent, withReasons = false, isForTrust }: ReadOptions,
  read: (reader: Reader) => Result,
): Promise<Result> {
  let trouble: unknown;
  const readFrom = (index: Database): Result => {
    refreshIndex(store, index, {
      thorough: true,
      progress,
      derive: () =>
        isForTrust ? { isDone: false, hasChanged: false } : derive(store, index, { withReasons, progress }),
    });
    return read({ ...readerOf(store, index, trouble), progress, isForAgent: agent !== undefined });
  };
  // Looking into a repository that has nothing of ours leaves nothing behind.
  if (!writerOf(store) && listRefs(store.repo, LOGBOOK_PREFIXES).length === 0)
    return closing(await openIndexInMemory(), readFrom);
  for (let attempt = 0; attempt < 2; attempt++) {
    try {
      return await withIndexFile(store, COMMAND_WAIT, readFrom);
    } catch (error) {
      if (!isRuined(error) && !isUnavailable(error)) throw error;
      trouble = error;
      if (!isRuined(error)) break;
    }
  }
  return closing(await openIndexInMemory(), readFrom);
}

/** For work that must succeed even where SQLite does not load. */
export async function ifIndexWorks<Result>(
  store: Store,
  options: ReadOptions,
  read: (reader: Reader) => Result,
): Promise<Result | undefined> {
  try {
    return await withReader(store, options, read);
  } catch (error) {
    if (errorCode(error) === SQLITE_MISSING) return undefined;
    throw error;
  }
}

/** For hooks: catches up only until the repository's deadline, and then answers from what the index has. */
export function withHurriedReader<Result>(store: Store, read: (reader: Reader) => Result): Promise<Result> {
  return withIndexFile(store, HOOK_WAIT, (index) => {
    let reader: Reader;
    try {
      reader = index.inOneWrite(() => {
        refreshIndex(store, index, { thorough: false, derive: () => derive(store, index, { withReasons: true }) });
        return readerOf(store, index, undefined);
      });
    } catch (error) {
      const lacksBlob = errorCode(error) === GIT_FAILED && isPartialClone(store.repo);
      if (errorCode(error) !== OUT_OF_TIME && !isUnavailable(error) && !lacksBlob) throw error;
      reader = readerOf(store, index, error);
    }
    return read(reader);
  });
}

/** A ruined index is discarded here, because the next reader might never touch the damaged page. The error still passes. */
async function withIndexFile<Result>({ dir }: Store, wait: number, work: (index: Database) => Result): Promise<Result> {
  try {
    return closing(await openIndex(dir, wait), work);
  } catch (error) {
    if (isRuined(error)) discardIndex(dir);
    throw error;
  }
}

/** Without `init` there is no index to keep them in, and each command would read all history again. */
function derive(store: Store, index: Database, options: FollowOptions): { isDone: boolean; hasChanged: boolean } {
  if (!writerOf(store)) return { isDone: true, hasChanged: false };
  const { isDone, hasChanged } = followCommits(store, index, options);
  return { isDone, hasChanged: followRecords(store, index) || hasChanged };
}

function readerOf(store: Store, index: Database, trouble: unknown): Reader {
  const checkout = readCheckout(store, index);
  // Until the index has seen the default branch, nothing says what its policy allows.
  const team = readCurrentTeam(index);
  const policy = team ? policyFrom(store, team.files) : CLOSED_POLICY;
  const [committers, knowsKeys] = [authorsOf(index, "accepted"), team?.isKnown === true];
  const trust = trustIn(store, policy, { committers, knowsKeys, people: team?.people ?? NOBODY_KNOWN });
  const reader = { store, index, checkout, policy, trust, trouble };
  let isUnfinished = false;
  const upkeeper = {
    ...reader,
    onUnfinished: () => {
      isUnfinished = true;
    },
  };
  fileMovedNotes(upkeeper);
  followNewCommits(upkeeper, (notes) => conditionsOf(upkeeper, notes));
  return isUnfinished ? { ...reader, trouble: trouble ?? outOfTime() } : reader;
}

function closing<Result>(index: Database, work: (index: Database) => Result): Result {
  try {
    return work(index);
  } finally {
    index.close();
  }
}
