// Which noted globs a path takes in. `**/*.py` is on every folder that holds such a file.
import fs from "node:fs";
import { join } from "node:path";
import { knownFiles } from "../../git/history/changes.ts";
import type { Repository } from "../../git/repository.ts";
import { ifPresent } from "../../platform/files.ts";
import { globMatcher, hasGlobSyntax } from "../../store/paths/globs.ts";
import { isWithin } from "../../store/paths/repo-path.ts";
import { matcherFor } from "../write/noted-paths.ts";

/** `path` is a file, a folder or itself a glob. git is asked for its files only once a glob needs them. */
export function globTestFor(repo: Repository, path: string): (glob: string) => boolean {
  let files: readonly string[] | undefined;
  return (glob) => {
    if (isWithin(glob, path)) return true;
    files ??= filesAt(repo, path);
    return files.some(globMatcher(glob));
  };
}

function filesAt(repo: Repository, path: string): string[] {
  const stat = ifPresent(() => fs.lstatSync(join(repo.root, path)));
  if (stat?.isDirectory()) return knownFiles(repo).filter((file) => isWithin(file, path));
  return !stat && hasGlobSyntax(path) ? [path, ...knownFiles(repo).filter(matcherFor(path))] : [path];
}
