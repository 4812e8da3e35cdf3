import fs from "node:fs";
import { join } from "node:path";
import { locateRepository, type Repository } from "./repository.ts";
import { gitLines } from "./run.ts";

/** The clone's other worktrees, where they still exist. */
export function otherWorktrees(repo: Repository): Repository[] {
  if (!fs.existsSync(join(repo.commonDir, "worktrees"))) return [];
  const roots = gitLines(repo, ["worktree", "list", "--porcelain"]).flatMap(
    (line) => line.match(/(?<=^worktree ).+/) ?? [],
  );
  const found = new Map(roots.flatMap((root) => locateRepository(root) ?? []).map((other) => [other.gitDir, other]));
  return [...found.values()].filter(({ gitDir, commonDir }) => commonDir === repo.commonDir && gitDir !== repo.gitDir);
}
