// Describes where a note is being written.
import { type Commit, patchIds } from "../git/commits.ts";
import type { Repository } from "../git/repository.ts";
import { clip } from "../platform/text.ts";
import { LIMITS } from "../store/limits.ts";
import { type Anchor, EMPTY_ANCHOR } from "../store/note.ts";

export const DETACHED = "(detached)";

export function anchorAt(repo: Repository, commit: Commit | undefined, branch: string | undefined): Anchor {
  const base = { ...EMPTY_ANCHOR, branch: clip(branch ?? DETACHED, LIMITS.anchorText) };
  if (!commit) return base;
  return {
    ...base,
    sha: commit.oid,
    tree: commit.tree,
    parent: commit.parents[0] ?? "",
    patch_id: patchIds(repo, [commit.oid]).get(commit.oid) ?? "",
    subject: clipAtWord(commit.subject),
    date: commit.authorDate,
  };
}

/** Half a token would get past the redactor, which knows only whole ones. */
function clipAtWord(subject: string): string {
  const clipped = clip(subject, LIMITS.anchorText);
  return clipped === subject ? subject : clipped.replace(/\S*$/, "…");
}
