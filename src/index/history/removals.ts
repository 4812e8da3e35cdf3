// Where commits took lines out of a file. Blame cannot tell, and their reason is the one to hear before putting them back.
import { linesRemovedBy } from "../../git/history/changed-lines.ts";
import type { Repository } from "../../git/repository.ts";
import { groupBy } from "../../platform/lists.ts";

export interface Removal {
  readonly commit: string;
  /** The number of the line above the place. */
  readonly after: number;
}

/** Blank lines and bare brackets belong to nobody in particular. */
export function saysSomething(line: string): boolean {
  return /[\w\u0080-\uFFFF]/.test(line);
}

/** Those that still stand in `lines`: what was on either side is together, and in one place only. */
export function removalsIn(
  repo: Repository,
  path: string,
  lines: readonly string[],
  commits: readonly string[],
): Removal[] {
  const trimmed = lines.map((line) => line.trim());
  const numbersOf = groupBy([...trimmed.keys()], (at) => trimmed[at]);
  return linesRemovedBy(repo, commits, path).flatMap(({ commit, above, lines: gone, below }) => {
    // A line that stands elsewhere in the file may only have moved.
    if (!gone.some((line) => saysSomething(line) && !numbersOf.has(line.trim()))) return [];
    const isAt = (start: number, wanted: readonly string[]): boolean =>
      wanted.every((line, at) => trimmed[start + at] === line.trim());
    const near = (numbersOf.get(below[0]?.trim()) ?? []).filter((at) => isAt(at - 1, above.slice(-1)));
    const isTelling = near.length === 1 && [above.at(-1), below[0]].every((line = "") => saysSomething(line));
    const [after, other] = isTelling ? near : near.filter((at) => isAt(at - above.length, [...above, ...below]));
    return after === undefined || other !== undefined ? [] : { commit, after };
  });
}

/** `before` gives each line's place in the text that `removals` were found in. */
export function carryRemovals(removals: readonly Removal[], before: readonly number[]): Removal[] {
  return removals.flatMap(({ commit, after }) => {
    const below = before.indexOf(after);
    return below > 0 && before[below - 1] === after - 1 ? { commit, after: below } : [];
  });
}
