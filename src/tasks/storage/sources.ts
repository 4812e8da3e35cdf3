// Which refs hold tasks, and which of them this worktree believes. When nothing has moved it takes no git process.

import { basename } from "node:path";
import { BRANCH_PREFIXES } from "../../git/history/branches.ts";
import { changedEntries } from "../../git/objects/read-objects.ts";
import { listRefs, type Ref, refStoragePaths } from "../../git/refs.ts";
import { allSources } from "../../index/refresh/sources.ts";
import type { Reader } from "../../notes/read/reader.ts";
import { stampOf } from "../../platform/stamp.ts";
import { LOGBOOK_PREFIXES } from "../../store/refs/ref-names.ts";
import type { Verdict } from "../../store/refs/verdict.ts";
import { withTrees, writerRefs } from "../../store/refs/writer-tree.ts";
import { configPath } from "../../store/settings/config.ts";
import type { Store, Writer } from "../../store/store.ts";
import { findDefault, trackedOf } from "../../store/team/default-branch.ts";
import { policyStoragePaths } from "../../store/team/team-files.ts";
import { isTrusted } from "../../trust/trust.ts";
import { type Closing, readClosings } from "../check/closings.ts";
import { readCacheEntry, writeCache } from "./cache.ts";
import { logStamp } from "./event-log.ts";

