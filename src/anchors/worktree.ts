import { GIT_FAILED } from "../git/failures.ts";
import { isPartialClone } from "../git/repository.ts";
import type { Checkout } from "../index/history/checkout.ts";
import { type Database, isUnavailable } from "../index/sqlite.ts";
import { OUT_OF_TIME } from "../platform/clock.ts";
import { errorCode } from "../platform/errors.ts";
import type { Progress } from "../platform/progress.ts";
import type { Store } from "../store/store.ts";
import type { FileRuns } from "./fingerprints/runs.ts";
import type { WorktreeMemory } from "./worktree-memory.ts";

/** Where notes are being placed: one worktree, and the index. */
export interface IndexedWorktree {
  readonly store: Store;
  readonly index: Database;
  readonly checkout: Checkout;
  readonly progress?: Progress;
  /** Told when a hook's time ran out before the work was done. */
  readonly onUnfinished?: () => void;
  /** Where freshness reads files, in place of the work tree. */
  readonly readFile?: (path: string) => FileRuns | undefined;
  readonly memory?: WorktreeMemory;
}

/** A command that reads the work tree, and so can afford to look everywhere. */
export function isUnhurried({ store, readFile }: IndexedWorktree): boolean {
  return store.repo.deadline === undefined && !readFile;
}

/** Runs work that reads file contents from git. Where that cannot be done now, what it would tell stays unknown. */
export function ifPossible<Result>(
  { store: { repo }, onUnfinished }: IndexedWorktree,
  work: () => Result,
): Result | undefined {
  if (repo.isOffline && isPartialClone(repo)) return undefined;
  try {
    return work();
  } catch (error) {
    const isHurried = repo.deadline !== undefined;
    if (errorCode(error) === OUT_OF_TIME) onUnfinished?.();
    else if (!(isHurried && isUnavailable(error)) && !(errorCode(error) === GIT_FAILED && isPartialClone(repo)))
      throw error;
    return undefined;
  }
}
