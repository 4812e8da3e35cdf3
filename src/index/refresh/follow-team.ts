// Keeps the default branch's policy and signers in the index, so that a hook needs no git process for them.
import { shallowCuts } from "../../git/history/commits.ts";
import type { Store } from "../../store/store.ts";
import type { Default } from "../../store/team/default-branch.ts";
import { type People, readPeople } from "../../store/team/people.ts";
import { readSigners, type Signers } from "../../store/team/signers.ts";
import { readTeamFiles, type TeamFiles, teamCommitsOf } from "../../store/team/team-files.ts";
import { readMeta, writeMeta } from "../meta.ts";
import type { Database } from "../sqlite.ts";

export interface Team {
  /** All that the rest was read from. */
  readonly key: string;
  readonly tip: string | undefined;
  /** How many shallow cuts there were: deepening a clone shows more of who has enrolled. */
  readonly cuts: number;
  /** False while the default branch is only a guess: then nobody can be told from an impostor. */
  readonly isKnown: boolean;
  /** The default branch has moved, and its files have yet to be read. */
  readonly isBehind?: boolean;
  readonly files: readonly TeamFiles[];
  readonly signers: Signers;
  readonly people: People;
}

/** Set from a change of keys until every note has its new verdict. */
const NEW_KEYS = "new-keys";

/** Undefined while the index is not sure to have what the default branch says. */
export function readCurrentTeam(index: Database): Team | undefined {
  const team = readTeam(index);
  return team?.isBehind || readMeta(index, NEW_KEYS) ? undefined : team;
}

/** Call it once the refs are followed and the queue is empty. */
export function markKeysApplied(index: Database): void {
  if (readMeta(index, NEW_KEYS)) writeMeta(index, NEW_KEYS, false);
}

export function readTeam(index: Database): Team | undefined {
  return readMeta<Team>(index, "team");
}

/** The history that need not be searched again for those who ever enrolled. */
export function searchedBy(team: Team | undefined): { searched: string; known: Signers } | undefined {
  return team?.tip && team.isKnown ? { searched: team.tip, known: team.signers } : undefined;
}

export function followTeam(store: Store, index: Database, { branch, certainty, accepted }: Default): Team {
  const [commits, cuts, isKnown] = [teamCommitsOf(branch), shallowCuts(store.repo).length, certainty !== "unknown"];
  const key = JSON.stringify([branch?.tip, accepted, commits, cuts, isKnown]);
  const known = readTeam(index);
  if (known?.key === key && !known.isBehind) return known;
  const earlier = known?.cuts === cuts ? searchedBy(known) : undefined;
  try {
    const files = commits.map((commit) => readTeamFiles(store.repo, commit));
    const people = readPeople(store.repo, commits[0], accepted, known?.cuts === cuts ? known.people : undefined);
    const team = { key, tip: branch?.tip, cuts, isKnown, files, people, signers: readSigners(store, branch, earlier) };
    if (known && JSON.stringify(known.signers) !== JSON.stringify(team.signers)) writeMeta(index, NEW_KEYS, true);
    writeMeta(index, "team", team);
    return team;
  } catch (error) {
    // A hook that is out of time, or lacks a blob, must not go on by a policy that may have been replaced.
    if (known) writeMeta(index, "team", { ...known, isBehind: true });
    throw error;
  }
}
