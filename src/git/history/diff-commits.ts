// Runs git's diff on many commits. An object that is missing or damaged costs only the commits that need it.
import { gitFailure } from "../failures.ts";
import { isPartialClone, type Repository } from "../repository.ts";
import { asInput, type GitOptions, tryGit } from "../run.ts";

const UNREADABLE = /unable to (?:read|unpack|parse)|could not read|bad tree object|corrupt|inflate|is empty/i;

/** Undefined if git could not read an object. A partial clone can get it later, so there it stays a failure. */
export function diffIfReadable(repo: Repository, flags: readonly string[], options?: GitOptions): Buffer | undefined {
  const args = ["diff-tree", ...flags];
  const { ok, stdout, stderr } = tryGit(repo, args, options);
  if (!ok && (!UNREADABLE.test(stderr) || isPartialClone(repo))) throw gitFailure(args, stderr);
  return ok ? stdout : undefined;
}

/** A commit on which `flags` fail is tried with each of `lesser`, which read fewer objects, and is else left out. */
export function diffCommits(
  repo: Repository,
  commits: readonly string[],
  [flags, ...lesser]: readonly (readonly string[])[],
  options: GitOptions = {},
): Buffer {
  if (!flags || commits.length === 0) return Buffer.alloc(0);
  const output = diffIfReadable(repo, ["--stdin", "--root", ...flags], { ...options, input: asInput(commits) });
  if (output) return output;
  if (commits.length === 1) return diffCommits(repo, commits, lesser, options);
  const halves = [commits.slice(0, commits.length >> 1), commits.slice(commits.length >> 1)];
  return Buffer.concat(halves.map((half) => diffCommits(repo, half, [flags, ...lesser], options)));
}
