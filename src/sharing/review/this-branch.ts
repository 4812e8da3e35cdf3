// Whether a note of this clone's belongs to the work of the branch that is checked out.
import { branchesUnder } from "../../git/history/branches.ts";
import { readReflog } from "../../git/history/reflog.ts";
import { listRefs } from "../../git/refs.ts";
import type { Reader } from "../../notes/read/reader.ts";
import type { NoteWithState } from "../../notes/read/state.ts";

const LONGEST_REFLOG = 5000;

export function ofThisBranch({ store: { repo }, checkout }: Reader): (held: NoteWithState) => boolean {
  const { branch, defaultBranch, graph, head } = checkout;
  const before = branch !== undefined && branch === defaultBranch ? checkout.accepted : checkout.defaultHistory;
  const local = branchesUnder(listRefs(repo, ["refs/heads"]), "refs/heads");
  const reflog = branch === undefined ? [] : readReflog(repo, `refs/heads/${branch}`, LONGEST_REFLOG);
  const formerNames = reflog.flatMap(({ action }) => action.match(/^Branch: renamed refs\/heads\/(\S+)/)?.[1] ?? []);
  // Its name may have been used before, for other work.
  const first = reflog.at(-1);
  const since = first?.action.startsWith("branch: Created") ? first.time : 0;

  return ({ note, placement, branch: writtenOn = "" }) => {
    const { anchor, named, kind, created } = note;
    const seq = placement.commit === null ? undefined : graph.find(placement.commit)?.seq;
    const isInWork = seq !== undefined && head.has(seq) && !before.has(seq);
    const isWrittenHere =
      created >= since && (writtenOn === branch || (formerNames.includes(writtenOn) && !local.has(writtenOn)));
    if (isInWork) {
      // Any other note only stands beside its commit, which a branch that was cut from here has too.
      const isAboutCommit =
        kind === "change" || named?.commit || (anchor.uncommitted && placement.commit !== anchor.sha);
      return Boolean(isAboutCommit) || isWrittenHere || !local.has(writtenOn) || writtenOn === branch;
    }
    // Its commit is another branch's, or was dropped.
    if (placement.state === "branch" || placement.state === "orphaned") return false;
    const isOnOlderCommit = named?.commit && placement.state === "exact" && branch !== defaultBranch;
    return isWrittenHere && !isOnOlderCommit;
  };
}
