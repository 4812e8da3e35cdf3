// The commits and branches that the readers of our records have, as last fetched. A record may name those.
import { commitIdsBetween, mergeBase } from "../../git/history/commits.ts";
import type { Ref } from "../../git/refs.ts";
import { isTransportBranch } from "../../store/refs/ref-names.ts";
import { pinnedRemote, type Store } from "../../store/store.ts";
import { findDefault, listBranchRefs } from "../../store/team/default-branch.ts";

export interface TeamHistory {
  /** The newest commit of the default branch that `commit` builds on. */
  baseOf(commit: string): string | undefined;
  /** Whether it is on the default branch, or on any that was pushed. */
  has(commit: string): boolean;
  /** Those that it has. */
  among(commits: readonly string[]): string[];
  /** The default branch, or a pushed one that holds `work`: a commit, or "" for work that is not committed. */
  hasBranch(name: string, work: string | undefined): boolean;
}

export function teamHistory(
  store: Store,
  refs: readonly Ref[] = listBranchRefs(store),
  main = findDefault(store, refs).branch,
): TeamHistory {
  const { repo } = store;
  const prefix = `refs/remotes/${pinnedRemote(store)}`;
  const pushed = refs.filter(
    ({ name, isCommit }) => name.startsWith(`${prefix}/`) && isCommit && !isTransportBranch(name),
  );
  const tips = [...(main ? [main.tip] : []), ...pushed.map(({ oid }) => oid)];
  const isIn = (commit: string, some: readonly string[]): boolean =>
    some.includes(commit) || commitIdsBetween(repo, some, [commit]).length === 0;
  return {
    baseOf(commit) {
      const others = main ? [main.tip] : tips;
      if (commit === "" || others.length === 0) return undefined;
      return others.includes(commit) ? commit : mergeBase(repo, commit, others);
    },
    has: (commit) => isIn(commit, tips),
    among(commits) {
      const lacking = new Set(commitIdsBetween(repo, tips, commits));
      return commits.filter((commit) => !lacking.has(commit));
    },
    hasBranch(name, work) {
      if (name === main?.name) return true;
      const tip = pushed.find((ref) => ref.name === `${prefix}/${name}`)?.oid;
      if (!tip || work === undefined) return false;
      // A commit that was named while this branch was checked out may be another's.
      return work === "" || (!(main && isIn(work, [main.tip])) && isIn(work, [tip]));
    },
  };
}
