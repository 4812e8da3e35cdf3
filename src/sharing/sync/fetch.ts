// Fetches every writer's ref. The tracking refs then mirror the remote, and whatever the remote has
// lost without a tombstone stays readable under a kept ref: only a tombstone deletes.

import { shallowCuts } from "../../git/history/commits.ts";
import { changedEntries, listTree } from "../../git/objects/read-objects.ts";
import { clearDeadRefLocks } from "../../git/ref-locks.ts";
import { listRefs, setRefs } from "../../git/refs.ts";
import { fetchRefs } from "../../git/remote/fetch-and-push.ts";
import type { Repository } from "../../git/repository.ts";
import { searchedBy, type Team } from "../../index/refresh/follow-team.ts";
import type { LogbookError } from "../../platform/errors.ts";
import { unique } from "../../platform/lists.ts";
import { fileNameOf, idOfFileName } from "../../store/formats/ids.ts";
import {
  fetchRefspec,
  isKeptRef,
  keptRef,
  outsidePrefix,
  writerName,
  writerOfRef,
} from "../../store/refs/ref-names.ts";
import { judgeRef } from "../../store/refs/verdict.ts";
import { readWriterTrees } from "../../store/refs/writer-tree.ts";
import { TRANSPORTS } from "../../store/settings/config.ts";
import { type Store, type Writer, writerOf } from "../../store/store.ts";
import { readSigners, type Signers } from "../../store/team/signers.ts";
import { defaultBranchOf } from "../../store/team/team-files.ts";
import { recordOfFileName } from "../../tasks/storage/record-format.ts";
import { recordFetch, type Tip } from "./fetch-record.ts";
import { learnDefault, type RemoteConnection } from "./learn-default.ts";
import { prefixOf } from "./remotes.ts";

export interface Fetched {
  /** Tracking refs by name, before and after. */
  readonly before: ReadonlyMap<string, string>;
  readonly after: ReadonlyMap<string, string>;
  /** The writers (`<user>/<device>`) of whose notes the remote has just lost some. */
  readonly lostOnRemote: readonly string[];
  /** A depth was asked for in a full clone, which it would have made shallow. */
  readonly ignoredDepth: boolean;
  /** Why the default branch, and so the policy, could not be learnt. */
  readonly unlearnt: LogbookError | undefined;
}

type WriterRef = Tip & { readonly writer: Writer };

export interface FetchOptions {
  readonly depth?: number;
  readonly fetchOnly?: boolean;
  /** As the index has just read it, which spares a search of all history for those who ever enrolled. */
  readonly team?: Team;
}

/** Call it under the sync lock. */
export async function fetchWriters(
  store: Store,
  connection: RemoteConnection,
  { depth, fetchOnly, team }: FetchOptions,
): Promise<Fetched> {
  const { repo } = store;
  const { key, isOutside } = connection;
  const prefix = prefixOf(connection);
  const ignoredDepth = depth !== undefined && shallowCuts(repo).length === 0;
  clearDeadRefLocks(repo, prefix);
  const record = recordFetch(
    store,
    isOutside ? prefix : key,
    listRefs(repo, [prefix]).filter(({ isCommit }) => isCommit),
  );
  const refspecs = TRANSPORTS.map((transport) => fetchRefspec(prefix, transport));
  const fetch = (from: Repository, ...more: string[]): Promise<undefined> =>
    fetchRefs(from, connection, [...refspecs, ...more], { depth: ignoredDepth ? undefined : depth }).then(
      () => undefined,
    );
  // An outsider's default branch matters only for its policy, which binds a push to it.
  const unlearnt = await (isOutside && fetchOnly ? fetch(repo) : learnDefault(store, connection, fetch));
  const now = listRefs(repo, [prefix, outsidePrefix(key)]);
  const [before, after] = [ofWriters(record.tips), ofWriters(now.filter(({ name }) => name.startsWith(`${prefix}/`)))];
  // What it held before it was made the team's.
  setRefs(repo, new Map(now.flatMap(({ name }) => (name.startsWith(`${prefix}/`) ? [] : [[name, undefined]]))));
  const lostOnRemote = isOutside ? [] : unique(keepWhatWasLost(store, key, before, after, team));
  record.finish();
  const byName = (refs: readonly Tip[]): Map<string, string> => new Map(refs.map((ref) => [ref.name, ref.oid]));
  return { before: byName(before), after: byName(after), lostOnRemote, ignoredDepth, unlearnt };
}

function ofWriters(tips: readonly Tip[]): WriterRef[] {
  return tips.flatMap((tip) => {
    const writer = writerOfRef(tip.name);
    return writer ? [{ ...tip, writer }] : [];
  });
}

function keepWhatWasLost(
  store: Store,
  remote: string,
  before: readonly WriterRef[],
  after: readonly WriterRef[],
  team: Team | undefined,
): string[] {
  const { repo } = store;
  const self = writerOf(store);
  let signers: Signers | undefined;
  const isGenuine = ({ writer, name, oid }: WriterRef): boolean => {
    signers ??= readSigners(store, defaultBranchOf(store), searchedBy(team));
    return judgeRef(repo, signers, { ...writer, name }, oid).verdict !== "impostor";
  };
  const changes = new Map<string, string | undefined>();
  const lost: string[] = [];
  for (const old of before) {
    const name = writerName(old.writer);
    const isKept = isKeptRef(old.name);
    const hasMoved = !after.some((ref) => ref.name === old.name && ref.oid === old.oid);
    // Our own ref holds all that we published, and the push that follows restores it.
    if ((self && name === writerName(self)) || (!isKept && !hasMoved)) continue;
    const current = after.filter((ref) => !isKeptRef(ref.name) && ref.writer.user === old.writer.user);
    const covering = current.filter((ref) =>
      accountsForAll(repo, old.oid, ref.oid, ref.writer.device === old.writer.device),
    );
    // An impostor's commit on top of a genuine one would otherwise taint, or bury, all that the genuine one held.
    const isNeeded = !covering.some(isGenuine) && isGenuine(old);
    if (isKept && !isNeeded) changes.set(old.name, undefined);
    if (isKept || !isNeeded) continue;
    changes.set(keptRef(remote, old.writer, old.oid), old.oid);
    if (covering.length === 0) lost.push(name);
  }
  setRefs(store.repo, changes);
  return lost;
}

/** Whether `tip` has each record of `old` unchanged, or a tombstone for it. Another device's may yet be lifted, so it does not count. */
function accountsForAll(repo: Repository, old: string, tip: string, isSameDevice: boolean): boolean {
  const trees = readWriterTrees(repo, [old, tip]);
  const [from, to] = [trees.get(old), trees.get(tip)];
  if (typeof from !== "object") return true;
  if (typeof to !== "object") return false;
  const droppedFrom = (folder: "entries" | "tasks", idOf: (name: string) => string | undefined): string[] =>
    changedEntries(repo, from[folder], to[folder]).flatMap(({ name, isNew }) => (isNew ? [] : (idOf(name) ?? [])));
  const dropped = [
    ...droppedFrom("entries", idOfFileName),
    ...droppedFrom("tasks", (name) => recordOfFileName(name)?.id),
  ];
  const tombstones = new Set(
    isSameDevice && dropped.length > 0 && to.tombstones ? listTree(repo, to.tombstones).map(({ path }) => path) : [],
  );
  return dropped.every((id) => tombstones.has(fileNameOf(id)));
}
