import { changesOfCommits } from "../../git/history/changes.ts";
import { existsInWorkTree, toRepoPath } from "../../notes/typed-paths.ts";
import { pathsOfChange } from "../../notes/write/noted-paths.ts";
import { writeNote } from "../../notes/write/write-note.ts";
import type { Store } from "../../store/store.ts";
import { decisionBody } from "../../tasks/edit/decide.ts";
import { cell, changeTasks } from "../../tasks/edit/edit.ts";
import type { Cells } from "../../tasks/model/cells.ts";
import type { DecisionText } from "../../tasks/model/inputs.ts";
import type { Task } from "../../tasks/model/task.ts";
import { requireTask } from "../../tasks/storage/backlog.ts";
import { withTasks } from "../../tasks/storage/cached-views.ts";
import { linkedFiles } from "../../tasks/touched/touched-files.ts";
import { commitsOfClaims } from "../../tasks/views/work.ts";
import type { Caller } from "../caller.ts";
import { checkArgument } from "../check-input.ts";
import { storeOf } from "../open-notes.ts";

/** Records a decision, as a private note tied to the task. With no `paths`, it is about the task's files. */
export async function decideOnTask(
  caller: Caller,
  name: string,
  given: DecisionText & { paths?: readonly string[] },
): Promise<Task & { decision: string }> {
  checkArgument("decision", given.decision);
  const store = await storeOf(caller);
  const cells = await withTasks(store, caller, ({ names }) => names.require(name));
  const about = { task: cells.id, paths: given.paths, taskPaths: pathsOfTask(store, cells) };
  const { note } = await writeNote(store, { ...decisionBody(given), kind: "decision", ...about }, caller);
  const task = await changeTasks(store, caller, (edit) => {
    edit.write(edit.names.require(cells.id), cell("decision", note.id, true));
    return requireTask(edit, cells.id);
  });
  const { paths } = note.anchor;
  if (paths.length > 0)
    caller.notify({ code: "decision-paths", message: `It is on ${paths.join(", ")}.`, names: paths });
  return { ...task, decision: note.id };
}

/** What a task links to in the work tree, and what was committed while it was claimed. */
function pathsOfTask(store: Store, task: Cells): readonly string[] {
  const { repo } = store;
  const linked = linkedFiles(task).flatMap((typed) => toRepoPath(repo, repo.root, typed) ?? []);
  const commits = commitsOfClaims(store, task).map(({ commit }) => commit);
  const changed = [...changesOfCommits(repo, commits).values()].flat().map(({ path }) => path);
  return pathsOfChange([...linked, ...changed].filter((path) => existsInWorkTree(repo, path))).paths;
}
