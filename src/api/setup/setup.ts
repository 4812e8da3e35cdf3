// Everything that one clone needs, planned so that it can be shown, and then done.

import { otherWorktrees } from "../../git/worktrees.ts";
import type { Host } from "../../hosts/host.ts";
import { requireHost } from "../../hosts/registry.ts";
import { setCopyingCommits } from "../../notes/inferred/new-commits.ts";
import { asLogbookError } from "../../platform/errors.ts";
import { unique } from "../../platform/lists.ts";
import { shortPath } from "../../platform/native-path.ts";
import { isOnPath } from "../../platform/programs.ts";
import { prepareLineage } from "../../recall/dbt/prepare.ts";
import { type Destination, planEntries } from "../../setup/agents/choose-files.ts";
import { chosenAgents, markCovered, setChosenAgents } from "../../setup/agents/chosen.ts";
import { findHosts } from "../../setup/agents/find-hosts.ts";
import { requireWorkTree, slotsOf } from "../../setup/agents/slots.ts";
import { firstToolSet } from "../../setup/agents/tool-set.ts";
import { planUserCopies } from "../../setup/agents/user-level.ts";
import { planWorktree } from "../../setup/agents/worktrees.ts";
import { startCatchUp } from "../../setup/background.ts";
import { newPlan } from "../../setup/files/plan.ts";
import { type HookPlace, planGitHooks } from "../../setup/git-hooks/config-or-files.ts";
import { gitHooksFor, PORTABLE_LINES } from "../../setup/git-hooks/our-lines.ts";
import { stepToLast } from "../../setup/installation.ts";
import { applyPlan, repairSetup } from "../../setup/repair.ts";
import { looksThrowaway } from "../../setup/throwaway.ts";
import { updateConfig } from "../../store/settings/config.ts";
import { openStore, writerOf } from "../../store/store.ts";
import type { Caller } from "../caller.ts";
import { repositoryOf } from "../open.ts";
import type { Plan } from "../plan.ts";
import { type Synced, syncClone } from "../sharing/sync.ts";
import { stepFor } from "./agents.ts";
import { type ChangeView, changesOf, type Problem, tellProblems } from "./changes.ts";
import { type Example, startReadingReasons } from "./example.ts";
import { checkCanInitialise, type Initialised, type InitOptions, initialise } from "./init.ts";
import { askAboutTeam, type Offer } from "./team-questions.ts";

export interface SetupOptions extends InitOptions {
  /** By default, every agent that the user has. */
  readonly agents?: readonly string[];
  /** Write the files that the team tracks. */
  readonly shared?: boolean;
  /** Each stays as an earlier run left it. The first time it is on, or as `offer` answers. */
  readonly autoFetch?: boolean;
  readonly autoPush?: boolean;
  /** Put the hooks into the user's own settings too. It stays as an earlier run left it, and the first time is on. */
  readonly userHooks?: boolean;
  /** The clone is a cloud agent's or a job's. It stays as an earlier run left it, and the first time goes by the signs. */
  readonly throwaway?: boolean;
  readonly offer?: Offer;
}

export interface SetupPreview {
  readonly agents: readonly string[];
  readonly auto_fetch: boolean;
  readonly auto_push: boolean;
  /** The hooks go into the user's own settings too. */
  readonly user_hooks: boolean;
  /** Agents are asked to put reasons into commit messages. */
  readonly throwaway: boolean;
  /** The remote that speaks for the team, in a fork. */
  readonly upstream?: string;
  readonly changes: readonly ChangeView[];
  readonly problems: readonly Problem[];
  readonly left_to_do: readonly string[];
  readonly written: boolean;
}

export interface SetUp extends Initialised, SetupPreview {
  /** The first fetch. The clone is set up whether or not the remote answers. */
  readonly fetch: { readonly ok: boolean; readonly arrived?: number; readonly error?: string };
  /** A reason that agents can be given already, if the repository has one. */
  readonly example: Example | null;
  /** All that it brought. */
  readonly sync?: Synced;
}

interface Choices {
  readonly hosts: readonly Host[];
  readonly shared: boolean;
  readonly autoPush: boolean;
}

