// Follows files through the renames in HEAD's history.
import fs from "node:fs";
import { join } from "node:path";
import { type Rename, renamesFrom, renamesLabelled } from "../index/history/changed-paths.ts";
import { label } from "../index/labels.ts";
import type { Database } from "../index/sqlite.ts";
import type { IndexedWorktree } from "./worktree.ts";

/** Gives the present name of the file that was at `path` in commit `seq`. */
export function renameFollower({
  store,
  index,
  checkout,
  memory,
}: IndexedWorktree): (path: string, seq: number) => string {
  const known = memory?.renamesFrom ?? new Map<string, Rename[]>();
  const follow = (path: string, seq: number, taken: readonly Rename[]): string => {
    const renames = known.get(path) ?? renamesFrom(index, path).filter((rename) => checkout.head.has(rename.seq));
    known.set(path, renames);
    const open = renames.filter((rename) => !taken.includes(rename));
    // An earlier rename was of an earlier file of this name, unless it was made on a parallel branch and the name is now free.
    const next =
      open.find((rename) => rename.seq >= seq) ??
      (open.length > 0 && !fs.existsSync(join(store.repo.root, path)) ? open.at(-1) : undefined);
    return next ? follow(next.to, next.seq + 1, [...taken, next]) : path;
  };
  return (path, seq) => follow(path, seq, []);
}

/** A file's name, and every one that it has had since on any branch. */
export function laterNames(index: Database, path: string): string[] {
  const names = new Set([path]);
  for (const name of names) for (const { to } of renamesFrom(index, name)) names.add(to);
  return [...names];
}

/** The renames that led, in any number of steps, to a file with one of these labels. */
export function renamesLeadingTo({ index, checkout }: IndexedWorktree, labels: readonly string[]): Rename[] {
  const found: Rename[] = [];
  const asked = new Set(labels);
  for (let wanted = labels; wanted.length > 0; ) {
    const renames = renamesLabelled(index, wanted).filter(({ seq }) => checkout.head.has(seq));
    found.push(...renames);
    wanted = renames.map(({ from }) => label("path", from)).filter((name) => !asked.has(name));
    for (const name of wanted) asked.add(name);
  }
  return found;
}
