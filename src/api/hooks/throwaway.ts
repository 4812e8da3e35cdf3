// What an agent is asked in a throwaway clone, where only its commits outlive it.
import { latestCommits } from "../../git/history/commits.ts";
import { reasonInTrailers } from "../../index/reasons/trailers.ts";
import { REQUEST_OPENING } from "../../journal/request-opening.ts";
import type { Store } from "../../store/store.ts";
import { hurried } from "./call.ts";

const TRAILERS =
  "`Why: <the cause>`, and where they apply `Wrong: <how wrong it was>` and `Ruled-out: <what was tried, and why it failed>`";

/** Said at the start too, because most such sessions are scripted and cannot be asked at their end. */
export const THROWAWAY_ADVICE = `Logbook: this clone will be thrown away, and any private note with it. When a commit has a reason that its diff will not show, end its message with the trailers ${TRAILERS}. They are reviewed with the pull request, and reach later sessions.`;

const MOST_COMMITS = 20;

/** The request that follows the words on what was noticed, unless a commit since `time` has answered it. */
export function askForTrailers(store: Store, noticed: string, time: number): string | undefined {
  // A commit's time is in whole seconds.
  const isAnswered = latestCommits(hurried(store, 500).repo, MOST_COMMITS).some(
    ({ committed, message }) => committed > time - 1000 && reasonInTrailers(message),
  );
  if (isAnswered) return undefined;
  return [
    `${REQUEST_OPENING} ${noticed}. This clone will be thrown away, so if the reason would help the next person here,`,
    `put it in the commit message, as the trailers ${TRAILERS}.`,
    "Amend the commit if it is made and not yet pushed. If it is obvious from the code, you may decline: just stop.",
  ].join("\n");
}