/** Previews the changes that give this clone an identity, git hooks, and each agent its hooks, tools and skills. */
export async function setUp(caller: Caller, options: SetupOptions = {}): Promise<Plan<SetupPreview, SetUp>> {
  const { launcher } = caller;
  const store = openStore(repositoryOf(caller));
  const { repo, config } = store;
  const { offer = () => true, shared = false } = options;
  const hosts = unique(options.agents?.map(requireHost) ?? findHosts(process.env));
  const throwaway = options.throwaway ?? (config.throwaway || looksThrowaway(store));
  checkCanInitialise(caller, store, { ...options, throwaway });
  requireWorkTree(repo);
  const autoFetch =
    options.autoFetch ??
    config.fetch_at_session_start ??
    (await offer("Fetch teammates' notes in the background when an agent session starts?", true));
  const autoPush =
    options.autoPush ??
    config.push_with_git ??
    (!throwaway && (await offer("Send what you have already published along with each `git push`?", true)));
  const plan = newPlan(store, launcher);
  const team = await askAboutTeam(caller, plan, options);
  const slots = slotsOf(repo, launcher, hosts);
  const settings = {
    ...team.settings,
    fetch_at_session_start: autoFetch,
    push_with_git: autoPush,
    throwaway,
    user_hooks: options.userHooks ?? config.user_hooks,
    mcp_tools: config.mcp_tools ?? firstToolSet(store, slots),
  };
  const destinations = planEntries(plan, slots, shared);
  planUserCopies(plan, destinations, settings.user_hooks);
  for (const worktree of otherWorktrees(repo)) planWorktree(plan, worktree, hosts);
  const agents = unique([...chosenAgents(store), ...hosts.map(({ name }) => name)]);
  const gitHooks = planGitHooks(plan, gitHooksFor(true, agents.length > 0));
  const preview: SetupPreview = {
    agents: hosts.map(({ name }) => name),
    auto_fetch: autoFetch,
    auto_push: autoPush,
    user_hooks: settings.user_hooks ?? true,
    throwaway,
    upstream: (team.settings.upstream ?? config.upstream) || undefined,
    changes: changesOf(plan),
    problems: tellProblems(caller, plan),
    left_to_do: [
      ...leftToDo(repo.root, { hosts, shared, autoPush }, destinations, gitHooks),
      ...team.leftToDo,
      ...stepToLast(launcher),
    ],
    written: false,
  };
  const written = preview.changes.length > 0;
  async function confirm(): Promise<SetUp> {
    const identity = initialise(caller, store, {
      ...options,
      throwaway,
      attribution: team.settings.attribution ?? options.attribution,
    });
    // First, so that a repair by a hook that runs meanwhile wants the same git hooks.
    updateConfig(store.dir, () => settings);
    markCovered(store);
    setChosenAgents(store, agents);
    applyPlan(plan, openStore(repo));
    setCopyingCommits(openStore(repo), true);
    repairSetup(openStore(repo), launcher);
    if (!(await prepareLineage(openStore(repo)))) startCatchUp(openStore(repo), launcher);
    const fetched = identity.remote ? await firstFetch(caller) : { fetch: { ok: false, error: "no-remote" } };
    return { ...identity, ...preview, written, ...fetched, example: startReadingReasons(openStore(repo), launcher) };
  }
  const keepsChoices = Object.entries(settings).every(([key, value]) => config[key] === value);
  return { preview, isEmpty: !written && keepsChoices && writerOf(store) !== undefined, confirm };
}

async function firstFetch(caller: Caller): Promise<Pick<SetUp, "fetch" | "sync">> {
  try {
    const sync = await syncClone(caller, { fetchOnly: true });
    return { fetch: { ok: true, arrived: sync.fetch.arrived }, sync };
  } catch (error) {
    const { code, message, hint } = asLogbookError(error);
    caller.notify({ code, message: `${message}\n${hint}` });
    return { fetch: { ok: false, error: code } };
  }
}

function leftToDo(
  root: string,
  { hosts, autoPush, shared }: Choices,
  destinations: readonly Destination[],
  gitHooks: HookPlace,
): string[] {
  const wired = hosts.filter((host) => destinations.some(({ slot }) => slot.host === host && slot.what === "hooks"));
  const hooks = autoPush ? (["post-commit", "pre-push"] as const) : (["post-commit"] as const);
  const hookFolder = shortPath(gitHooks.path, root);
  const forTeam = destinations.filter(({ level }) => shared && level === "team");
  const toCommit = unique(forTeam.map(({ spot }) => spot.inRepository?.replace(/\/logbook-[\w-]+\/SKILL\.md$/, "")));
  return [
    ...wired.map(stepFor),
    ...(hosts.length === 0 ? ["No agent was found. Name yours: logbook setup --agent claude-code"] : []),
    ...(gitHooks.isForeign && !gitHooks.inConfig ? hooks : []).map(
      (hook) =>
        `git runs hooks from ${hookFolder}, which is not this clone's alone. Add to its ${hook}: ${PORTABLE_LINES[hook]}`,
    ),
    ...(toCommit.length > 0 ? [`Commit ${toCommit.join(", ")}. Each teammate then runs \`logbook setup\` once.`] : []),
    ...(shared && !isOnPath("logbook", process.env)
      ? ["Put `logbook` on your PATH: the shared skills call it by name."]
      : []),
  ];
}
