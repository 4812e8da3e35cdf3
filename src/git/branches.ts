import type { Ref } from "./refs.ts";

export const BRANCH_PREFIXES = ["refs/heads", "refs/remotes"];

export interface DefaultBranch {
  readonly name: string;
  /** What the team has: the remote's tip, or the local one where there is no remote. */
  readonly tip: string;
  /** That tip and the local branch's. */
  readonly tips: readonly string[];
}

const USUAL_NAMES = ["main", "master", "trunk", "develop"];

export function findDefaultBranch(refs: readonly Ref[], remote: string): DefaultBranch | undefined {
  const byName = new Map(refs.map((ref) => [ref.name, ref]));
  // A remote that carries only notes has no branches to go by.
  const hasBranches = USUAL_NAMES.concat("HEAD").some((name) => byName.has(`refs/remotes/${remote}/${name}`));
  const remotePrefix = `refs/remotes/${hasBranches ? remote : "origin"}/`;
  const declared = byName.get(`${remotePrefix}HEAD`)?.target?.slice(remotePrefix.length);
  const names = declared ? [declared, ...USUAL_NAMES] : USUAL_NAMES;
  const name =
    names.find((candidate) => byName.has(remotePrefix + candidate)) ??
    names.find((candidate) => byName.has(`refs/heads/${candidate}`));
  const tips = [remotePrefix, "refs/heads/"].flatMap((prefix) => byName.get(prefix + name)?.oid ?? []);
  return name !== undefined && tips[0] ? { name, tip: tips[0], tips } : undefined;
}
