import type { Repository } from "./repository.ts";
import { gitFields } from "./run.ts";

/** The tracked files at or under `paths`. */
export function trackedFiles(repo: Repository, paths: readonly string[]): Set<string> {
  return new Set(paths.length > 0 ? gitFields(repo, ["ls-files", "-z", "--full-name", "--", ...paths]) : []);
}
