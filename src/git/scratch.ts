// Any git command, for the demo's scratch repositories, where it plays the user.
import { type GitPlace, git } from "./run.ts";

export function scratchGit(place: GitPlace, args: readonly string[], input?: string): string {
  return git(place, args, { input });
}
