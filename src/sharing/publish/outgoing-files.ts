// Which files a published note may name: those that git tracks, and those that the writer named.

import { filesEverCommitted } from "../../git/history/file-history.ts";
import type { Repository } from "../../git/repository.ts";
import { trackedFiles } from "../../git/tracked.ts";
import { existsInWorkTree } from "../../notes/typed-paths.ts";
import { unique } from "../../platform/lists.ts";
import type { Anchor, Note } from "../../store/formats/note.ts";
import { pathsCover } from "../../store/paths/globs.ts";
import { isWithin, nameOfFile } from "../../store/paths/repo-path.ts";

export interface NotedFiles {
  /** The note's, with nothing of any other file. */
  readonly anchor: Anchor;
  /** What was left out because git does not track it. */
  readonly untracked: readonly string[];
}

/** `committed` are the files of the note's commit, which may be on no branch any more. */
export function outgoingFiles(
  repo: Repository,
  { anchor, named }: Note,
  committed: () => readonly string[],
): NotedFiles & { readonly tracked: readonly string[] } {
  // Only a writer gives a glob or line numbers, which tells as much of a note that does not say what was typed.
  const typed = new Set([...(named?.paths ?? anchor.lines.map(({ path }) => path)), ...anchor.globs]);
  const marked = [...anchor.prints, ...anchor.watch].map(({ path }) => path).filter(pathsCover(anchor));
  const mentioned = unique([...anchor.paths, ...marked]);
  const tracked = repo.bare ? [] : [...trackedFiles(repo, anchor.globs.length > 0 ? ["."] : anchor.paths)];
  const isAmong = (files: readonly string[], path: string): boolean => files.some((file) => isWithin(file, path));
  const doubtful = mentioned.filter((path) => !typed.has(path) && !isAmong(tracked, path));
  // A file that is not here was deleted or renamed, or is on another branch.
  const absent = doubtful.filter((path) => !existsInWorkTree(repo, path));
  const elsewhere = absent.length > 0 ? [...filesEverCommitted(repo, absent), ...committed()] : [];
  const untracked = doubtful.filter((path) => !absent.includes(path) || !isAmong(elsewhere, path));

  const paths = anchor.paths.filter((path) => !untracked.includes(path));
  const covers = pathsCover({ paths, globs: anchor.globs });
  const mayLeave = ({ path }: { path: string }): boolean => covers(path) && !untracked.includes(path);
  const files = [...mentioned, ...tracked, ...elsewhere].filter((path) => mayLeave({ path }));
  const stems = new Set(files.map(nameOfFile));
  return {
    anchor: {
      ...anchor,
      paths,
      names: anchor.names.filter((name) => stems.has(name)),
      lines: anchor.lines.filter(mayLeave),
      prints: anchor.prints.filter(mayLeave),
      watch: anchor.watch.filter(mayLeave),
    },
    untracked,
    tracked: tracked.filter(covers),
  };
}
