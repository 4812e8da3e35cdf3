// A throwaway clone is a cloud agent's or a job's: nobody reviews a note there, and what it does not push is lost.
import { gitSetting } from "../git/config.ts";
import { shallowCuts } from "../git/history/commits.ts";
import { currentBranch } from "../git/refs.ts";
import { userIdOf } from "../store/formats/ids.ts";
import { type Store, writerOf } from "../store/store.ts";

/** The id of one that has no git identity. Nobody commits under this address, so nobody trusts it. */
export const NOBODY = userIdOf("throwaway@logbook.invalid");

export function isCloudSession(env: NodeJS.ProcessEnv): boolean {
  return env.CLAUDE_CODE_REMOTE === "true";
}

/** A person's clone may be shallow too, but they have an identity and a branch. */
export function looksThrowaway(store: Store): boolean {
  const { repo } = store;
  if (writerOf(store)) return false;
  if (isCloudSession(process.env)) return true;
  return shallowCuts(repo).length > 0 && (!gitSetting(repo, "user.email") || !currentBranch(repo));
}
