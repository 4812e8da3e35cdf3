// Planned changes to one clone's wiring, with what is needed to work it out.
import type { Repository } from "../../git/repository.ts";
import { asLogbookError, type LogbookError } from "../../platform/errors.ts";
import type { Store } from "../../store/store.ts";
import { bytesOnDisk, type Level, PlannedFiles } from "./file-changes.ts";
import { type AllOriginals, type Entry, hashOf, originalOf, readOriginals } from "./originals.ts";

export interface FilePlan {
  readonly store: Store;
  /** The path of bin/logbook.js. */
  readonly launcher: string;
  readonly files: PlannedFiles;
  readonly allOriginals: AllOriginals;
  /** Files that could not be understood. They are left alone, and the rest goes on. */
  readonly faults: LogbookError[];
  /** What the person should know about files that are left as they are. */
  readonly remarks: Set<string>;
}

export function newPlan(store: Store, launcher: string): FilePlan {
  return {
    store,
    launcher,
    files: new PlannedFiles(),
    allOriginals: readOriginals(store),
    faults: [],
    remarks: new Set(),
  };
}

/** The same plan, seen from another worktree. */
export function inWorktree(plan: FilePlan, repo: Repository): FilePlan {
  return { ...plan, store: { ...plan.store, repo } };
}

export function orNoteFault(plan: FilePlan, work: () => void): void {
  try {
    work();
  } catch (error) {
    const fault = asLogbookError(error);
    if (!plan.faults.some(({ message }) => message === fault.message)) plan.faults.push(fault);
  }
}

export function entryOf({ allOriginals }: FilePlan, path: string, level: Level): Entry | undefined {
  return allOriginals[level === "user" ? "user" : "clone"].files.get(path);
}

/** Puts back what the file held before us, if it is still as we left it. */
export function restoreIfUntouched(plan: FilePlan, path: string, level: Level): boolean {
  const entry = entryOf(plan, path, level);
  if (entry?.written !== hashOf(bytesOnDisk(path))) return false;
  plan.files.put(path, originalOf(entry), { level, isScript: entry.isScript, isReleased: true });
  return true;
}
