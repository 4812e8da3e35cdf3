import { ifIndexWorks } from "../../notes/read/reader.ts";
import type { NoteView } from "../../notes/read/view.ts";
import { tellOfUnplaced } from "../../notes/upkeep/to-revisit.ts";
import { LogbookError } from "../../platform/errors.ts";
import { unique } from "../../platform/lists.ts";
import { prepareLineage } from "../../recall/dbt/prepare.ts";
import { refuseOtherRemote } from "../../sharing/agent-limits.ts";
import type { Dropped } from "../../sharing/sync/dropped.ts";
import type { Fetched } from "../../sharing/sync/fetch.ts";
import { PUSHING_VARIABLE } from "../../sharing/sync/push-hooks.ts";
import { findRemote, upstreamToOffer } from "../../sharing/sync/remotes.ts";
import { type SyncResult, sync } from "../../sharing/sync/sync.ts";
import type { TaskArrivals } from "../../sharing/sync/task-arrivals.ts";
import { shortId } from "../../store/formats/ids.ts";
import { forgetOldSessions } from "../../store/sessions.ts";
import type { Caller } from "../caller.ts";
import { storeOf } from "../open-notes.ts";

export type { TaskArrivals };

export interface SyncOptions {
  /** Use only this remote, for once: a name, a URL or a path. */
  readonly remote?: string;
  readonly fetchOnly?: boolean;
  /** Limits the fetch in a shallow clone. */
  readonly depth?: number;
  /** How many seconds the remote may stay silent. */
  readonly timeout?: number;
}

/** The counts of notes are missing where the index cannot be opened. Inside Logbook's own push, only `fetch` and `push` are here. */
export interface Synced {
  readonly remote?: string;
  /** The other remotes that the clone reads, and that answered. */
  readonly also_read?: readonly string[];
  /** The remote is not one of the team's, so its notes reach no agent until someone vouches for them. */
  readonly outside?: true;
  readonly fetch: {
    readonly ok: true;
    readonly arrived?: number;
    readonly withdrawn?: number;
    /** How many confirmations, moves and retirements arrived. */
    readonly upkeep?: number;
    /** The writers of whose notes the remote has lost some. */
    readonly lost_on_remote?: readonly string[];
  };
  readonly push: {
    readonly ok: boolean;
    readonly status: "pushed" | "restored" | "up-to-date" | "nothing-to-push" | "stale" | "skipped" | "failed";
    readonly ref?: string;
    /** This clone's earlier device id, if another clone had written under it. */
    readonly moved_from_device?: string;
    /** How many records this clone purged because another of the user's had. */
    readonly followed_purges?: number;
    /** The remote's push address is not its fetch address, and the last push is not at the latter. */
    readonly pushes_elsewhere?: true;
  };
  readonly writers?: number;
  readonly entries?: number;
  readonly skipped?: number;
  /** The newest of the notes that arrived. */
  readonly arrived?: readonly NoteView[];
  readonly tasks?: TaskArrivals;
  /** What this clone published and never purged, but its ref no longer holds. */
  readonly dropped?: Dropped;
}

/** The push failed after the fetch had worked. */
export class PushError extends LogbookError {
  readonly synced: Synced;

  constructor(cause: LogbookError, synced: Synced) {
    super(cause.code, cause.message, cause);
    this.synced = synced;
  }
}

/** Fetches every writer's notes and tasks, and pushes what this clone has published. */
export async function syncClone(caller: Caller, options: SyncOptions = {}): Promise<Synced> {
  if (process.env[PUSHING_VARIABLE]) return { fetch: { ok: true }, push: { ok: true, status: "skipped" } };
  const store = await storeOf(caller);
  const { fetchOnly, depth, timeout } = options;
  const remote = options.remote === undefined ? undefined : findRemote(store, options.remote, caller.cwd);
  if (!fetchOnly) refuseOtherRemote(store, caller.agent, remote?.remote);
  const { interactive, progress, agent } = caller;
  const result = await sync(store, { remote, fetchOnly, depth, timeout, interactive, progress, agent });
  forgetOldSessions(store);
  await prepareLineage(store);
  for (const [code, message] of noticesOf(result)) caller.notify({ code, message });
  if (!remote && upstreamToOffer(store))
    caller.notify({ code: "upstream-unread", message: UPSTREAM_UNREAD, follows: true });
  const unplaced = caller.agent ? undefined : await ifIndexWorks(store, {}, tellOfUnplaced);
  if (unplaced) caller.notify({ code: "unplaced", message: unplaced });
  if (result.pushed instanceof LogbookError) throw new PushError(result.pushed, describe(result));
  return describe(result);
}

