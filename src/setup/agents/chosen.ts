// Which agents `setup` was run for, and which worktrees have been given their files.
import fs from "node:fs";
import { join } from "node:path";
import { readLines, writeAtomically } from "../../platform/files.ts";
import type { Store } from "../../store/store.ts";

type Place = Pick<Store, "repo" | "dir">;

/** It lies in a linked worktree's own git directory, and so goes when the worktree does. */
export const COVERED_MARK = "logbook-covered";

function listPath({ dir }: Place): string {
  return join(dir, "agents");
}

export function chosenAgents(store: Place): string[] {
  return readLines(listPath(store));
}

export function setChosenAgents(store: Place, names: readonly string[]): void {
  if (names.length === 0) fs.rmSync(listPath(store), { force: true });
  else writeAtomically(listPath(store), names.map((name) => `${name}\n`).join(""));
}

export function isNewWorktree(store: Place): boolean {
  const { gitDir, commonDir } = store.repo;
  return gitDir !== commonDir && !fs.existsSync(join(gitDir, COVERED_MARK)) && fs.existsSync(listPath(store));
}

export function markCovered({ repo: { gitDir, commonDir } }: Place): void {
  if (gitDir !== commonDir) fs.writeFileSync(join(gitDir, COVERED_MARK), "");
}
