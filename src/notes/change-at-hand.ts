// The change that a note is about when the writer names no paths.
import fs from "node:fs";
import { join } from "node:path";
import { type DirtyFile, dirtyFiles } from "../git/changes.ts";
import type { Commit } from "../git/commits.ts";
import type { Repository } from "../git/repository.ts";

/** Uncommitted work, less the untracked files that were lying about before the last commit. */
export function workInProgress(repo: Repository, head: Commit | undefined): DirtyFile[] {
  const isFresh = ({ path }: DirtyFile): boolean =>
    (fs.lstatSync(join(repo.root, path), { throwIfNoEntry: false })?.mtimeMs ?? 0) >= (head?.committed ?? 0);
  return dirtyFiles(repo).filter((file) => !file.isUntracked || (isFresh(file) && !isAgentSettings(file.path)));
}

function isAgentSettings(path: string): boolean {
  return /^\.(?:claude|codex|gemini|cursor|opencode)\//.test(path);
}
