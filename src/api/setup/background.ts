// Work that nobody watches: what the git hooks run, and what an agent's hook leaves running.

import { setTimeout as sleep } from "node:timers/promises";
import { isDryRun, isPush, runningPushes } from "../../git/remote/running-pushes.ts";
import { offline } from "../../git/repository.ts";
import { forgetOldDigests } from "../../journal/digests.ts";
import { withReader } from "../../notes/read/reader.ts";
import { HOUR } from "../../platform/clock.ts";
import { errorCode } from "../../platform/errors.ts";
import { followLineage } from "../../recall/dbt/follow.ts";
import { busiestFiles, warmFiles } from "../../recall/inject/warm.ts";
import { asOnlyCatchUp, asOnlyWarmer, startAutoPush } from "../../setup/background.ts";
import { hasUnsent, uploadUnsent } from "../../setup/git-hooks/lfs.ts";
import { PUSH_COMMAND_VARIABLE } from "../../setup/git-hooks/our-lines.ts";
import { PUSH_UNDER_WAY, PUSHING_VARIABLE, pushUnderWay } from "../../sharing/sync/push-hooks.ts";
import { sync } from "../../sharing/sync/sync.ts";
import { recordHookError, recordHookRun } from "../../store/hook-log.ts";
import { forgetOldSessions } from "../../store/sessions.ts";
import { openStore, pinnedRemote, type Store } from "../../store/store.ts";
import { readOverview } from "../../tasks/storage/cached-views.ts";
import type { Caller } from "../caller.ts";
import { plainStoreOf } from "../open.ts";
import { storeOf } from "../open-notes.ts";
import { takeStock } from "../recall/stats.ts";

/** No window may open to ask for a password. */
const NO_PROMPTS = { GCM_INTERACTIVE: "never", SSH_ASKPASS_REQUIRE: "never" };

/** We may descend from a hook that these managers ran, and they would take our push for a loop. */
const OUTSIDE_HOOKS = { PRE_COMMIT_RUNNING_LEGACY: undefined, PREK_RUNNING_LEGACY: undefined };

async function unattended(store: Store, job: string, work: (quiet: Store) => Promise<void>): Promise<void> {
  try {
    await work(openStore({ ...store.repo, env: { ...store.repo.env, ...NO_PROMPTS, ...OUTSIDE_HOOKS } }));
    recordHookRun(store.dir, "background", job);
  } catch (error) {
    recordHookError(store.dir, "background", job, error);
  }
}

/** At a session's start. */
export async function autoFetch(caller: Caller): Promise<void> {
  const store = await storeOf(caller);
  await unattended(store, "fetch", async (quiet) => void (await sync(quiet, { fetchOnly: true, interactive: false })));
  forgetOldSessions(store);
  forgetOldDigests(store);
}

/** Finishes the indexing that a hook had no time for. Like the hook, it fetches nothing that a partial clone lacks. */
export async function catchUp(caller: Caller): Promise<void> {
  const opened = await storeOf(caller);
  const store = { ...opened, repo: offline(opened.repo) };
  await asOnlyCatchUp(store, async () => {
    // Lineage goes first, since a long history takes longer, but a fault in it must not hold the rest back.
    await withReader(store, {}, ({ index }) => followLineage(store.repo, index)).finally(async () => {
      await withReader(store, { withReasons: true }, takeStock);
      await readOverview(store);
    });
  });
  await warm(caller, []);
}

/** Works out the line history of files before a hook needs it; with none, of those that have changed most of late. */
export async function warm(caller: Caller, files: readonly string[]): Promise<void> {
  const store = await plainStoreOf(caller);
  const quiet = { ...store, repo: offline(store.repo) };
  await asOnlyWarmer(store, () =>
    withReader(quiet, {}, (reader) => warmFiles(reader, files.length > 0 ? files : busiestFiles(reader))),
  );
}

/** From the pre-push hook of a push to `remote`. The hook may be waiting for this call, so it never waits for the push. */
export async function beforePush(caller: Caller, remote: string | undefined): Promise<void> {
  const store = await storeOf(caller);
  if (remote === undefined || process.env[PUSHING_VARIABLE] !== undefined) return;
  if (!store.config.push_with_git && !hasUnsent(store)) return;
  const running = runningPushes(store.repo);
  const fromHook = process.env[PUSH_COMMAND_VARIABLE];
  const commands = fromHook && isPush(fromHook) ? [fromHook] : running;
  // A push that neither the hook nor we could see may have been a dry run.
  if (commands.some(isDryRun) || (commands.length === 0 && fromHook !== undefined)) return;
  if (running.length > 0) startAutoPush(store, caller.launcher, remote);
  else await autoPush(caller, remote);
}

/** Only what a person has published is on the ref that goes. */
export async function autoPush(caller: Caller, remote: string): Promise<void> {
  const store = await storeOf(caller);
  const giveUpAt = Date.now() + HOUR;
  const waitForPushes = async (): Promise<void> => {
    while (runningPushes(store.repo).length > 0) {
      if (Date.now() > giveUpAt) throw pushUnderWay();
      await sleep(250);
    }
  };
  if (hasUnsent(store))
    await unattended(store, "lfs", (quiet) => waitForPushes().then(() => uploadUnsent(quiet, remote)));
  if (!store.config.push_with_git || remote !== pinnedRemote(store)) return;
  await unattended(store, "push", async (quiet) => {
    for (;;) {
      await waitForPushes();
      const { pushed } = await sync(openStore(quiet.repo), { interactive: false, isUnattended: true });
      if (!(pushed instanceof Error)) return;
      if (errorCode(pushed) !== PUSH_UNDER_WAY || Date.now() > giveUpAt) throw pushed;
    }
  });
}
