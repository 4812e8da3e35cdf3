// Whether a ref was written by the user that its path names.

import { readSignedCommit, verifySignature } from "../../git/objects/signatures.ts";
import type { Repository } from "../../git/repository.ts";
import type { Writer } from "../store.ts";
import type { Signers } from "../team/signers.ts";
import { isOutsideRef, writerName } from "./ref-names.ts";

/**
 * From the best to the worst. `unverified`: the user has not enrolled, so there is nothing to check against. `outside`:
 * the same, on a remote such as a stranger's fork, where anyone may have written under any id.
 */
export const VERDICTS = ["verified", "unverified", "outside", "impostor"] as const;
export type Verdict = (typeof VERDICTS)[number];

export interface Judgement {
  readonly verdict: Verdict;
  readonly reason: string;
}

/** Whether a ref may speak for its user, as in withdrawing their notes. */
export function isBelieved(verdict: Verdict): boolean {
  return verdict === "verified" || verdict === "unverified";
}

/** Goes in a signed commit's message, so that the commit is worth nothing under another ref. */
export function refTrailer(writer: Writer): string {
  return `Logbook-Ref: ${writerName(writer)}`;
}

/** The tip's signature covers its whole tree, so no earlier commit matters. */
export function judgeRef(
  repo: Repository,
  signers: Signers,
  writer: Writer & { name: string },
  tip: string,
): Judgement {
  const keys = signers[writer.user];
  if (!keys && isOutsideRef(writer.name)) return { verdict: "outside", reason: "its remote is not the team's" };
  if (!keys) return { verdict: "unverified", reason: "its user has not enrolled a key" };
  const impostor = (reason: string): Judgement => ({ verdict: "impostor", reason });
  if (keys.length === 0) return impostor("all of its user's keys are revoked");
  const commit = readSignedCommit(repo, tip);
  if (!commit) return impostor("it is not signed");
  // A commit of the user's code may bear the same signature.
  const trailer = commit.message.match(/^Logbook-Ref: .*$/m)?.[0];
  if (trailer ? trailer !== refTrailer(writer) : !commit.isOurs) return impostor("it was signed for something else");
  const outcome = verifySignature(repo, tip, keys);
  if (outcome === "good") return { verdict: "verified", reason: "signed with an enrolled key" };
  return impostor(
    outcome === "bad" ? "none of its user's keys signed it" : "it cannot be checked without git 2.34 and ssh-keygen",
  );
}
