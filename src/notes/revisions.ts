import { shallowCuts } from "../git/commits.ts";
import { resolveCommit } from "../git/refs.ts";
import type { Repository } from "../git/repository.ts";
import { UserError } from "../platform/errors.ts";

export function requireCommit(repo: Repository, revision: string): string {
  const oid = revision.includes("\0") ? undefined : resolveCommit(repo, revision);
  if (oid) return oid;
  const deepen = shallowCuts(repo).length > 0 ? " This clone is shallow: `git fetch --unshallow` brings the rest." : "";
  throw new UserError("unknown-revision", `"${revision}" is not a revision in this repository.`, {
    hint: `Give a commit, branch or tag that \`git log\` knows.${deepen}`,
  });
}
