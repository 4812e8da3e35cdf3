// Copies the user's new commits, whether or not a git hook ran for them.

import fs from "node:fs";
import { join } from "node:path";
import { gitSetting } from "../../git/config.ts";
import { commitsBetween } from "../../git/history/commits.ts";
import { isOid, listRefs, resolveCommit } from "../../git/refs.ts";
import { readLines, readOwnText, writeAtomically } from "../../platform/files.ts";
import { unique } from "../../platform/lists.ts";
import { withLock } from "../../platform/lock.ts";
import { userIdOf } from "../../store/formats/ids.ts";
import { isTransportBranch } from "../../store/refs/ref-names.ts";
import { updateConfig } from "../../store/settings/config.ts";
import type { Store } from "../../store/store.ts";
import { copyCommits } from "./copied-commits.ts";

/** Lists the tips whose history has been dealt with. New commits are copied while it exists. */
function tipsPath(store: Store): string {
  return join(store.dir, "floor-tips");
}

function tipsOf({ repo }: Store, prefixes: readonly string[]): string[] {
  const refs = listRefs(repo, prefixes).filter(({ name }) => !isTransportBranch(name));
  const detached = refs.some((ref) => ref.isCheckedOut) ? [] : (resolveCommit(repo, "HEAD") ?? []);
  return unique([refs.map(({ oid }) => oid), detached].flat());
}

function saveTips(store: Store, tips: readonly string[]): void {
  writeAtomically(tipsPath(store), tips.map((tip) => `${tip}\n`).join(""));
}

export function isCopyingCommits(store: Store): boolean {
  return fs.existsSync(tipsPath(store)) || Boolean(store.config.floor_base);
}

export function setCopyingCommits(store: Store, on: boolean): void {
  if (on && !isCopyingCommits(store)) saveTips(store, tipsOf(store, ["refs/heads", "refs/remotes"]));
  if (on) return;
  fs.rmSync(tipsPath(store), { force: true });
  updateConfig(store.dir, () => ({ floor_base: undefined }));
}

export function isOwnCommit(store: Store): (commit: { authorEmail: string }) => boolean {
  const users = [store.config.user, userIdOf(gitSetting(store.repo, "user.email") ?? "")];
  return ({ authorEmail }) => users.includes(userIdOf(authorEmail));
}

const MOST_TIPS = 2000;

export function copyNewCommits(store: Store): void {
  if (!isCopyingCommits(store)) return;
  const tips = tipsOf(store, ["refs/heads"]);
  const readKnown = (): string[] =>
    (fs.existsSync(tipsPath(store)) ? readLines(tipsPath(store)) : [store.config.floor_base ?? ""]).filter(isOid);
  const dealtWith = new Set(readKnown());
  // A damaged list must not set off a copy of all history, so it starts again from here.
  if (dealtWith.size === 0 && readOwnText(tipsPath(store)).trim() !== "") {
    saveTips(store, tipsOf(store, ["refs/heads", "refs/remotes"]));
    return;
  }
  if (tips.every((tip) => dealtWith.has(tip))) return;
  withLock(join(store.dir, "floor.lock"), () => {
    const known = readKnown();
    const commits = commitsBetween(store.repo, known, tips).filter(isOwnCommit(store));
    copyCommits(store, commits, { thorough: !fs.existsSync(tipsPath(store)) });
    saveTips(store, unique([...tips, ...known]).slice(0, MOST_TIPS));
  });
}
