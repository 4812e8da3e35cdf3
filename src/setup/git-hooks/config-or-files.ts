// Chooses how our git hooks are installed: in git's config where it has such hooks, and otherwise in hook files.
import fs from "node:fs";
import { join } from "node:path";
import { configuredHooks, hasConfigHooks } from "../../git/config.ts";
import { OUR_HOOK_PREFIX } from "../../sharing/sync/push-hooks.ts";
import type { Store } from "../../store/store.ts";
import { chosenAgents } from "../agents/chosen.ts";
import { entryOf, type FilePlan } from "../files/plan.ts";
import { hookConfigPath, planConfigHooks } from "./config-hooks.ts";
import { type HookFolder, hookFolder, isPythonTools, ourCopiesOf, ownHookFolder, scriptAt } from "./folder.ts";
import { planHookFiles } from "./hook-files.ts";
import { GIT_HOOKS, type GitHook, gitHooksFor } from "./our-lines.ts";

export interface HookPlace extends HookFolder {
  /** The hooks are in git's config, and the folder does not matter. */
  readonly inConfig: boolean;
}

/** Exactly `wanted` are installed. */
export function planGitHooks(plan: FilePlan, wanted: readonly GitHook[]): HookPlace {
  return planIn(plan, wanted, hasConfigHooks(plan.store.repo), true);
}

/** Brings hooks that were installed up to date, and puts our lines back where another tool has written over them. */
export function planHookRepair(plan: FilePlan): void {
  const { store } = plan;
  const folder = ownHookFolder(store.repo);
  // A pre-push file that has never had our lines does not get them unasked.
  const hasPrePush =
    fs.existsSync(hookConfigPath(store)) ||
    ourCopiesOf(folder, "pre-push").length > 0 ||
    entryOf(plan, join(folder, "pre-push"), "clone") !== undefined;
  const wanted = gitHooksFor(store.config.push_with_git || hasPrePush, chosenAgents(store).length > 0);
  const paths = GIT_HOOKS.map((hook) => join(folder, hook));
  // An editor may bring an older git than the terminal has.
  if (fs.existsSync(hookConfigPath(store))) planIn(plan, wanted, true, false);
  else if (paths.some((path) => isPythonTools(scriptAt(path) ?? ""))) return;
  else if (
    GIT_HOOKS.some((hook) => ourCopiesOf(folder, hook).length > 0) ||
    paths.some((path) => entryOf(plan, path, "clone"))
  )
    planIn(plan, wanted, hasConfigHooks(store.repo), false);
}

function planIn(plan: FilePlan, wanted: readonly GitHook[], inConfig: boolean, mayCreate: boolean): HookPlace {
  const { repo } = plan.store;
  const active = hookFolder(repo);
  const folder = ownHookFolder(repo, active);
  // The hooks of a foreign folder may call those that we installed before it was set.
  const inFiles = wanted.filter((hook) => !inConfig && (!active.isForeign || ourCopiesOf(folder, hook).length > 0));
  planConfigHooks(plan, inConfig ? wanted : []);
  planHookFiles(plan, folder, inFiles, mayCreate && inFiles.length > 0);
  return { ...active, inConfig };
}

export interface RunningHooks {
  readonly hooks: readonly GitHook[];
  /** The file or folder that holds them. */
  readonly place: string;
}

/** The hooks of ours that this git would run. */
export function runningGitHooks(store: Store, folder: HookFolder = hookFolder(store.repo)): RunningHooks {
  const { repo } = store;
  const inConfig = hasConfigHooks(repo)
    ? GIT_HOOKS.filter((hook) => configuredHooks(repo, hook).includes(OUR_HOOK_PREFIX + hook))
    : [];
  if (inConfig.length > 0) return { hooks: inConfig, place: hookConfigPath(store) };
  const hooks = GIT_HOOKS.filter((hook) => ourCopiesOf(folder.path, hook).some(({ runs }) => runs));
  return { hooks, place: folder.path };
}
