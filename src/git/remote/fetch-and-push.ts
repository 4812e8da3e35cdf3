// Fetch and push: the only git calls that use the network. They run with the user's own settings,
// so that they work wherever `git push` does.
import { LogbookError } from "../../platform/errors.ts";
import { writeFailure } from "../failures.ts";
import type { Repository } from "../repository.ts";
import { type Connection, talk, targetOf } from "./connection.ts";

export type { Connection };

interface FetchLimits {
  readonly depth?: number;
  /** In a partial clone, leave out what its filter leaves out. */
  readonly filtered?: boolean;
}

/** Makes the local side of each refspec equal to the remote's, and touches no other ref, nor FETCH_HEAD. */
export async function fetchRefs(
  repo: Repository,
  connection: Connection,
  refspecs: readonly string[],
  { depth, filtered }: FetchLimits = {},
): Promise<void> {
  const leaveAlone = ["--no-tags", "--no-prune-tags", "--no-write-fetch-head", "--no-recurse-submodules", "--refmap="];
  const limits = [...(filtered ? [] : ["--no-filter"]), ...(depth ? [`--depth=${depth}`] : [])];
  const settings = ["-c", "fetch.writeCommitGraph=false", ...remoteSetting(connection, "followRemoteHEAD=never")];
  const args = [...settings, "fetch", "--progress", ...leaveAlone, "--prune", "--no-auto-gc", ...limits];
  const fetch = (...flags: string[]): ReturnType<typeof talk> =>
    talk(repo, connection, "Fetching", [...args, ...flags, "--", targetOf(connection), ...refspecs]);
  // In one transaction, or the user's reference-transaction hook would run twice for every writer.
  let outcome = await fetch("--atomic");
  // One transaction cannot both prune `a` and make `a/b`, and one ref's fault must not hold back all the others.
  if (!outcome.ok && REF_IN_THE_WAY.test(outcome.said)) outcome = await fetch();
  if (!outcome.ok) throw fetchFailure(connection.remote, outcome.said);
}

const REF_IN_THE_WAY = /cannot lock ref|cannot process .* at the same time|; cannot create|unable to update local ref/;

function remoteSetting({ remote, address }: Connection, setting: string): string[] {
  return address === undefined ? ["-c", `remote.${remote}.${setting}`] : [];
}

export function fetchFailure(remote: string, said: string): LogbookError {
  return (
    writeFailure(said) ??
    new LogbookError("fetch-failed", `Could not fetch from ${remote}:\n${said}`, {
      hint: `Check that \`git fetch ${remote}\` works here, then sync again. Nothing was lost.`,
    })
  );
}

export interface Push {
  readonly commit: string;
  readonly ref: string;
  /** Replace what the remote holds, provided that it is still this commit. */
  readonly lease: string | undefined;
  readonly runHook: boolean;
}

export type PushResult =
  | { readonly status: "pushed" }
  /** `stale`: the remote ref moved meanwhile. `refused`: the server said no. `stopped`: the user's hook did. */
  | { readonly status: "stale" | "refused" | "stopped" | "failed"; readonly reason: string };

export async function pushRef(repo: Repository, connection: Connection, push: Push): Promise<PushResult> {
  const flags = [
    ...["--progress", "--porcelain", "--no-follow-tags", "--recurse-submodules=no"],
    ...(push.lease ? [`--force-with-lease=${push.ref}:${push.lease}`] : []),
    ...(push.runHook ? [] : ["--no-verify"]),
  ];
  const args = [...remoteSetting(connection, "mirror=false"), "push", ...flags];
  const outcome = await talk(repo, connection, "Pushing", [
    ...args,
    "--",
    targetOf(connection),
    `${push.commit}:${push.ref}`,
  ]);
  if (outcome.ok) return { status: "pushed" };
  const verdict = outcome.stdout.match(/^!\t.*\t(.*)$/m)?.[1];
  // What a pre-push hook prints on stdout comes before the porcelain lines.
  const fromHook = outcome.stdout
    .split(/^To \S/m)[0]
    ?.trim()
    .slice(-2000);
  const reason = [fromHook, outcome.said, verdict].filter(Boolean).join("\n");
  if (verdict === undefined) return { status: outcome.failedHook ? "stopped" : "failed", reason };
  const lostRace = verdict.startsWith("[rejected]") || /cannot lock ref|failed to update ref/.test(reason);
  return { status: lostRace ? "stale" : "refused", reason };
}
