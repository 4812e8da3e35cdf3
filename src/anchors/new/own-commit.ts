// The commit that a note is about. The one that was checked out when it was written may be other work.
import { changesOfCommits, type FileChange } from "../../git/history/changes.ts";
import { type Commit, commitIdsBetween, readCommits } from "../../git/history/commits.ts";
import type { Repository } from "../../git/repository.ts";
import type { Note, Print } from "../../store/formats/note.ts";
import { pathsCover } from "../../store/paths/globs.ts";
import { blobsOf, type Edit, editsOf, readFiles } from "../fingerprints/edits.ts";
import { printOfNamedLines } from "../fingerprints/named-lines.ts";
import { coverageOf, marksAddedBy } from "../fingerprints/prints.ts";
import { changesOfCommit } from "./make-anchor.ts";

export interface OwnCommit {
  readonly commit: Commit;
  readonly changes: readonly FileChange[];
}

const MOST_SEARCHED = 200;
const TWIN_SHARE = 0.6;

/** The one that the writer named, or else the latest from `written` back to `base` that changes what is noted. */
export function ownCommitOf(
  repo: Repository,
  { anchor, kind, named }: Note,
  written: Commit,
  base: string | undefined,
): OwnCommit | undefined {
  const covers = pathsCover(anchor);
  const isNoted = (change: FileChange): boolean => {
    if (!covers(change.path) && !(change.from && covers(change.from))) return false;
    if (kind === "change" || !anchor.lines.some(({ path }) => path === change.path)) return true;
    const watch = anchor.watch.find(({ path }) => path === change.path);
    return editsOf([change], readFiles(repo, blobsOf([change]))).some((edit) => printOfNamedLines(edit, watch));
  };
  const changes = changesOfCommit(repo, written, anchor.merge_base || undefined);
  if (named?.commit || changes.some(isNoted)) return { commit: written, changes };
  if (written.oid === base) return undefined;
  const earlier = commitIdsBetween(repo, base ? [base] : [], [written.oid]).slice(1, MOST_SEARCHED);
  const [oid, itsChanges = []] = [...changesOfCommits(repo, earlier)].find(([, some]) => some.some(isNoted)) ?? [];
  const [commit] = oid ? readCommits(repo, [oid]) : [];
  return commit && { commit, changes: itsChanges };
}

/** The latest commit from `start` back to `base` that adds the printed lines too, which a reader could take for the note's. */
export function earlierTwin(
  repo: Repository,
  prints: readonly Print[],
  start: string,
  base?: string,
): string | undefined {
  if (prints.length === 0 || start === base) return undefined;
  const earlier = commitIdsBetween(repo, base ? [base] : [], [start]).slice(0, MOST_SEARCHED);
  const touching = [...changesOfCommits(repo, earlier)].map(
    ([oid, changes]) => [oid, changes.filter(({ path }) => prints.some((print) => print.path === path))] as const,
  );
  const files = readFiles(repo, blobsOf(touching.flatMap(([, changes]) => changes)));
  const addsThem = (edit: Edit): boolean =>
    prints.some((print) => {
      const added = marksAddedBy(edit);
      const { found, total } = coverageOf(print, ({ mark }) => added.has(mark));
      return print.path === edit.path && found >= total * TWIN_SHARE;
    });
  return touching.find(([, changes]) => editsOf(changes, files).some(addsThem))?.[0];
}
