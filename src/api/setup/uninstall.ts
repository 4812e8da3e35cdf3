import fs from "node:fs";
import { join, sep } from "node:path";
import { otherWorktrees } from "../../git/worktrees.ts";
import { HOSTS } from "../../hosts/registry.ts";
import { setCopyingCommits } from "../../notes/inferred/new-commits.ts";
import { createOnce } from "../../platform/files.ts";
import { setChosenAgents } from "../../setup/agents/chosen.ts";
import { clearFile, placesInUse, takeOut } from "../../setup/agents/remove-entries.ts";
import { slotsOf } from "../../setup/agents/slots.ts";
import { planExclusions } from "../../setup/files/exclude.ts";
import { originalOf } from "../../setup/files/originals.ts";
import { entryOf, type FilePlan, newPlan, orNoteFault, restoreIfUntouched } from "../../setup/files/plan.ts";
import { trackedAnywhere } from "../../setup/files/visibility.ts";
import { planGitHooks } from "../../setup/git-hooks/config-or-files.ts";
import { isPythonTools, ownHookFolder } from "../../setup/git-hooks/folder.ts";
import { HOOK_FILES } from "../../setup/git-hooks/hook-files.ts";
import { starterPath } from "../../setup/launch.ts";
import { applyPlan } from "../../setup/repair.ts";
import { uninstalledMark } from "../../store/clones.ts";
import { forgetHookRuns } from "../../store/hook-log.ts";
import { updateConfig } from "../../store/settings/config.ts";
import { openStore, type Store, writerOf } from "../../store/store.ts";
import type { Caller } from "../caller.ts";
import { repositoryOf } from "../open.ts";
import type { Plan } from "../plan.ts";
import { type ChangeView, changesOf, type Problem, tellProblems } from "./changes.ts";

export interface Uninstalled {
  readonly changes: readonly ChangeView[];
  readonly written: boolean;
  readonly problems: readonly Problem[];
}

/** Previews taking out all that `setup` put in. Notes, tasks, the journal and the identity stay. */
export async function uninstall(caller: Caller): Promise<Plan<Uninstalled, Uninstalled>> {
  const plan = planUninstall(openStore(repositoryOf(caller)), caller.launcher);
  const preview = { changes: changesOf(plan), written: false, problems: tellProblems(caller, plan) };
  const isEmpty = preview.changes.length === 0;
  async function confirm(): Promise<Uninstalled> {
    applyUninstall(plan);
    return { ...preview, written: !isEmpty };
  }
  return { preview, isEmpty, confirm };
}

function planUninstall(store: Store, launcher: string): FilePlan {
  const plan = newPlan(store, launcher);
  const { repo } = store;
  const worktrees = [repo, ...otherWorktrees(repo)].filter(({ bare }) => !bare);
  const slots = worktrees.flatMap((worktree) => slotsOf(worktree, launcher, HOSTS));
  takeOut(plan, placesInUse(plan, slots), []);

  planGitHooks(plan, []);
  const hooks = ownHookFolder(repo);
  for (const path of HOOK_FILES.map((name) => join(hooks, name))) {
    const entry = entryOf(plan, path, "clone");
    if (entry && isPythonTools(originalOf(entry)?.toString("latin1") ?? "")) restoreIfUntouched(plan, path, "clone");
  }
  planExclusions(plan, [], "all");

  // What is left was written with --path or by another version, or the team has committed it since.
  const contents = slots.map(({ content }) => content);
  const planned = new Set(plan.files.all.map(({ path }) => path));
  const left = [...plan.allOriginals.clone.files].filter(([path]) => !planned.has(path));
  const takenOver = trackedAnywhere(left.flatMap(([path, { isTeams }]) => (isTeams ? [] : path)));
  for (const [path] of left) {
    const forms = path.endsWith(".json") ? ["hooks", "json"] : [path.endsWith(".toml") ? "toml" : "file"];
    const leaving = contents.filter(({ form }) => forms.includes(form));
    if (takenOver.has(path) && plan.files.bytes(path)?.includes("logbook"))
      plan.remarks.add("Logbook's entries in files that the team has committed stay.");
    if (takenOver.has(path) || path.startsWith(repo.commonDir + sep))
      plan.files.put(path, plan.files.bytes(path), { level: "clone", isReleased: true });
    else orNoteFault(plan, () => clearFile(plan, path, "clone", leaving, []));
  }
  return plan;
}

function applyUninstall(plan: FilePlan): void {
  const { store } = plan;
  setChosenAgents(store, []);
  const leavesUsersEntries = plan.files.all.some(({ level, after }) => level === "user" && after?.includes("logbook"));
  applyPlan(plan);
  if (!writerOf(store)) return;
  if (leavesUsersEntries) createOnce(uninstalledMark(store.dir));
  setCopyingCommits(store, false);
  forgetHookRuns(store.dir);
  updateConfig(store.dir, () => ({ fetch_at_session_start: undefined, push_with_git: undefined }));
  fs.rmSync(starterPath(store.dir), { force: true });
}
