// Which branch speaks for the team, and how sure this clone is of that. Nothing here uses the network.

import { gitSetting, remoteNames } from "../../git/config.ts";
import {
  BRANCH_PREFIXES,
  branchesUnder,
  type DefaultBranch,
  declaredDefault,
  isUsualDefault,
  likelyDefaults,
  type TeamCommit,
} from "../../git/history/branches.ts";
import { mergeBase } from "../../git/history/commits.ts";
import { readReflog } from "../../git/history/reflog.ts";
import { currentBranch, listRefs, type Ref } from "../../git/refs.ts";
import { unique } from "../../platform/lists.ts";
import { DEFAULT_COPIES, defaultCopyRef, isTransportBranch } from "../refs/ref-names.ts";
import { pinnedRemote, type Store } from "../store.ts";
import { readLearntDefaults } from "./learnt-defaults.ts";

export interface Default {
  /** The remote whose default branch it is; undefined in a repository that has none. */
  readonly remote: string | undefined;
  /** If it is `unknown`, a guess by name: good for placing notes, and for nothing that guards. */
  readonly branch: DefaultBranch | undefined;
  /** `likely`: git gives no `origin/HEAD` to the clone that started a repository, and this looks like that clone. */
  readonly certainty: "known" | "likely" | "unknown";
  /** The tip whose history the team has accepted. A commit that is only in the local branch is not in it. */
  readonly accepted: string | undefined;
}

export const NAME_LOCAL_DEFAULT = "If the code is on no remote, name it: `git config init.defaultBranch <branch>`.";

export const DEFAULT_UNKNOWN_NOTICE = `This clone does not know the team's default branch, so it trusts no other writer. \`logbook sync --fetch-only\` learns it. ${NAME_LOCAL_DEFAULT}`;

/** A remote's default branch. `tip` is absent where a shallow clone has only its files. */
interface Found {
  readonly name: string;
  readonly tip: string | undefined;
  readonly files: string;
}

export function listBranchRefs({ repo }: Store, ...more: string[]): Ref[] {
  return listRefs(repo, [...BRANCH_PREFIXES, DEFAULT_COPIES, ...more]);
}

export function findDefault(store: Store, allRefs: readonly Ref[] = listBranchRefs(store)): Default {
  const refs = allRefs.filter(({ name }) => !isTransportBranch(name));
  const remote = teamRemote(store, refs);
  const local = branchesUnder(refs, "refs/heads");
  const tracked = remote === undefined ? new Map<string, string>() : trackedOf(refs, remote);
  const answer = (certainty: Default["certainty"], found: Found | undefined): Default => ({
    remote,
    certainty,
    accepted: certainty === "unknown" ? undefined : found?.tip,
    branch: found && {
      name: found.name,
      tip: found.tip ?? found.files,
      tips: unique([found.tip, local.get(found.name)].flatMap((tip) => tip ?? [])),
      files: found.files,
      isGuess: certainty === "unknown",
      others: unique([pinnedRemote(store), "origin"])
        .filter((other) => other !== remote && remoteNames(store.repo).includes(other))
        .flatMap((other) => teamCommitOf(store, other, refs) ?? []),
    },
  });
  const byLocal = (): Default => {
    const found = localDefault(store, refs);
    return answer(found || (remote !== undefined && local.size === 0) ? "known" : "unknown", found);
  };
  if (remote === undefined) return byLocal();
  const known = knownDefault(store, refs, remote);
  if (known) return answer("known", known);
  const learnt = readLearntDefaults(store).get(remote);
  // The code is on no remote, so the local branch is all that the team has.
  if (learnt && !learnt.name && tracked.size === 0) return byLocal();
  const [guess, ...rivals] = likelyDefaults(tracked).filter(isUsualDefault);
  if (guess === undefined) return answer("unknown", named(local, likelyDefaults(local).find(isUsualDefault)));
  const isLikely = rivals.length === 0 && hasPushed(store, remote, guess);
  return answer(isLikely ? "likely" : "unknown", named(tracked, guess));
}

/** Where the files of `remote`'s default branch are, if that branch is known. */
export function teamCommitOf(
  store: Store,
  remote: string,
  refs: readonly Ref[] = listBranchRefs(store),
): TeamCommit | undefined {
  const found = knownDefault(store, refs, remote);
  return found && { name: `${remote}/${found.name}`, commit: found.files };
}

/** A fork's upstream. Otherwise the pinned remote, unless it only carries notes: it has no branches here, or none that share the code's history. */
function teamRemote(store: Store, refs: readonly Ref[]): string | undefined {
  if (store.config.upstream) return store.config.upstream;
  const pinned = pinnedRemote(store);
  const [[ofPinned], ofOrigin] = [[...trackedOf(refs, pinned).values()], [...trackedOf(refs, "origin").values()]];
  if (ofPinned && (pinned === "origin" || ofOrigin.length === 0)) return pinned;
  if (ofOrigin.length > 0)
    return ofPinned && mergeBase(store.repo, ofPinned, ofOrigin.slice(0, 100)) ? pinned : "origin";
  const remotes = remoteNames(store.repo);
  return ["origin", pinned, "upstream"].find((name) => remotes.includes(name)) ?? remotes[0];
}

/** By the newer of what the remote told us and what it told the user's git. Ancestry cannot say, after a forced push. */
function knownDefault(store: Store, refs: readonly Ref[], remote: string): Found | undefined {
  const [tracked, declared] = [trackedOf(refs, remote), declaredDefault(refs, remote)];
  const learnt = readLearntDefaults(store).get(remote);
  const copy = refs.find(({ name }) => name === defaultCopyRef(remote))?.oid;
  if (!learnt?.name || !copy) return named(tracked, declared);
  const { name } = learnt;
  if (declared !== undefined && declared !== name && declared !== learnt.declared) return named(tracked, declared);
  const theirs = tracked.get(name);
  if (theirs !== undefined && theirs !== learnt.tracked) return named(tracked, name);
  return { name, tip: copy === learnt.tip ? copy : theirs, files: copy };
}

/** What is checked out says nothing, but in a bare repository HEAD names the default. */
function localDefault({ repo }: Store, refs: readonly Ref[]): Found | undefined {
  const local = branchesUnder(refs, "refs/heads");
  return (
    named(local, repo.bare ? currentBranch(repo) : undefined) ??
    named(local, likelyDefaults(local).find(isUsualDefault)) ??
    named(local, gitSetting(repo, "init.defaultBranch"))
  );
}

function named(branches: ReadonlyMap<string, string>, name: string | undefined): Found | undefined {
  const tip = name === undefined ? undefined : branches.get(name);
  return name === undefined || tip === undefined ? undefined : { name, tip, files: tip };
}

export function trackedOf(refs: readonly Ref[], remote: string): Map<string, string> {
  return branchesUnder(refs, `refs/remotes/${remote}`);
}

function hasPushed({ repo }: Store, remote: string, branch: string): boolean {
  return readReflog(repo, `refs/remotes/${remote}/${branch}`, 1000).some(({ action }) => action === "update by push");
}
