// Takes out all that `setup` and its single steps put in. Notes, tasks, the journal and the identity stay.
import fs from "node:fs";
import { join, sep } from "node:path";
import { HOSTS } from "../hosts/registry.ts";
import { setFloor } from "../notes/floor-watch.ts";
import { updateConfig } from "../store/config.ts";
import { type Store, writerOf } from "../store/store.ts";
import { applyChanges } from "./files/apply.ts";
import { planExclusions } from "./files/exclude.ts";
import { newPlan, orNoteFault, type Plan, restoreIfUntouched } from "./files/plan.ts";
import { HOOK_FILES, isWrapper, ownHookFolder, planGitHooks } from "./git-hooks.ts";
import { starterPath } from "./launch.ts";
import { slotsOf } from "./slots.ts";
import { clearFile, placesInUse, takeOut } from "./unwire.ts";

export function planUninstall(store: Store, launcher: string): Plan {
  const plan = newPlan(store, launcher);
  const { repo } = store;
  const slots = repo.bare ? [] : slotsOf(repo, launcher, HOSTS);
  takeOut(plan, placesInUse(plan, slots), []);

  const hooks = ownHookFolder(repo);
  planGitHooks(plan, hooks, []);
  const hookPaths = HOOK_FILES.map((name) => join(hooks, name));
  for (const path of hookPaths.filter((candidate) => !isWrapper(candidate))) restoreIfUntouched(plan, path, "clone");
  planExclusions(plan, [], "all");

  // What is left was written in another worktree, with --path, or by another version.
  const contents = slots.map(({ content }) => content);
  const planned = new Set(plan.draft.files.map(({ path }) => path));
  for (const path of [...plan.ledgers.clone.files.keys()].filter((candidate) => !planned.has(candidate))) {
    const forms = path.endsWith(".json") ? ["hooks", "json"] : [path.endsWith(".toml") ? "toml" : "file"];
    const leaving = contents.filter(({ form }) => forms.includes(form));
    if (path.startsWith(repo.commonDir + sep))
      plan.draft.put(path, plan.draft.bytes(path), { level: "clone", isReleased: true });
    else orNoteFault(plan, () => clearFile(plan, path, "clone", leaving, []));
  }
  return plan;
}

export function applyUninstall({ store, draft }: Plan): void {
  applyChanges(store, draft.files);
  if (!writerOf(store)) return;
  setFloor(store, false);
  updateConfig(store.dir, () => ({ fetch_at_session_start: undefined, push_with_git: undefined }));
  fs.rmSync(starterPath(store.dir), { force: true });
}
