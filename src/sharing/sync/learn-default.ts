// Learns a remote's default branch, with its policy and keys, and moves no ref of the user's.

import { join } from "node:path";
import { declaredDefault, likelyDefaults } from "../../git/history/branches.ts";
import { commitIdsBetween, shallowCuts } from "../../git/history/commits.ts";
import { clearDeadRefLocks } from "../../git/ref-locks.ts";
import { type Ref, resolveCommit, setRefs } from "../../git/refs.ts";
import { type Connection, fetchRefs } from "../../git/remote/fetch-and-push.ts";
import { fetchFiles } from "../../git/remote/fetch-files.ts";
import { headHeardDuring, listRemoteBranches, type RemoteBranch } from "../../git/remote/remote-head.ts";
import { isPartialClone, type Repository } from "../../git/repository.ts";
import { LogbookError } from "../../platform/errors.ts";
import { temporaryBeside } from "../../platform/files.ts";
import { shellWord } from "../../platform/text.ts";
import { DEFAULT_COPIES, defaultCopyRef, isTransportBranch } from "../../store/refs/ref-names.ts";
import type { Store } from "../../store/store.ts";
import { findDefault, listBranchRefs, trackedOf } from "../../store/team/default-branch.ts";
import { readLearntDefaults, saveLearntDefault } from "../../store/team/learnt-defaults.ts";
import { mayHoldTeamFiles } from "../../store/team/team-file-names.ts";
import { type Remote, teamsRemote } from "./remotes.ts";

/** Runs a fetch with one more refspec. */
type Carrier = (repo: Repository, refspec: string) => Promise<void>;

export type RemoteConnection = Connection & Remote;

/**
 * Most often the fetch that `carrier` runs is all it takes. That one's failure is thrown, and any other is handed back.
 * Call it under the sync lock.
 */
export async function learnDefault(
  store: Store,
  connection: RemoteConnection,
  carrier?: Carrier,
): Promise<LogbookError | undefined> {
  const finish = await askForDefault(store, connection, carrier);
  return finish().then(() => undefined, handBack);
}

/** For where the team's remote is none of those that were just asked. Call it under the sync lock. */
export async function learnTeamsDefault(
  store: Store,
  connection: Connection,
  asked: readonly string[],
): Promise<LogbookError | undefined> {
  const { remote } = findDefault(store);
  if (remote === undefined || asked.includes(remote)) return undefined;
  return learnDefault(store, { ...connection, address: undefined, ...teamsRemote(remote) }).catch(handBack);
}

export function handBack(error: unknown): LogbookError {
  if (error instanceof LogbookError) return error;
  throw error;
}

/** Gives the rest of the work. */
async function askForDefault(
  store: Store,
  connection: RemoteConnection,
  carrier: Carrier = (repo, refspec) => fetchRefs(repo, connection, [refspec]),
): Promise<() => Promise<void>> {
  const { repo } = store;
  clearDeadRefLocks(repo, DEFAULT_COPIES);
  const before = listBranchRefs(store);
  // A pattern, because a remote may have no HEAD. The second matches nothing, and only has the server name it.
  const isWhole = shallowCuts(repo).length === 0 && !isPartialClone(repo);
  const pattern = isWhole ? "*" : "*-unfetched";
  const refspec = `+HEAD${pattern}:${defaultCopyRef(connection.key)}${pattern}`;
  const heard = await headHeardDuring(repo, scratchPath(store), (traced) => carrier(traced, refspec));
  return () => keepDefault(store, connection, before, heard);
}

async function keepDefault(
  store: Store,
  connection: RemoteConnection,
  before: readonly Ref[],
  heard: RemoteBranch | undefined,
): Promise<void> {
  const { key: remote } = connection;
  const declared = declaredDefault(before, remote);
  const branch = heard && isCode(heard.name) ? heard : await chooseAmongBranches(store, connection, declared);
  if (!branch) {
    setRefs(store.repo, new Map([[defaultCopyRef(remote), undefined]]));
    saveLearntDefault(store, remote, {});
    return;
  }
  const tip = await copyBranch(store, connection, branch, before);
  const tracked = trackedOf(before, remote).get(branch.name);
  saveLearntDefault(store, remote, { name: branch.name, tip, tracked, declared });
}

/** For a remote that is empty, has only notes, or whose HEAD names a branch that nobody made. */
async function chooseAmongBranches(
  store: Store,
  connection: RemoteConnection,
  declared: string | undefined,
): Promise<RemoteBranch | undefined> {
  const { remote } = connection;
  const listed = await listRemoteBranches(store.repo, connection);
  const branches = new Map([...listed.branches].filter(([name]) => isCode(name)));
  if (branches.size === 0) return undefined;
  const [likely, ...rivals] = likelyDefaults(branches);
  for (const name of [listed.head, declared, rivals.length === 0 ? likely : undefined]) {
    const tip = name && branches.get(name);
    if (name && tip) return { name, tip };
  }
  saveLearntDefault(store, connection.key, undefined);
  throw new LogbookError("default-unknown", `${remote} does not say which of its branches is the default.`, {
    hint: `Set its default branch, or name it here: \`git remote set-head ${shellWord(remote)} <branch>\`.`,
  });
}

/** Gives the tip that the copy stands for. */
async function copyBranch(
  store: Store,
  connection: RemoteConnection,
  branch: RemoteBranch,
  before: readonly Ref[],
): Promise<string> {
  const { repo } = store;
  const { name, tip } = branch;
  const ref = defaultCopyRef(connection.key);
  const copy = resolveCommit(repo, ref);
  if (copy === tip) return tip;
  const isShallow = shallowCuts(repo).length > 0;
  if (before.some(({ oid }) => oid === tip) || (isShallow && commitIdsBetween(repo, [], ["HEAD"]).includes(tip))) {
    setRefs(repo, new Map([[ref, tip]]));
  } else if (!isShallow) {
    await fetchRefs(repo, connection, [`+refs/heads/${name}:${ref}`], { filtered: true });
    return resolveCommit(repo, ref) ?? tip;
  } else if (!copy || readLearntDefaults(store).get(connection.key)?.tip !== tip) {
    const files = await fetchFiles(repo, connection, branch, {
      folder: scratchPath(store),
      isWanted: mayHoldTeamFiles,
    });
    setRefs(repo, new Map([[ref, files]]));
  }
  return tip;
}

function isCode(branch: string): boolean {
  return !isTransportBranch(`refs/heads/${branch}`);
}

/** The next sync removes one that a killed process leaves. */
function scratchPath({ dir }: Store): string {
  return temporaryBeside(join(dir, "fetch"));
}
