// Keeps the default branch's policy and signers in the index, so that a hook needs no git process for them.
import { findDefaultBranch } from "../../git/branches.ts";
import { shallowCuts } from "../../git/commits.ts";
import type { Ref } from "../../git/refs.ts";
import { POLICY_PATH } from "../policy.ts";
import { readSigners, type Signers } from "../signers.ts";
import { pinnedRemote, type Store } from "../store.ts";
import { type CommittedFile, readCommitted } from "../team-files.ts";
import { readMeta, writeMeta } from "./meta.ts";
import type { Database } from "./sqlite.ts";

export interface Team {
  readonly tip: string | undefined;
  /** How many shallow cuts there were: deepening a clone shows more of who has enrolled. */
  readonly cuts: number;
  readonly policy: CommittedFile | undefined;
  readonly signers: Signers;
}

export function readTeam(index: Database): Team | undefined {
  return readMeta<Team>(index, "team");
}

export function followTeam(store: Store, index: Database, refs: readonly Ref[]): Team {
  const branch = findDefaultBranch(refs, pinnedRemote(store));
  const cuts = shallowCuts(store.repo).length;
  const known = readTeam(index);
  if (known && known.tip === branch?.tip && known.cuts === cuts) return known;
  const earlier = known?.tip && known.cuts === cuts ? { searched: known.tip, known: known.signers } : undefined;
  const team = {
    tip: branch?.tip,
    cuts,
    policy: readCommitted(store.repo, branch, POLICY_PATH),
    signers: readSigners(store, branch, earlier),
  };
  writeMeta(index, "team", team);
  return team;
}
