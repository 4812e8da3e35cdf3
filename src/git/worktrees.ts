import fs from "node:fs";
import { join } from "node:path";
import { locateRepository, type Repository } from "./repository.ts";
import { git } from "./run.ts";

/** The clone's other worktrees, where they still exist. */
export function otherWorktrees(repo: Repository): Repository[] {
  if (!fs.existsSync(join(repo.commonDir, "worktrees"))) return [];
  const entries = git(repo, ["worktree", "list", "--porcelain"]).split("\n\n");
  const roots = entries.flatMap((entry) => (/^bare$/m.test(entry) ? [] : (entry.match(/(?<=^worktree ).+/) ?? [])));
  const found = new Map(roots.flatMap((root) => locateRepository(root) ?? []).map((other) => [other.gitDir, other]));
  return [...found.values()].filter(({ gitDir, commonDir }) => commonDir === repo.commonDir && gitDir !== repo.gitDir);
}
