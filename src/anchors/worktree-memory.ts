// What judging notes looks up again and again. A reader that judges a batch at a time hands it from one to the next.
import type { DirtyFile } from "../git/history/changes.ts";
import type { Rename } from "../index/history/changed-paths.ts";
import type { Touch } from "./follow/touches.ts";

/** It holds for one HEAD, one index and one state of the work tree. */
export class WorktreeMemory {
  readonly renamesFrom = new Map<string, Rename[]>();
  readonly renamesOutOf = new Map<string, Rename[]>();
  readonly touches = new Map<string, { after: number; touches: Touch[] }>();
  /** For a file's present name alone. Whether a search is final is stored, so that asks git afresh. */
  dirty: readonly DirtyFile[] | undefined;
}
