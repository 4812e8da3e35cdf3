// Any git command, for the demo's scratch repositories, where it plays the user.
import { type GitPlace, git, tryGit } from "./run.ts";

export function scratchGit(place: GitPlace, args: readonly string[], input?: string): string {
  return git(place, args, { input });
}

/** What it prints on stderr. */
export function scratchGitAside(place: GitPlace, args: readonly string[]): string {
  return tryGit(place, args).stderr;
}
