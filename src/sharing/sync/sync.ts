// Fetches everyone's refs, pushes our own, and says what arrived.

import { join } from "node:path";
import { remoteNames } from "../../git/config.ts";
import { ifIndexWorks, type ReadOptions } from "../../notes/read/reader.ts";
import { asLogbookError, LogbookError } from "../../platform/errors.ts";
import { removeLeftovers } from "../../platform/files.ts";
import { waitForLock } from "../../platform/lock.ts";
import { shellWord } from "../../platform/text.ts";
import { SHELVES } from "../../store/private-log.ts";
import { openStore, pinnedRemote, type Store } from "../../store/store.ts";
import { findDefault, NAME_LOCAL_DEFAULT } from "../../store/team/default-branch.ts";
import { readLearntDefaults } from "../../store/team/learnt-defaults.ts";
import { type Arrivals, arrivalsSince, takeInventory } from "./arrivals.ts";
import { type Dropped, droppedFromOwnRef } from "./dropped.ts";
import { type Fetched, type FetchOptions, fetchWriters } from "./fetch.ts";
import { handBack, learnDefault, learnTeamsDefault, type RemoteConnection } from "./learn-default.ts";
import { type Pushed, pushOwnRef } from "./push.ts";
import { type Remote, remotesAlsoRead, requireRemote, teamsRemote } from "./remotes.ts";
import {
  NOTHING_SENT,
  type Sent,
  sendWordless,
  type TaskArrivals,
  taskArrivalsSince,
  tasksNow,
} from "./task-arrivals.ts";

export interface SyncOptions extends ReadOptions {
  /** This one alone, in place of all that the clone reads. */
  readonly remote?: Remote;
  readonly fetchOnly?: boolean;
  readonly depth?: number;
  readonly interactive: boolean;
  readonly isUnattended?: boolean;
  readonly timeout?: number;
}

export interface SyncResult {
  readonly remote: Remote;
  readonly fetched: Fetched;
  /** The other remotes that the clone reads, and how each answered. */
  readonly alsoRead: ReadonlyMap<string, Fetched | LogbookError>;
  /** An error here leaves what was fetched in place. Undefined if no push was asked for. */
  readonly pushed: Pushed | LogbookError | undefined;
  /** Undefined where the index cannot be opened at all. */
  readonly arrivals: Arrivals | undefined;
  readonly tasks: TaskArrivals;
  readonly dropped: Dropped;
}

/** A person may be typing a password. */
const SILENCE_SECONDS = { interactive: 120, scripted: 20 };

const MOST_ROUNDS = 3;

export async function sync(store: Store, options: SyncOptions): Promise<SyncResult> {
  const remote = options.remote ?? teamsRemote(requireRemote(store, pinnedRemote(store)));
  const inventory = await ifIndexWorks(store, options, takeInventory);
  const tasksBefore = await tasksNow(store);
  const release = waitForLock(join(store.dir, "sync.lock"));
  const { sent, ...exchanged } = await exchange(store, connectionTo(remote, options), {
    ...options,
    team: inventory?.team,
  }).finally(release);
  const arrivals =
    inventory && (await ifIndexWorks(openStore(store.repo), options, (reader) => arrivalsSince(reader, inventory)));
  const tasks = await taskArrivalsSince(openStore(store.repo), tasksBefore, sent);
  return { remote, ...exchanged, arrivals, tasks, dropped: await droppedFromOwnRef(openStore(store.repo)) };
}

/** For a check that would pass an impostor if it read the wrong branch's keys. Asks a remote that has never said. */
export async function requireDefaultBranch(store: Store, options: SyncOptions): Promise<void> {
  const { remote, certainty } = findDefault(store);
  let failure: LogbookError | undefined;
  // An origin/HEAD may be years old, and serves only if the remote cannot be asked.
  if (remote !== undefined && (certainty !== "known" || !readLearntDefaults(store).has(remote))) {
    const ask = async (): Promise<LogbookError | undefined> => {
      const release = waitForLock(join(store.dir, "sync.lock"));
      const connection = connectionTo(teamsRemote(remote), options);
      return learnDefault(store, connection)
        .then((failure) => failure ?? learnTeamsDefault(store, connection, [remote]))
        .finally(release);
    };
    failure = await ask().catch(asLogbookError);
  }
  if (findDefault(store).certainty === "known") return;
  const message = "This clone does not know the default branch, where the team's keys and policy are.";
  const ofRemote = `Run it where \`git fetch\` works, or fetch that branch and name it: \`git remote set-head ${shellWord(remote ?? "")} <branch>\`.`;
  throw new LogbookError("default-unknown", failure ? `${message}\n${failure.message}` : message, {
    hint: failure ? ofRemote : `Add the team's remote with \`git remote add\`. ${NAME_LOCAL_DEFAULT}`,
  });
}

