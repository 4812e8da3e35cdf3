// Fetch and push: the only git calls that use the network. They run with the user's own settings,
// so that they work wherever `git push` does.
import { UserError } from "../platform/errors.ts";
import { type Connection, talk } from "./connection.ts";
import { writeFailure } from "./failures.ts";
import type { Repository } from "./repository.ts";

export type { Connection };

/** Makes the local side of each refspec equal to the remote's, and touches no other ref, nor FETCH_HEAD. */
export async function fetchRefs(
  repo: Repository,
  connection: Connection,
  refspecs: readonly string[],
  depth: number | undefined,
): Promise<void> {
  const leaveAlone = ["--no-tags", "--no-prune-tags", "--no-write-fetch-head", "--no-recurse-submodules", "--refmap="];
  const flags = [...leaveAlone, "--prune", "--no-filter", "--no-auto-gc", ...(depth ? [`--depth=${depth}`] : [])];
  const args = ["-c", "fetch.writeCommitGraph=false", "fetch", "--progress", ...flags];
  const outcome = await talk(repo, connection, "Fetching", [...args, "--", connection.remote, ...refspecs]);
  if (outcome.ok) return;
  throw (
    writeFailure(outcome.said) ??
    new UserError("fetch-failed", `Could not fetch from ${connection.remote}:\n${outcome.said}`, {
      hint: `Check that \`git fetch ${connection.remote}\` works here, then sync again. Nothing was lost.`,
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
  /** `stale`: the remote ref moved meanwhile. `refused`: the server said no. `failed`: it never got that far. */
  | { readonly status: "stale" | "refused" | "failed"; readonly reason: string };

export async function pushRef(repo: Repository, connection: Connection, push: Push): Promise<PushResult> {
  const flags = [
    ...["--progress", "--porcelain", "--no-follow-tags", "--recurse-submodules=no"],
    ...(push.lease ? [`--force-with-lease=${push.ref}:${push.lease}`] : []),
    ...(push.runHook ? [] : ["--no-verify"]),
  ];
  const args = ["-c", `remote.${connection.remote}.mirror=false`, "push", ...flags];
  const outcome = await talk(repo, connection, "Pushing", [
    ...args,
    "--",
    connection.remote,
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
  if (verdict === undefined) return { status: "failed", reason };
  const lostRace = verdict.startsWith("[rejected]") || /cannot lock ref|failed to update ref/.test(reason);
  return { status: lostRace ? "stale" : "refused", reason };
}
