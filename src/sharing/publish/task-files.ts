// Which files a claimed task has touched, so that teammates' agents can be told. What was changed while it was claimed
// may be other work. So the files of pushed commits go with any sync; the rest only after a preview, and only those
// whose names the default branch has already.
import fs from "node:fs";
import { join } from "node:path";
import { changesOfCommits, dirtyFiles, filesAt } from "../../git/history/changes.ts";
import { worktreeName } from "../../git/history/reflog.ts";
import { unique } from "../../platform/lists.ts";
import { LIMITS } from "../../store/limits.ts";
import type { Store } from "../../store/store.ts";
import { findDefault } from "../../store/team/default-branch.ts";
import { cell, changeTasks } from "../../tasks/edit/edit.ts";
import type { Cells, Filled } from "../../tasks/model/cells.ts";
import { openClaims } from "../../tasks/model/claims.ts";
import { usableStatuses } from "../../tasks/model/status-file.ts";
import { withTasks } from "../../tasks/storage/cached-views.ts";
import { commitsOfClaims } from "../../tasks/views/work.ts";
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
      .stubs()
      .filter(({ id, isPrivate, traits }) => traits.claim === "own" && (named?.has(id) ?? !isPrivate));
    const latest = held
      .sort((a, b) => b.updated - a.updated)
      .slice(0, MOST_CLAIMS)
      .map(({ id }) => tasks.table.cellsOf(id));
    return latest.flatMap((task) => openClaims(task).flatMap((claim) => (claim.own ? [{ task, claim }] : [])));
  });
  const news = claims.flatMap(({ task, claim }) =>
    filesOf(store, task, claim, previewed !== undefined).flatMap(([field, all]) => {
      const paths = fitted(store, all);
      const isNew = paths.join("\0") !== (task.get(field, claim.item)?.value ?? []).join("\0");
      return isNew ? [{ id: task.id, set: cell(field, claim.item, paths) }] : [];
    }),
  );
  if (news.length === 0) return;
  await changeTasks(store, { statuses }, (edit) => {
    for (const { id, set } of news) if (edit.table.find(id)) edit.write(edit.table.cellsOf(id), set);
  });
}

function filesOf(
  store: Store,
  task: Cells,
  claim: Filled<"claim">,
  isPreviewed: boolean,
): ["pushed" | "touched", string[]][] {
  const { repo } = store;
  const commits = commitsOfClaims(store, task, claim.item).map(({ commit }) => commit);
  const changes = changesOfCommits(repo, commits);
  const filesIn = (oids: readonly string[]): string[] =>
    oids.flatMap((oid) => changes.get(oid) ?? []).flatMap(({ path, from }) => (from ? [path, from] : path));
  const pushed = commits.length > 0 ? filesIn(commits.filter(teamHistory(store).has)) : [];
  if (!isPreviewed) return [["pushed", pushed]];
  const dirty =
    claim.value.worktree === worktreeName(repo) ? dirtyFiles(repo).filter(({ isUntracked }) => !isUntracked) : [];
  const isSavedSince = (path: string): boolean =>
    (fs.lstatSync(join(repo.root, path), { throwIfNoEntry: false })?.mtimeMs ?? 0) >= claim.at;
  const unpushed = [...filesIn(commits), ...dirty.map(({ path }) => path).filter(isSavedSince)].filter(
    (path) => !pushed.includes(path),
  );
  const tip = unpushed.length > 0 ? findDefault(store).accepted : undefined;
  const known = new Set(tip ? filesAt(repo, tip) : []);
  return [
    ["pushed", pushed],
    ["touched", unpushed.filter((path) => known.has(path))],
  ];
}

/** As many as one record has room for. */
function fitted(store: Store, paths: readonly string[]): string[] {
  let room = paths.length > 0 ? Math.min(MOST_BYTES, policyForPublishing(store).max_entry_bytes / 2) : 0;
  const kept = unique(paths).filter((path) => {
    room -= Buffer.byteLength(path) + 16;
    return room >= 0 && path.length <= LIMITS.anchorText && path.isWellFormed();
  });
  return kept.sort();
}
