import { resolve } from "node:path";
import type { Repository } from "./repository.ts";
import { isGitAtLeast } from "./repository.ts";
import { git, gitLines, gitOrUndefined } from "./run.ts";

export function gitSetting(repo: Repository, name: string, type?: "path" | "bool"): string | undefined {
  return gitOrUndefined(repo, ["config", ...(type ? [`--type=${type}`] : []), "--get", name])?.trim() || undefined;
}

/** Has this clone's own config include the file at `path`, or not. */
export function setInclude(repo: Repository, path: string, isIncluded: boolean): void {
  const about = (action: string): string[] => ["config", "--local", "--fixed-value", action, "include.path", path];
  if ((gitOrUndefined(repo, about("--get")) !== undefined) === isIncluded) return;
  git(repo, isIncluded ? ["config", "--local", "--add", "include.path", path] : about("--unset-all"));
}

export function remoteNames(repo: Repository): string[] {
  return gitLines(repo, ["remote"]);
}

/** Where a push to this remote goes, less any credentials written into the address. */
export function pushAddress(repo: Repository, remote: string): string | undefined {
  const address = gitOrUndefined(repo, ["remote", "get-url", "--push", "--", remote]);
  return address && withoutCredentials(address);
}

export function withoutCredentials(address: string): string {
  return address.replace(/(?<=:\/\/)[^/]*@/, "");
}

/** Where a fetch from this remote, or this URL, goes after any `insteadOf`. It uses no network. */
export function fetchAddress(repo: Repository, remote: string): string {
  return gitOrUndefined(repo, ["ls-remote", "--get-url", "--", remote]) ?? remote;
}

export function hasOwnPushAddress(repo: Repository, remote: string): boolean {
  const [fetch, push] = [[], ["--push"]].map((flags) =>
    gitOrUndefined(repo, ["remote", "get-url", ...flags, "--", remote]),
  );
  return fetch !== push;
}

/** A file of the git directory, wherever worktrees and settings have put it. */
export function gitPath(repo: Repository, name: string): string {
  return resolve(repo.root, git(repo, ["rev-parse", "--git-path", name]));
}

/** Whether this git runs hooks that are defined in its config. */
export function hasConfigHooks(repo: Repository): boolean {
  return isGitAtLeast(repo, 2, 54);
}

/** The names of those that `event` runs. Only for a git that has them. */
export function configuredHooks(repo: Repository, event: string): string[] {
  const listed = (gitOrUndefined(repo, ["hook", "list", "-z", event]) ?? "").split("\0");
  // git marks one that is switched off with a word and a tab.
  return listed.filter((name) => name !== "" && name !== "hook from hookdir" && !name.includes("\t"));
}
