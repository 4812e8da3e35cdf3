// Says why a push did not go through, and what to try.

import { NOBODY } from "../../git/objects/write-commit.ts";
import type { PushResult } from "../../git/remote/fetch-and-push.ts";
import { LogbookError } from "../../platform/errors.ts";
import { committerOf } from "../../store/refs/committer.ts";
import type { Transport } from "../../store/settings/config.ts";
import type { Store } from "../../store/store.ts";

export function pushFailure(
  store: Store,
  remote: string,
  transport: Transport,
  result: Exclude<PushResult, { status: "pushed" }>,
): LogbookError {
  if (result.status === "stopped") {
    return new LogbookError("push-failed", `Your pre-push hook stopped the push to ${remote}:\n${result.reason}`, {
      hint: "Mend what it reports and sync again. If it is not meant for notes, run `logbook config set run_pre_push_hook false`. Nothing was lost.",
    });
  }
  if (result.status !== "refused") {
    return new LogbookError("push-failed", `Could not push to ${remote}:\n${result.reason}`, {
      hint: `Check that \`git push ${remote}\` works here, then sync again. Nothing was lost.`,
    });
  }
  return new LogbookError("push-refused", `${remote} refused the push:\n${result.reason}`, {
    hint: `${wayPast(store, result.reason, transport)} Nothing was lost.`,
  });
}

const ABOUT_COMMITTER = /\be-?mail|\bcommitter|\bauthor(?:'?s)?\b|logbook@localhost/i;

function aboutCommitter(store: Store): string {
  const identity = committerOf(store);
  if (identity !== NOBODY)
    return `The commits have your git address, ${identity.email}. Set user.email to one that the host takes.`;
  const nameless = `To keep your name out of them, Logbook's commits are made by ${NOBODY.email}.`;
  return store.config.attribution === "named"
    ? `${nameless} Your own name and address need a user.email, and a team policy that allows "named" attribution.`
    : `${nameless} To publish under your own name and address, run \`logbook init --attribution named\` and sync again.`;
}

function wayPast(store: Store, reason: string, transport: Transport): string {
  const ours = transport === "refs" ? "refs/logbook/*" : "the branches logbook/log/*";
  const exempt = `Ask for ${ours} to be exempt from that rule, and sync again.`;
  if (ABOUT_COMMITTER.test(reason)) return `${aboutCommitter(store)} ${exempt.replace("Ask", "Or ask")}`;
  if (/\b(?:un)?signed\b|signature/i.test(reason))
    return `${exempt} If the host takes any SSH signature, run \`logbook key enroll\` and \`logbook gc --push\`.`;
  if (transport !== "refs") return exempt;
  return "If the host takes only branches, run `logbook init --transport branches` and sync again.";
}
