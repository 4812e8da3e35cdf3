// Keeps what `setup` installed harmless and working, after an upgrade or after another tool has changed it.
import fs from "node:fs";
import { join } from "node:path";
import { lfsObjectsFolder } from "../git/lfs.ts";
import { isWritable } from "../platform/files.ts";
import { tryLock, waitForLock } from "../platform/lock.ts";
import { recordHookError } from "../store/hook-log.ts";
import { type Store, writerOf } from "../store/store.ts";
import { isNewWorktree, markCovered } from "./agents/chosen.ts";
import { hiddenSettingsFiles, planUnhiding } from "./agents/unhide.ts";
import { planNewWorktree } from "./agents/worktrees.ts";
import { applyChanges } from "./files/apply.ts";
import { differs } from "./files/file-changes.ts";
import { type FilePlan, newPlan } from "./files/plan.ts";
import { hookConfigPath, includeConfigHooks } from "./git-hooks/config-hooks.ts";
import { planHookRepair } from "./git-hooks/config-or-files.ts";
import { ownHookFolder } from "./git-hooks/folder.ts";
import { GIT_HOOKS } from "./git-hooks/our-lines.ts";
import { recordSetupChecked } from "./last-checked.ts";
import { starterPath, writeStarter } from "./launch.ts";

/** Milliseconds. Agents that work side by side make their worktrees at the same moment. */
const WAIT_FOR_OTHERS = 10_000;

/** Makes a plan's changes. */
export function applyPlan(plan: FilePlan, store: Store = plan.store): void {
  applyChanges(store, plan.files.all);
  includeConfigHooks(store);
}

/** Gives what the person should know. It never fails the command that it precedes: `doctor` shows what went wrong. */
export function repairSetup(store: Store, launcher: string): string[] {
  if (!writerOf(store) || !isWritable(store.dir)) return [];
  try {
    const lock = join(store.dir, "repair.lock");
    const release = isNewWorktree(store) ? waitForLock(lock, Date.now() + WAIT_FOR_OTHERS) : tryLock(lock);
    if (!release) return [];
    try {
      return repair(store, launcher);
    } finally {
      release();
    }
  } catch (error) {
    recordHookError(store.dir, "git", "repair", error);
    return [];
  }
}

function repair(store: Store, launcher: string): string[] {
  const plan = newPlan(store, launcher);
  const isNew = isNewWorktree(store);
  try {
    if (fs.existsSync(starterPath(store.dir))) writeStarter(store.dir, launcher);
    planHookRepair(plan);
    planUnhiding(plan);
    if (isNew) planNewWorktree(plan);
    if (!plan.files.all.some(differs)) return [];
    applyPlan(plan);
    return [...plan.remarks];
  } finally {
    if (isNew) markCovered(store);
    // A new plan knows of the files that this one wrote.
    recordSetupChecked(store, watchedBy(newPlan(store, launcher)));
  }
}

function watchedBy(plan: FilePlan): string[] {
  const { store, launcher } = plan;
  const folder = ownHookFolder(store.repo);
  const hooks = [folder, ...GIT_HOOKS.map((hook) => join(folder, hook)), hookConfigPath(store)];
  return [launcher, process.execPath, ...hooks, lfsObjectsFolder(store.repo), ...hiddenSettingsFiles(plan)];
}
