// The single steps of `setup`.
import fs from "node:fs";
import { resolve } from "node:path";
import { requireHost } from "../../hosts/registry.ts";
import { setCopyingCommits } from "../../notes/inferred/new-commits.ts";
import { planEntries } from "../../setup/agents/choose-files.ts";
import { chosenAgents, setChosenAgents } from "../../setup/agents/chosen.ts";
import { placesInUse, takeOut } from "../../setup/agents/remove-entries.ts";
import { requireWorkTree, slotsOf, spotFinder } from "../../setup/agents/slots.ts";
import { applyChanges } from "../../setup/files/apply.ts";
import { realPath } from "../../setup/files/file-changes.ts";
import { newPlan } from "../../setup/files/plan.ts";
import { unhideable } from "../../setup/files/visibility.ts";
import { planGitHooks, runningGitHooks } from "../../setup/git-hooks/config-or-files.ts";
import { gitHooksFor, PORTABLE_LINES } from "../../setup/git-hooks/our-lines.ts";
import { writeStarter } from "../../setup/launch.ts";
import { applyPlan } from "../../setup/repair.ts";
import { uninstalledMark } from "../../store/clones.ts";
import { requireWriter, writerOf } from "../../store/store.ts";
import type { Caller } from "../caller.ts";
import { storeOf } from "../open-notes.ts";
import type { Plan } from "../plan.ts";
import { type ChangeView, changesOf, tellProblems } from "./changes.ts";

export interface InstallOptions {
  /** A settings file other than the host's usual one. */
  readonly path?: string;
  readonly remove?: boolean;
  readonly shared?: boolean;
  /** In Claude Code, also look for notes before each edit. */
  readonly beforeEdits?: boolean;
}

export interface AgentHooks {
  readonly agent: string;
  /** The settings file, and the difference in it. */
  readonly path: string;
  readonly diff: readonly string[];
  readonly events: readonly string[];
  readonly changed: boolean;
  readonly written: boolean;
  readonly changes: readonly ChangeView[];
}

/** Previews adding only the hooks, to one agent's settings. */
export async function installAgentHooks(
  caller: Caller,
  agent: string,
  options: InstallOptions = {},
): Promise<Plan<AgentHooks, AgentHooks>> {
  const host = requireHost(agent);
  const store = await storeOf(caller);
  requireWorkTree(store.repo);
  const plan = newPlan(store, caller.launcher);
  const slots = slotsOf(store.repo, caller.launcher, [host], options.beforeEdits);
  const typed = options.path && realPath(resolve(caller.cwd, options.path));
  // A file that the user names is written even if it is tracked.
  const named = typed ? spotFinder(store.repo, [typed])(typed) : undefined;
  const hooks = slots
    .filter(({ what }) => what === "hooks")
    .map((slot) => (named ? { ...slot, local: named, team: named } : slot));
  const others = slots.filter(({ what }) => what !== "hooks");
  if (options.remove) {
    const places = named
      ? hooks.map((slot) => ({ slot, spot: named, level: "clone" as const }))
      : placesInUse(plan, hooks);
    takeOut(plan, places, others);
  }
  const isTeams = named && (named.isTracked || unhideable(store.repo, [named]).size > 0);
  const [placed] = options.remove ? [] : planEntries(plan, hooks, Boolean(options.shared || isTeams), others);
  if (plan.faults[0]) throw plan.faults[0];
  const content = placed?.slot.content;
  tellProblems(caller, plan);
  if (!options.remove && !writerOf(store))
    caller.notify({ code: "not-initialised", message: "The hooks do nothing until you run `logbook init`." });
  const path = placed?.spot.path ?? plan.files.all[0]?.path ?? hooks[0]?.local.path ?? "";
  const events = content?.form === "hooks" ? content.entries.map(({ event }) => event) : [];
  const changes = changesOf(plan);
  const [changed, diff] = [changes.length > 0, changes.find((change) => change.path === path)?.diff ?? []];
  const preview = { agent: host.name, path, events, changed, written: false, diff, changes };
  async function confirm(): Promise<AgentHooks> {
    applyChanges(store, plan.files.all);
    const staying = chosenAgents(store).filter((name) => name !== host.name);
    if (options.remove && !named) setChosenAgents(store, staying);
    if (!options.remove) fs.rmSync(uninstalledMark(store.dir), { force: true });
    return { ...preview, written: changed };
  }
  return { preview, isEmpty: !changed, confirm };
}

export interface GitHooks {
  /** The folder from which git runs hook files. It is shared if `core.hooksPath` leads out of .git. */
  readonly folder: string;
  readonly folder_is_shared?: true;
  /** The file that has the hooks, where they are in git's config. */
  readonly config?: string;
  readonly installed: boolean;
  readonly hooks: readonly string[];
  /** For a post-commit hook that was left alone. */
  readonly line_to_add: string | null;
}

/** Adds only the git hooks or, with `remove`, takes them out. */
export async function installGitHooks(caller: Caller, { remove }: { remove?: boolean } = {}): Promise<GitHooks> {
  const store = await storeOf(caller);
  requireWriter(store);
  setCopyingCommits(store, !remove);
  const plan = newPlan(store, caller.launcher);
  const wanted = gitHooksFor(true, chosenAgents(store).length > 0);
  const folder = planGitHooks(plan, remove ? [] : wanted);
  if (!remove) writeStarter(store.dir, caller.launcher);
  applyPlan(plan);
  tellProblems(caller, plan);
  const running = runningGitHooks(store, folder);
  const hooks = remove ? [] : running.hooks.filter((hook) => gitHooksFor(false).includes(hook));
  const installed = hooks.includes("post-commit");
  return {
    folder: folder.path,
    folder_is_shared: folder.isForeign || undefined,
    config: running.place === folder.path ? undefined : running.place,
    installed,
    hooks,
    line_to_add: remove || installed ? null : PORTABLE_LINES["post-commit"],
  };
}