export interface TaskSource extends Writer {
  readonly name: string;
  readonly tip: string;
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

/** Each changes with some of what decides whose changes count, and is undefined just after such a change. */
interface Stamps {
  /** The settings, and all that was fetched. */
  readonly team: string | undefined;
  /** The local branches. */
  readonly local: string | undefined;
  readonly own: string | undefined;
}

interface Known extends Sources {
  readonly stamps: Stamps;
  /** Every writer's ref, so that no tip is read twice. */
  readonly seen: readonly TaskSource[];
  /** The tips of the own ref's fetched copies that add nothing to it. */
  readonly copies: readonly string[];
  /** The default branch may be a local one, which a commit moves. */
  readonly isLocal: boolean;
}

const OWN_PREFIX = "refs/logbook";
const LOCAL_PREFIX = "refs/heads";
const PREFIXES = [...LOGBOOK_PREFIXES, ...BRANCH_PREFIXES];

function stampsOf(store: Store): Stamps {
  const { repo, dir, config } = store;
  const fetched = PREFIXES.filter((prefix) => prefix !== OWN_PREFIX && prefix !== LOCAL_PREFIX);
  const files = stampOf([...refStoragePaths(repo, fetched), ...policyStoragePaths(store), configPath(dir)]);
  const { user, device, remote, trusted, blocked, trust_committers } = config;
  return {
    team: files && JSON.stringify([repo.gitDir, user, device, remote, trusted, blocked, trust_committers, files]),
    local: stampOf(refStoragePaths(repo, [LOCAL_PREFIX])),
    own: stampOf(refStoragePaths(repo, [OWN_PREFIX])),
  };
}

export function sourcesStamp(store: Store): string | undefined {
  const { team, local, own } = stampsOf(store);
  return team && local && own && [team, local, own].join(" ");
}

/** Trust and closing commits are the default branch's to say, so neither a commit nor publishing makes us ask again. */
export async function readSources(store: Store): Promise<Sources> {
  const [name, stamps] = [`sources-${basename(store.repo.gitDir)}.json`, stampsOf(store)];
  const cached = readCacheEntry<Known>(store, name)?.value;
  const stands = (part: keyof Stamps): boolean => stamps[part] !== undefined && stamps[part] === cached?.stamps[part];
  const known = cached && stands("team") && (!cached.isLocal || stands("local")) ? cached : undefined;
  if (known && stands("own")) return known;
  const all = listRefs(store.repo, PREFIXES);
  const seen = withTaskTrees(store, all, cached?.seen ?? []);
  const copies = copiesOfOwn(store, seen, cached);
  // A user's ref with no tasks may hold tombstones for those of their other devices.
  const refs = seen.filter(
    (ref) => seen.some(({ user, tasks }) => user === ref.user && tasks) && !copies.includes(ref),
  );
  const judged = (known && asBefore(refs, known)) ?? (await withTrust(store, refs));
  const { closings, isLocal } = known ?? ofDefaultBranch(store, all, refs.length > 0 || logStamp(store) !== "-");
  const sources = { refs: judged?.refs ?? refs, injectsOthers: judged?.injectsOthers ?? false, closings };
  const next: Known = { ...sources, stamps, seen, copies: copies.map(({ tip }) => tip), isLocal };
  if (judged?.isComplete) writeCache(store, name, "", next);
  return sources;
}

function ofDefaultBranch(store: Store, refs: readonly Ref[], hasTasks: boolean): Pick<Known, "closings" | "isLocal"> {
  // A commit closes only a task that is older, so with no tasks none is missed.
  if (!hasTasks) return { closings: [], isLocal: true };
  const { remote, certainty, accepted } = findDefault(store, refs);
  const isLocal = remote === undefined || certainty === "unknown" || trackedOf(refs, remote).size === 0;
  return { closings: accepted ? readClosings(store, accepted) : [], isLocal };
}

function withTaskTrees(store: Store, all: readonly Ref[], earlier: readonly TaskSource[]): TaskSource[] {
  const listed = writerRefs(store, all);
  const unread = listed.filter(({ oid }) => !earlier.some(({ tip }) => tip === oid));
  const read = withTrees(store.repo, unread).map(({ oid, tree }) => ({ tip: oid, ...tree }));
  const trees = new Map([...earlier, ...read].map((one) => [one.tip, one]));
  return listed.flatMap(({ user, device, name, oid: tip, own }): TaskSource[] => {
    const { tasks, tombstones } = trees.get(tip) ?? {};
    return trees.has(tip)
      ? [{ user, device, name, tip, own, trusted: own, verdict: "unverified", tasks, tombstones }]
      : [];
  });
}

/** What the remote has of the own ref is nearly always that ref, or an earlier form of it. */
function copiesOfOwn(store: Store, refs: readonly TaskSource[], earlier: Known | undefined): TaskSource[] {
  const [own, ownBefore] = [refs, earlier?.seen].map((some) => some?.find((ref) => ref.own));
  if (!own) return [];
  const isWithinOwn = (ref: TaskSource): boolean =>
    (["tasks", "tombstones"] as const).every(
      (folder) => !ref[folder] || changedEntries(store.repo, ref[folder], own[folder]).every(({ isNew }) => isNew),
    );
  const wasCopy = ({ tip }: TaskSource): boolean =>
    ownBefore !== undefined && earlier?.copies.includes(tip) === true && isWithinOwn(ownBefore);
  return refs.filter(
    (ref) => !ref.own && ref.user === own.user && ref.device === own.device && (wasCopy(ref) || isWithinOwn(ref)),
  );
}

type Judged = Omit<Sources, "closings"> & { readonly isComplete: boolean };

/** Undefined if one of them has not been judged as it is. */
function asBefore(refs: readonly TaskSource[], { refs: earlier, injectsOthers }: Sources): Judged | undefined {
  const same = refs.flatMap((ref) =>
    ref.own ? ref : earlier.filter(({ name, tip }) => name === ref.name && tip === ref.tip),
  );
  return same.length === refs.length ? { refs: same, injectsOthers, isComplete: true } : undefined;
}

/** The index has verified each ref and knows who has commits. Where it cannot say, nobody is believed. */
async function withTrust(store: Store, refs: readonly TaskSource[]): Promise<Judged | undefined> {
  const ownTree = refs.find(({ own }) => own)?.tasks;
  if (refs.every(({ tasks }) => !tasks || tasks === ownTree)) return { refs, injectsOthers: true, isComplete: true };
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
  return store.repo.deadline === undefined
    ? ifIndexWorks(store, { isForTrust: true }, judge)
    : withHurriedReader(store, judge);
}