const UPSTREAM_UNREAD =
  "This clone has a remote named upstream, and does not read it. If it is the team's, run `logbook config set upstream upstream`; if not, `logbook config set upstream ''`.";

/** What each remote that answered gave, by its name. */
function answersOf({ remote, fetched, alsoRead }: SyncResult): [string, Fetched][] {
  const others = [...alsoRead].flatMap(([name, one]): [string, Fetched][] =>
    one instanceof LogbookError ? [] : [[name, one]],
  );
  return [[remote.remote, fetched], ...others];
}

function describe(result: SyncResult): Synced {
  const { remote, pushed, arrivals, tasks, dropped } = result;
  const answers = answersOf(result);
  const lost_on_remote = unique(answers.flatMap(([, { lostOnRemote }]) => lostOnRemote));
  return {
    remote: remote.remote,
    also_read: answers.length > 1 ? answers.slice(1).map(([name]) => name) : undefined,
    outside: remote.isOutside || undefined,
    fetch: {
      ok: true,
      arrived: arrivals?.count,
      withdrawn: arrivals?.withdrawn,
      upkeep: arrivals?.upkeep,
      lost_on_remote,
    },
    push:
      pushed instanceof LogbookError
        ? { ok: false, status: "failed" }
        : {
            ...{ ok: true, status: pushed?.status ?? "skipped", ref: pushed?.ref },
            moved_from_device: pushed?.movedFrom,
            followed_purges: pushed?.purged || undefined,
            pushes_elsewhere: pushed?.pushesElsewhere || undefined,
          },
    writers: arrivals?.writers,
    entries: arrivals?.entries,
    skipped: arrivals?.skipped,
    arrived: arrivals?.newest,
    tasks,
    dropped,
  };
}

function* noticesOf(result: SyncResult): Generator<[code: string, message: string]> {
  const { fetched, alsoRead, pushed, dropped } = result;
  const { ignoredDepth, unlearnt } = fetched;
  for (const failure of alsoRead.values())
    if (failure instanceof LogbookError && failure !== unlearnt)
      yield [failure.code, `${failure.message}\n${failure.hint}`];
  if (ignoredDepth) yield ["depth-ignored", "--depth was ignored: it would have marked this full clone as shallow."];
  if (unlearnt && !(pushed instanceof LogbookError))
    yield ["policy-unknown", `The team's policy and keys could not be fetched. ${unlearnt.message}\n${unlearnt.hint}`];
  for (const [remote, { lostOnRemote }] of answersOf(result))
    for (const writer of lostOnRemote)
      yield [
        "lost-on-remote",
        `${remote} has lost notes of ${writer}, with no tombstone. They are kept here, and that clone's next sync restores them.`,
      ];
  for (const id of result.arrivals?.disowned.map(shortId) ?? [])
    yield [
      "original-withdrawn",
      `The writer has withdrawn a note that you vouched for. To withdraw your copy: logbook purge ${id} --push`,
    ];
  if (dropped.notes.length + dropped.tasks.length > 0) yield ["dropped", droppedNotice(dropped)];
}

function droppedNotice({ notes, tasks }: Dropped): string {
  const commands = [
    ...(notes.length > 0 ? [`\`logbook publish ${notes.join(" ")}\``] : []),
    ...(tasks.length > 0 ? [`\`logbook task publish ${tasks.join(" ")}\``] : []),
  ];
  return `Your ref no longer holds all that you published, as after a rewrite of all history. The private copies remain. To share them again, run ${commands.join(" and ")}.`;
}
