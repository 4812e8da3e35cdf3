// Which branch a remote's HEAD names, and where that stands.
import fs from "node:fs";
import { readOwnText } from "../../platform/files.ts";
import type { Repository } from "../repository.ts";
import { type Connection, talk, targetOf } from "./connection.ts";
import { fetchFailure } from "./fetch-and-push.ts";

export interface RemoteBranch {
  readonly name: string;
  readonly tip: string;
}

/** As protocol versions 2 and 0 put it. The trace escapes a name that is not ASCII, and that one is not taken. */
const ADVERTISED_HEAD =
  /packet: +\S+< ([0-9a-f]{40,64}) HEAD\b.*? symref(?:-target|=HEAD):refs\/heads\/([^\s\\]+)(?:\s|$)/;

/**
 * A server names its default branch to any fetch that asks about HEAD, and git shows that only in its packet trace.
 * Reading it there spares a connection, for which a person may have to type a password. `trace` is a path to use.
 */
export async function headHeardDuring(
  repo: Repository,
  trace: string,
  fetch: (traced: Repository) => Promise<void>,
): Promise<RemoteBranch | undefined> {
  try {
    await fetch({ ...repo, env: { ...repo.env, GIT_TRACE_PACKET: trace } });
    const [, tip, name] = readOwnText(trace).match(ADVERTISED_HEAD) ?? [];
    return tip && name ? { name, tip } : undefined;
  } finally {
    fs.rmSync(trace, { force: true });
  }
}

/** Each branch's tip by its short name, and the name that HEAD gives. */
export async function listRemoteBranches(
  repo: Repository,
  connection: Connection,
): Promise<{ head: string | undefined; branches: Map<string, string> }> {
  const args = ["ls-remote", "--symref", "--", targetOf(connection), "HEAD", "refs/heads/*"];
  const { ok, said, stdout } = await talk(repo, connection, "Fetching", args);
  if (!ok) throw fetchFailure(connection.remote, said);
  const branches = [...stdout.matchAll(/^([0-9a-f]+)\trefs\/heads\/(.+)$/gm)];
  return {
    head: stdout.match(/^ref: refs\/heads\/(.+)\tHEAD$/m)?.[1],
    branches: new Map(branches.map(([, tip = "", name = ""]) => [name, tip])),
  };
}
