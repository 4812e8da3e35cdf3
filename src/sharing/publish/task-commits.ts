// A claim and a closing record whatever was checked out, which may be other work that nobody has pushed.
import { readCommits, readMessages } from "../../git/history/commits.ts";
import { type Cells, holds } from "../../tasks/model/cells.ts";
import type { Change } from "../../tasks/model/fields.ts";
import { slugLikeIn } from "../../tasks/model/slugs.ts";
import type { TaskReader } from "../../tasks/storage/backlog.ts";
import { commitsOfClaims } from "../../tasks/views/work.ts";
import { type TeamHistory, teamHistory } from "./team-history.ts";

/**
 * Lets a commit's id leave if it is the task's own work, or the team has it. A closing commit waits until then.
 * With no claim to tell by, one that is newer than the task may be its work, which a person can judge in a preview.
 */
export function commitGuard(
  { store, names }: TaskReader,
  { isPreviewed }: { isPreviewed: boolean },
): (task: Cells, changes: readonly Change[]) => Change[] {
  let team: TeamHistory | undefined;
  return (task, changes) => {
    const mayLeave = (oid: string): boolean => {
      const message = readMessages(store.repo, [oid]).get(oid);
      if (message === undefined) return false;
      team ??= teamHistory(store);
      return (
        team.has(oid) ||
        slugLikeIn(message).includes(names.slugOf(task)) ||
        commitsOfClaims(store, task).some(({ commit }) => commit === oid)
      );
    };
    const closing = task.value("commit");
    const isClosing = ({ field, value }: Change): boolean =>
      value !== null && ["commit", "commit_mark"].includes(field);
    const isNewer = (oid: string): boolean =>
      readCommits(store.repo, [oid]).some(({ authorDate }) => Date.parse(authorDate) >= (task.get("created")?.at ?? 0));
    const isJudged = isPreviewed && task.items("claim").length === 0;
    const waits = changes.some(isClosing) && !(closing && (mayLeave(closing) || (isJudged && isNewer(closing))));
    return changes.flatMap((change) => {
      if (waits && isClosing(change)) return [];
      const head = holds(change, "claim") || holds(change, "release") ? change.value.head : undefined;
      return [head && !mayLeave(head) ? { ...change, value: {} } : change];
    });
  };
}