function connectionTo(remote: Remote, { interactive, timeout, progress, isUnattended }: SyncOptions): RemoteConnection {
  const silenceSeconds = timeout ?? SILENCE_SECONDS[interactive ? "interactive" : "scripted"];
  return { ...remote, interactive, silenceSeconds, progress, isUnattended };
}

async function exchange(
  store: Store,
  connection: RemoteConnection,
  options: SyncOptions & FetchOptions,
): Promise<Pick<SyncResult, "fetched" | "alsoRead" | "pushed"> & { sent: Sent }> {
  // They may hold text that has since been deleted or purged.
  for (const folder of ["", ...SHELVES, "tasks", "task-cache"]) removeLeftovers(join(store.dir, folder));
  const { fetched, alsoRead } = await fetchAll(store, connection, options);
  if (options.fetchOnly) return { fetched, alsoRead, pushed: undefined, sent: NOTHING_SENT };
  let sent = NOTHING_SENT;
  try {
    // After the fetch, which may have brought a later change, or withdrawn the task.
    if (!fetched.unlearnt) sent = await sendWordless(openStore(store.repo));
    for (let round = 1; round <= MOST_ROUNDS; round++) {
      const latest = round === 1 ? fetched : await fetchWriters(store, connection, options);
      const unlearnt = fetched.unlearnt ?? latest.unlearnt;
      const pushed = await pushOwnRef(openStore(store.repo), connection, { ...latest, unlearnt });
      if (pushed.status !== "stale") return { fetched, alsoRead, pushed, sent };
    }
    throw new LogbookError("push-failed", `This clone's ref keeps moving on ${connection.remote}.`, {
      hint: "Sync again.",
    });
  } catch (error) {
    if (error instanceof LogbookError) return { fetched, alsoRead, pushed: error, sent };
    throw error;
  }
}

/** A remote that is only read may fail without failing the sync. If it is the team's, the policy is then unknown. */
async function fetchAll(
  store: Store,
  connection: RemoteConnection,
  options: SyncOptions & FetchOptions,
): Promise<Pick<SyncResult, "fetched" | "alsoRead">> {
  const alsoRead = new Map<string, Fetched | LogbookError>();
  for (const name of options.remote ? [] : remotesAlsoRead(store)) {
    const outcome = remoteNames(store.repo).includes(name)
      ? await fetchWriters(store, connectionTo(teamsRemote(name), options), options).catch(handBack)
      : goneRemote(store, name);
    alsoRead.set(name, outcome);
  }
  const fetched = await fetchWriters(store, connection, options);
  if (fetched.unlearnt || (connection.isOutside && options.fetchOnly)) return { fetched, alsoRead };
  const ofTeam = alsoRead.size > 0 ? alsoRead.get(findDefault(store).remote ?? "") : undefined;
  const unlearnt =
    ofTeam instanceof LogbookError
      ? ofTeam
      : (ofTeam?.unlearnt ?? (await learnTeamsDefault(store, connection, [connection.key, ...alsoRead.keys()])));
  return { fetched: { ...fetched, unlearnt }, alsoRead };
}

function goneRemote({ config }: Store, name: string): LogbookError {
  const mend = name === config.upstream ? "unset upstream" : `set read_from --remove ${shellWord(name)}`;
  return new LogbookError("no-remote", `This clone reads notes from "${name}", and has no such remote.`, {
    hint: `Add it with \`git remote add\`, or run \`logbook config ${mend}\`.`,
  });
}
