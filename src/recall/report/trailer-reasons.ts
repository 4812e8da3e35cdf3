// The reasons that a range's own commits give in trailers. They are reviewed with the pull request, so they count whoever
// wrote them. They are read from git, since the index has only the commits of the default branch and of a worktree.
import { changesOfCommits } from "../../git/history/changes.ts";
import { type CommitInFull, readCommitsInFull } from "../../git/history/commits.ts";
import { authorshipOf } from "../../index/history/commit-authors.ts";
import type { CommitNode } from "../../index/history/commit-graph.ts";
import { clipBody } from "../../index/reasons/clip-body.ts";
import { reasonInTrailers } from "../../index/reasons/trailers.ts";
import { noteOfCommit } from "../../notes/inferred/commit-note.ts";
import type { Reader } from "../../notes/read/reader.ts";
import { withState } from "../../notes/read/state.ts";
import { type NoteView, viewOf } from "../../notes/read/view.ts";

export interface TrailerReasons {
  /** Oldest first. */
  readonly views: readonly NoteView[];
  /** The files that their commits change. */
  readonly explained: ReadonlySet<string>;
}

/** `reader` stands at the end of the range, and `range` has its commits, children first. */
export function trailerReasons(reader: Reader, range: readonly CommitNode[]): TrailerReasons {
  const { store } = reader;
  const seqs = new Map(range.map(({ oid, seq }) => [oid, seq]));
  const commits = readCommitsInFull(store.repo, [...seqs.keys()]);
  const reasoned = standing(commits).flatMap((commit) => {
    const fields = commit.parents.length <= 1 && reasonInTrailers(commit.message);
    return fields ? [{ commit, fields }] : [];
  });
  const changes = changesOfCommits(
    store.repo,
    reasoned.map(({ commit }) => commit.oid),
  );
  const filesOf = ({ oid }: CommitInFull): string[] => (changes.get(oid) ?? []).map(({ path }) => path);
  const told = authorshipOf(store);
  const notes = reasoned.reverse().map(({ commit, fields }) => {
    const note = noteOfCommit(commit, filesOf(commit));
    const brief = clipBody({ summary: note.body.summary, ...fields });
    const copy = { own: true, scope: "shared", verdict: "unverified", pending: false } as const;
    return {
      ...copy,
      ...told(commit),
      key: seqs.get(commit.oid) ?? 0,
      note,
      brief,
      user: "",
      device: "",
      privateFields: [],
      differingDevices: [],
    };
  });
  return {
    views: withState(reader, notes, { sharedOnly: true }).map(viewOf),
    explained: new Set(reasoned.flatMap(({ commit }) => filesOf(commit))),
  };
}

/** Those that no later commit of the range has reverted. */
function standing(commits: readonly CommitInFull[]): CommitInFull[] {
  const reverted = new Set<string>();
  return commits.filter(({ oid, message }) => {
    if (reverted.has(oid)) return false;
    for (const [, undone = ""] of message.matchAll(/^This reverts commit ([0-9a-f]{40,64})/gm)) reverted.add(undone);
    return true;
  });
}
