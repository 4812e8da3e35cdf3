// The gate of `--require-note`: which changed files must have a reason, and have none.
import { type FileChange, knownFiles } from "../../git/history/changes.ts";
import type { Repository } from "../../git/repository.ts";
import type { NoteWithState } from "../../notes/read/state.ts";
import { requireRepoPath } from "../../notes/typed-paths.ts";
import { lastOf } from "../../notes/upkeep/records.ts";
import { matcherFor } from "../../notes/write/noted-paths.ts";
import { givesReason } from "../../store/formats/note.ts";
import { pathsCover } from "../../store/paths/globs.ts";
import { isWithin } from "../../store/paths/repo-path.ts";

export interface Gate {
  readonly missing: readonly string[];
  /** The globs that match no file at all, and so are probably slips. */
  readonly idle: readonly string[];
}

export function checkRequired(
  repo: Repository,
  { cwd, globs }: { cwd: string; globs: readonly string[] },
  changes: readonly FileChange[],
  reasons: readonly NoteWithState[],
  explainedByCommits: ReadonlySet<string>,
): Gate {
  if (globs.length === 0) return { missing: [], idle: [] };
  const rules = globs.map((typed) => {
    const glob = requireRepoPath(repo, cwd, typed);
    const matches = matcherFor(glob);
    return { typed, covers: (path: string): boolean => isWithin(path, glob) || matches(path) };
  });
  const explained = reasons
    .filter(({ note, condition, upkeep }) => givesReason(note) && !condition.revertedBy && !lastOf(upkeep, "retire"))
    .map(({ note: { anchor }, condition }) =>
      pathsCover({ paths: [...anchor.paths, ...condition.paths], globs: [...anchor.globs, ...condition.globs] }),
    );
  const namesOf = ({ path, from }: FileChange): string[] => (from ? [path, from] : [path]);
  const missing = changes
    .filter((change) => rules.some(({ covers }) => namesOf(change).some(covers)))
    .filter((change) => !namesOf(change).some((path) => explainedByCommits.has(path)))
    .filter((change) => !explained.some((covers) => namesOf(change).some(covers)));
  const files = [...changes.flatMap(namesOf), ...knownFiles(repo)];
  return {
    missing: missing.map(({ path }) => path),
    idle: rules.filter(({ covers }) => !files.some(covers)).map(({ typed }) => typed),
  };
}
