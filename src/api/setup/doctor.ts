import { HOSTS } from "../../hosts/registry.ts";
import { attempt, type Check } from "../../setup/doctor/check.ts";
import { checkIdentity, checkPrograms, checkRemote } from "../../setup/doctor/clone-checks.ts";
import { checkGitHooks, checkHookErrors } from "../../setup/doctor/hook-checks.ts";
import { checkHost } from "../../setup/doctor/host-checks.ts";
import { checkRecords, checkTaskRecords } from "../../setup/doctor/record-checks.ts";
import { checkSignerLines, checkStatuses } from "../../setup/doctor/team-checks.ts";
import { repairSetup } from "../../setup/repair.ts";
import { openStore } from "../../store/store.ts";
import type { Caller } from "../caller.ts";
import { repositoryOf } from "../open.ts";

export type { Check };

export interface Diagnosis {
  /** Nothing is broken. */
  readonly ok: boolean;
  readonly checks: readonly Check[];
  readonly skipped: number;
  readonly not_captured: readonly string[];
}

const NOT_CAPTURED = [
  "Prompts, conversations, file contents and command output. Of a prompt, only words that some note has are kept.",
  "Reasons that nobody writes down in a note, a commit message or a decision record.",
  "Files that an agent changes through its shell, and work done without an agent: the journal has neither.",
  "Teammates' notes until they publish, and `logbook sync` or auto-fetch runs. `git pull` does not fetch them.",
  "A backup of private notes. They go when this clone goes, unless you save them with `logbook export`.",
];

/** Checks this clone's set-up, and says how to mend what is wrong. `remote` names one in place of the pinned one. */
export async function diagnose(caller: Caller, { remote }: { remote?: string } = {}): Promise<Diagnosis> {
  const repo = repositoryOf(caller);
  let skipped = 0;
  const checks = await attempt("git", () => checkPrograms({ repo }));
  const rest = await attempt("config", async () => {
    const store = openStore(repo);
    repairSetup(store, caller.launcher);
    const steps: [string, () => Check[] | Promise<Check[]>][] = [
      ["identity", () => checkIdentity(store)],
      ["remote", () => checkRemote(store, remote)],
      [
        "index",
        async () => {
          const health = await checkRecords(store, caller);
          skipped = health.skipped;
          return health.checks;
        },
      ],
      [
        "tasks",
        async () => {
          const health = await checkTaskRecords(store);
          skipped += health.skipped;
          return health.checks;
        },
      ],
      ["signers", () => checkSignerLines(store)],
      ["statuses", () => checkStatuses(repo)],
      ...HOSTS.map((host): [string, () => Check[]] => [
        host.name,
        () => (repo.bare ? [] : checkHost(store, caller.launcher, host)),
      ]),
      ["git hooks", () => checkGitHooks(store)],
      ["hooks", () => checkHookErrors(store)],
    ];
    const found: Check[] = [];
    for (const [name, run] of steps) found.push(...(await attempt(name, run)));
    return found;
  });
  checks.push(...rest);
  return { ok: checks.every(({ status }) => status !== "broken"), checks, skipped, not_captured: NOT_CAPTURED };
}
