// The published tasks that a range of commits finishes.
import { readCommits, readMessages } from "../../git/history/commits.ts";
import type { Store } from "../../store/store.ts";
import { closingsIn } from "../../tasks/check/closings.ts";
import { isDue, tasksNamedBy } from "../../tasks/check/follow-commits.ts";
import { markOfCommit } from "../../tasks/model/closing-commit.ts";
import { isClosed } from "../../tasks/model/derive.ts";
import { statusFor } from "../../tasks/model/statuses.ts";
import type { Task } from "../../tasks/model/task.ts";
import { readBacklog } from "../../tasks/storage/backlog.ts";

export interface ClosedTask extends Pick<Task, "id" | "slug" | "title" | "status"> {
  /** The commit of the range that finishes it. */
  readonly commit: string;
  /** False where a commit says that it closes the task, and nobody has closed it yet. */
  readonly is_closed: boolean;
}

/** `notedAs` gives, for a commit that notes were written on, the commit of the range that has their change now. */
export async function tasksClosedBy(
  store: Store,
  oids: readonly string[],
  notedAs: ReadonlyMap<string | null, string | null>,
): Promise<ClosedTask[]> {
  const backlog = await readBacklog(store, { sharedOnly: true });
  const { tasks, table, statuses } = backlog;
  if (tasks.length === 0) return [];
  const [inRange, commits, texts] = [new Set(oids), readCommits(store.repo, oids), readMessages(store.repo, oids)];
  const byMark = new Map(commits.map((commit) => [markOfCommit(commit), commit.oid]));
  const closings = closingsIn(commits.map(({ oid, committed }) => ({ oid, committed, text: texts.get(oid) ?? "" })));
  const saidClosed = new Map(
    closings.flatMap((closing) =>
      tasksNamedBy(backlog, closing)
        .filter((task) => isClosed(backlog, task) || isDue(backlog, task, closing))
        .map(({ id }) => [id, closing.commit]),
    ),
  );
  const [done, dropped] = [statusFor(statuses, "done"), statusFor(statuses, "abandon")];
  const closingCommit = ({ id, closed_commit }: Task): string | null | undefined => {
    if (closed_commit === undefined || inRange.has(closed_commit)) return closed_commit;
    return byMark.get(table.cellsOf(id).value("commit_mark") ?? "") ?? notedAs.get(closed_commit);
  };
  return tasks.flatMap((task) => {
    const { id, slug, title, status } = task;
    const commit = closingCommit(task) ?? saidClosed.get(id);
    const isAbandoned = status === dropped && status !== done;
    return commit && !isAbandoned ? [{ id, slug, title, status, commit, is_closed: task.kind === "closed" }] : [];
  });
}
