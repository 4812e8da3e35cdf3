// Finds the commit that a note has been waiting for. The worktree's reflog tells, so no git hook is needed.
import { type Commit, commitsBetween, readCommits } from "../git/commits.ts";
import { headOfWorktree, markOfEntry, type ReflogEntry, readReflog, worktreeName } from "../git/reflog.ts";
import { resolveCommit } from "../git/refs.ts";
import type { Repository } from "../git/repository.ts";
import type { Note, Waiting } from "../store/note.ts";

const REFLOG_DEPTH = 2000;

export function waitFromHere(repo: Repository): Waiting {
  const [newest] = readReflog(repo, "HEAD", 1);
  return { worktree: worktreeName(repo), after: newest ? markOfEntry(newest) : "" };
}

export function nextCommitFor(repo: Repository, note: Note): Commit | undefined {
  // The Python tool does not say where or when in the reflog its pending notes were written.
  const head = note.waiting ? headOfWorktree(note.waiting.worktree) : "HEAD";
  const reflog = readReflog(repo, head, REFLOG_DEPTH);
  if (reflog.length === 0) return childOnTheWayTo(repo, head, note);
  const marked = reflog.findIndex((entry) => markOfEntry(entry) === note.waiting?.after);
  const beforeFirstCommit = note.waiting?.after === "" && note.anchor.sha === "";
  const isLater = ({ time }: ReflogEntry, at: number): boolean =>
    marked >= 0 ? at < marked : beforeFirstCommit || time > note.created - 1000;
  const branch = note.waiting?.branch;
  let isOnBranch = true;
  for (const { oid, action } of reflog.filter(isLater).reverse()) {
    if (branch && action.startsWith("checkout: moving from")) isOnBranch = action.endsWith(` to ${branch}`);
    if (isOnBranch && action.startsWith("commit")) return readCommits(repo, [oid])[0];
  }
  return undefined;
}

/** With reflogs off: the commit made on top of the one that was checked out. */
function childOnTheWayTo(repo: Repository, head: string, { anchor, waiting }: Note): Commit | undefined {
  const tip = resolveCommit(repo, waiting?.branch ? `refs/heads/${waiting.branch}` : head);
  if (!tip || !waiting) return undefined;
  const later = commitsBetween(repo, anchor.sha ? [anchor.sha] : [], [tip]);
  return later.find((commit) => (commit.parents[0] ?? "") === anchor.sha);
}
