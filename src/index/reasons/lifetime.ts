// What ends a commit's reason: a revert, or CommitLore's `Supersedes` and `Expires` trailers.
import { DAY } from "../../platform/clock.ts";
import { LIMITS } from "../../store/limits.ts";

export interface Lifetime {
  /** The commits that it reverts, and the records that it supersedes. */
  readonly undoes?: readonly string[];
  /** The ids of its own records. A squash may have several. */
  readonly recordIds?: readonly string[];
  /** When the last of them stops holding. */
  readonly expires?: number;
}

export function lifetimeOf(message: string): Lifetime {
  const all = (pattern: RegExp): string[] => message.match(pattern)?.slice(0, LIMITS.paths) ?? [];
  const undoes = all(/(?<=This reverts commit )[0-9a-f]{40,64}|(?<=^ {0,4}Supersedes: )r-[a-z\d]{6,64}\b/gm);
  const recordIds = all(/(?<=^ {0,4}Record-Id: )r-[a-z\d]{6,64}\b/gm);
  // A condition in words is not ours to judge.
  const ends = all(/(?<=^ {0,4}Expires: )\d{4}-\d\d-\d\d(?=\s*$)/gm).map((day) => Date.parse(day) + DAY);
  const expires = ends.length >= Math.max(1, recordIds.length) ? Math.max(...ends) : Number.NaN;
  return {
    ...(undoes.length > 0 && { undoes }),
    ...(recordIds.length > 0 && { recordIds }),
    ...(Number.isFinite(expires) && { expires }),
  };
}
