// Which files a claimed task has touched, so that teammates' agents can be told. What was changed while it was claimed
// may be other work, and even the name of a known file tells of it. So only the files of pushed commits count.
import { changesOfCommits } from "../../git/history/changes.ts";
import { unique } from "../../platform/lists.ts";
import { LIMITS } from "../../store/limits.ts";
import type { Store } from "../../store/store.ts";
import { cell, changeTasks } from "../../tasks/edit/edit.ts";
import { openClaims } from "../../tasks/model/claims.ts";
import { usableStatuses } from "../../tasks/model/status-file.ts";
import { withTasks } from "../../tasks/storage/cached-views.ts";
import { commitsOfEachClaim } from "../../tasks/views/work.ts";
import { policyForPublishing } from "./policy-check.ts";
import { teamHistory } from "./team-history.ts";

const MOST_CLAIMS = 20;
const MOST_BYTES = 8000;

/** Brings them up to date in the private log: for the tasks that will be previewed, or else for all shared ones. */
export async function recordTouchedFiles(store: Store, previewed?: readonly string[]): Promise<void> {
  const statuses = usableStatuses(store.repo);
  const claims = await withTasks(store, { statuses }, (tasks) => {
    const named = previewed && new Set(previewed.map((name) => tasks.names.require(name).id));
    const held = tasks
      .stubs("claim")
      .filter(({ id, isPrivate, traits }) => traits.claim === "own" && (named?.has(id) ?? !isPrivate));
    const latest = held
      .sort((a, b) => b.updated - a.updated)
      .slice(0, MOST_CLAIMS)
      .map(({ id }) => tasks.table.cellsOf(id));
    return latest.flatMap((task) => openClaims(task).flatMap((claim) => (claim.own ? [{ task, claim }] : [])));
  });
  if (claims.length === 0) return;
  const pushedFiles = filesOfPushed(store, commitsOfEachClaim(store, claims));
  const room = pushedFiles.some(({ length }) => length > 0) ? policyForPublishing(store).max_entry_bytes / 2 : 0;
  const news = claims.flatMap(({ task, claim }, at) => {
    const paths = fitted(pushedFiles[at] ?? [], Math.min(MOST_BYTES, room));
    const isNew = paths.join("\0") !== (task.get("pushed", claim.item)?.value ?? []).join("\0");
    return isNew ? [{ id: task.id, set: cell("pushed", claim.item, paths) }] : [];
  });
  if (news.length === 0) return;
  await changeTasks(store, { statuses }, (edit) => {
    for (const { id, set } of news) if (edit.table.find(id)) edit.write(edit.table.cellsOf(id), set);
  });
}

/** For each list of commits. git is asked once for them all. */
function filesOfPushed(store: Store, lists: readonly (readonly string[])[]): string[][] {
  const commits = unique(lists.flat());
  const changes = changesOfCommits(store.repo, commits.length > 0 ? teamHistory(store).among(commits) : []);
  return lists.map((list) =>
    list.flatMap((oid) => changes.get(oid) ?? []).flatMap(({ path, from }) => (from ? [path, from] : path)),
  );
}

/** As many as one record has room for. */
function fitted(paths: readonly string[], bytes: number): string[] {
  let room = bytes;
  const kept = unique(paths).filter((path) => {
    room -= Buffer.byteLength(path) + 16;
    return room >= 0 && path.length <= LIMITS.anchorText && path.isWellFormed();
  });
  return kept.sort();
}
