// The files by which a team governs Logbook. They count as the default branch has them committed,
// so that neither an edit nor a checked-out pull request can loosen anything.

import { join } from "node:path";
import { BRANCH_PREFIXES, type DefaultBranch, findDefaultBranch } from "../git/branches.ts";
import { gitFailure } from "../git/failures.ts";
import { describeObjects, readBlobs, treeEntryAt } from "../git/objects.ts";
import { listRefs } from "../git/refs.ts";
import type { Repository } from "../git/repository.ts";
import { UserError } from "../platform/errors.ts";
import { decodeText } from "../platform/text.ts";
import { LIMITS } from "./limits.ts";
import { POLICY_FAULT, POLICY_PATH, type Policy, strictestOf } from "./policy.ts";
import { readSettingsText } from "./settings-file.ts";
import { pinnedRemote, type Store } from "./store.ts";

export const SIGNERS_PATH = ".logbook/allowed_signers";

/** A committed file, in a form that the index can keep. Its bytes are null if they could not be read. */
export interface CommittedFile {
  readonly name: string;
  readonly base64: string | null;
}

export function defaultBranchOf(store: Store): DefaultBranch | undefined {
  return findDefaultBranch(listRefs(store.repo, BRANCH_PREFIXES), pinnedRemote(store));
}

export function readCommitted(
  repo: Repository,
  branch: DefaultBranch | undefined,
  path: string,
): CommittedFile | undefined {
  const entry = branch && treeEntryAt(repo, branch.tip, path);
  if (!branch || !entry) return undefined;
  // A partial clone may lack the blob. That is no proof that there is no policy.
  if (!describeObjects(repo, [entry]).has(entry)) throw gitFailure(["cat-file"], `${path} is not in this clone`);
  const bytes = readBlobs(repo, [entry], LIMITS.inputBytes).get(entry);
  return { name: `${branch.name}:${path}`, base64: bytes?.toString("base64") ?? null };
}

export function textOfCommitted({ name, base64 }: CommittedFile): string {
  if (base64 !== null) return decodeText(Buffer.from(base64, "base64"), name);
  throw new UserError("bad-policy", `${name} is not a file of at most 1 MiB.`, {
    hint: "Mend it on the default branch.",
  });
}

/** The stricter of the default branch's policy and the work tree's. */
export function policyFrom({ root }: Repository, committed: CommittedFile | undefined): Policy {
  return strictestOf([
    { name: POLICY_PATH, read: () => readSettingsText(join(root, POLICY_PATH), POLICY_PATH, POLICY_FAULT) },
    ...(committed ? [{ name: committed.name, read: () => textOfCommitted(committed) }] : []),
  ]);
}

/** Asks git, for the commands that work without the index. */
export function currentPolicy(store: Store, branch = defaultBranchOf(store)): Policy {
  return policyFrom(store.repo, readCommitted(store.repo, branch, POLICY_PATH));
}
