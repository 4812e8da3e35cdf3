// A sync that nobody watches: at a session's start, or beside a `git push`.

import { PUSHING_VARIABLE } from "../sharing/push.ts";
import { sync } from "../sharing/sync.ts";
import { recordHookError, recordHookRun } from "../store/hook-log.ts";
import { pinnedRemote, type Store } from "../store/store.ts";

/** No window may open to ask for a password. */
const NO_PROMPTS = { GCM_INTERACTIVE: "never", SSH_ASKPASS_REQUIRE: "never" };

export async function syncUnattended(store: Store, job: "fetch" | "push"): Promise<void> {
  const quiet = { ...store, repo: { ...store.repo, env: { ...store.repo.env, ...NO_PROMPTS } } };
  try {
    const { pushed } = await sync(quiet, { fetchOnly: job === "fetch", interactive: false });
    if (pushed instanceof Error) throw pushed;
    recordHookRun(store.dir, "background", job);
  } catch (error) {
    recordHookError(store.dir, "background", job, error);
  }
}

/** Beside a `git push` to `remote`. Only what a person has published is on the ref that goes. */
export async function sendAlong(store: Store, remote: string | undefined): Promise<void> {
  const isOurOwnPush = process.env[PUSHING_VARIABLE] !== undefined;
  if (store.config.push_with_git && !isOurOwnPush && remote === pinnedRemote(store))
    await syncUnattended(store, "push");
}
