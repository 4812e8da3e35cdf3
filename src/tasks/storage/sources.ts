// Which refs hold tasks, and which of them this worktree believes. When nothing has moved it takes no git process.

import { basename } from "node:path";
import { BRANCH_PREFIXES } from "../../git/history/branches.ts";
import { listRefs, refStoragePaths } from "../../git/refs.ts";
import { allSources } from "../../index/refresh/sources.ts";
import type { Reader } from "../../notes/read/reader.ts";
import { stampOf } from "../../platform/stamp.ts";
import { LOGBOOK_PREFIXES } from "../../store/refs/ref-names.ts";
import type { Verdict } from "../../store/refs/verdict.ts";
import { withTrees, writerRefs } from "../../store/refs/writer-tree.ts";
import { configPath } from "../../store/settings/config.ts";
import type { Store, Writer } from "../../store/store.ts";
import { policyStoragePaths } from "../../store/team/team-files.ts";
import { isTrusted } from "../../trust/trust.ts";
import { type Closing, readClosings } from "../check/closings.ts";
import { readCache, writeCache } from "./cache.ts";
import { logStamp } from "./event-log.ts";

export interface TaskSource extends Writer {
  readonly name: string;
  readonly own: boolean;
  readonly trusted: boolean;
  readonly verdict: Verdict;
  /** The ids of its two folders' trees. */
  readonly tasks: string | undefined;
  readonly tombstones: string | undefined;
}

export interface Sources {
  readonly refs: readonly TaskSource[];
  /** The policy lets other writers' text be put before an agent unasked. */
  readonly injectsOthers: boolean;
  /** What the default branch's commits say they close, newest first. */
  readonly closings: readonly Closing[];
}

/** Changes with anything that decides whose changes count. Undefined just after such a change. */
export function sourcesStamp(store: Store): string | undefined {
  const { repo, dir, config } = store;
  const refs = refStoragePaths(repo, [...LOGBOOK_PREFIXES, ...BRANCH_PREFIXES]);
  const files = stampOf([...refs, ...policyStoragePaths(store), configPath(dir)]);
  const { user, device, remote, trusted, blocked, trust_committers } = config;
  return files && JSON.stringify([repo.gitDir, user, device, remote, trusted, blocked, trust_committers, files]);
}

export async function readSources(store: Store): Promise<Sources> {
  const [name, stamp] = [`sources-${basename(store.repo.gitDir)}.json`, sourcesStamp(store)];
  const cached = readCache<Sources>(store, name, stamp);
  if (cached) return cached;
  const refs = refsOfTaskWriters(store);
  const ownTree = refs.find(({ own }) => own)?.tasks;
  const needsTrust = refs.some(({ own, tasks }) => !own && tasks && tasks !== ownTree);
  const judged = needsTrust ? await withTrust(store, refs) : { refs, injectsOthers: true, isComplete: true };
  // A commit closes only a task that is older, so with no tasks none is missed.
  const closings = refs.length > 0 || logStamp(store) !== "-" ? readClosings(store) : [];
  const sources = { refs: judged?.refs ?? refs, injectsOthers: judged?.injectsOthers ?? false, closings };
  if (judged?.isComplete) writeCache(store, name, stamp, sources);
  return sources;
}

/** A user's ref with no tasks may hold tombstones for those of their other devices. */
function refsOfTaskWriters(store: Store): (TaskSource & { tip: string })[] {
  const refs = withTrees(store.repo, writerRefs(store, listRefs(store.repo, LOGBOOK_PREFIXES)));
  const all = refs.map(({ user, device, name, oid: tip, own, tree: { tasks, tombstones } }) => {
    return { user, device, name, tip, own, trusted: own, verdict: "unverified" as const, tasks, tombstones };
  });
  return all.filter(({ user }) => all.some((other) => other.user === user && other.tasks));
}

type Judged = Omit<Sources, "closings"> & { readonly isComplete: boolean };

/** The index has verified each ref and knows who has commits. Where it cannot say, nobody is believed. */
async function withTrust(store: Store, refs: readonly (TaskSource & { tip: string })[]): Promise<Judged | undefined> {
  const judge = ({ index, trust, policy, trouble }: Reader): Judged => {
    const indexed = new Map(allSources(index).map((source) => [`${source.name} ${source.tip}`, source.verdict]));
    const judged = refs.map((ref) => {
      const verdict = indexed.get(`${ref.name} ${ref.tip}`) ?? "impostor";
      return { ...ref, verdict, trusted: isTrusted(trust.levelOf({ ...ref, verdict })) };
    });
    const isComplete = !trouble && refs.every(({ name, tip }) => indexed.has(`${name} ${tip}`));
    return { refs: judged, injectsOthers: policy.inject_from !== "self", isComplete };
  };
  const { ifIndexWorks, withHurriedReader } = await import("../../notes/read/reader.ts");
  return store.repo.deadline === undefined ? ifIndexWorks(store, {}, judge) : withHurriedReader(store, judge);
}
