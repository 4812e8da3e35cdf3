// Which lines commits add or take out, and which they move from one file to another.
import type { Repository } from "../repository.ts";
import { asInput, gitFields, gitOrUndefined, tryGit } from "../run.ts";
import { diffCommits } from "./diff-commits.ts";

/** Lines `start` to `end` of the new text. Where lines were only taken out before `start`, `end` is `start - 1`. */
export interface Addition {
  readonly start: number;
  readonly end: number;
}

/** No line of a file can pass for one of git's own. */
const PATCH = [
  "-r",
  "-p",
  "-U0",
  "--inter-hunk-context=0",
  "--output-indicator-new=>",
  "--output-indicator-old=<",
  "--no-prefix",
  "-l1000",
];
const PLAIN = { env: { GIT_DIFF_OPTS: "" }, config: ["core.bigFileThreshold=1m", "core.quotePath=false"] };

/** More would not fit a command line on Windows. */
const MOST_PATHS = 150;

/** By `<commit>:<path>`, for `paths` at least. A merge adds none. */
export function linesAddedBy(
  repo: Repository,
  commits: readonly string[],
  paths: readonly string[],
): Map<string, Addition[]> {
  const added = new Map<string, Addition[]>();
  if (commits.length === 0 || paths.length === 0) return added;
  const flags = ["-M", ...PATCH, "--", ...(paths.length <= MOST_PATHS ? paths : [])];
  const patch = diffCommits(repo, commits, [flags], PLAIN).toString();
  let commit = "";
  let lines: Addition[] = [];
  for (const [, oid, path, first, count = "1"] of patch.matchAll(
    /(?<![^\n])(?:([0-9a-f]{40,64})\n|\+\+\+ ([^\t\n]*)|@@ -\S+ \+(\d+)(?:,(\d+))?)/g,
  )) {
    if (oid) commit = oid;
    else if (path) {
      lines = [];
      added.set(`${commit}:${path}`, lines);
    } else
      lines.push({ start: Number(first) + Number(count === "0"), end: Number(first) + Math.max(0, Number(count) - 1) });
  }
  return added;
}

/** Lines that a commit took out with nothing in their place, and those that it left on either side. */
export interface Removed {
  readonly commit: string;
  readonly above: readonly string[];
  readonly lines: readonly string[];
  readonly below: readonly string[];
}

const COMMIT_OR_REMOVAL =
  /(?<![^\n])(?:([0-9a-f]{40,64})\n|((?: [^\n]*\n){1,2})((?:<[^\n]*\n)+)(?=((?: [^\n]*\n){1,2})))/g;

/** In the order of `commits`, as far as git has come at the repository's deadline. A merge removes none. */
export function linesRemovedBy(repo: Repository, commits: readonly string[], path: string): Removed[] {
  if (commits.length === 0) return [];
  const args = ["diff-tree", "--stdin", ...PATCH, "-U2", "-w", "--", path];
  const patch = tryGit(repo, args, { ...PLAIN, input: asInput(commits), takesPart: true }).stdout.toString();
  const linesIn = (block = ""): string[] =>
    block
      .split(/\r?\n/)
      .slice(0, -1)
      .map((line) => line.slice(1));
  let commit = "";
  return [...patch.matchAll(COMMIT_OR_REMOVAL)].flatMap(([, oid, above, lines, below]) => {
    commit = oid ?? commit;
    return oid ? [] : { commit, above: linesIn(above), lines: linesIn(lines), below: linesIn(below) };
  });
}

/** Shorter lines are alike everywhere. */
const LEAST_MOVED = 6;

/** The files that lost a line which another file gained, as a renamed one does. */
export function filesThatLostLines(repo: Repository, from: string, to: string): string[] {
  // git may have pruned `from`, which leaves nothing to go by.
  const patch = gitOrUndefined(repo, ["diff-tree", "--no-renames", ...PATCH, from, to], PLAIN) ?? "";
  const [lost, gained] = [new Map<string, Set<string>>(), new Map<string, Set<string>>()];
  let [before, after] = ["", ""];
  for (const line of patch.split("\n")) {
    if (line.startsWith("--- ")) before = line.slice(4).trimEnd();
    if (line.startsWith("+++ ")) after = line.slice(4).trimEnd();
    const words = /^[<>]/.test(line) ? line.replace(/[^\w\u0080-\uFFFF]/g, "") : "";
    const [files, path] = line.startsWith("<") ? [lost, before] : [gained, after];
    if (words.length >= LEAST_MOVED) files.set(words, (files.get(words) ?? new Set()).add(path));
  }
  const sources = [...lost].flatMap(([words, paths]) => {
    const gainers = gained.get(words) ?? new Set();
    return [...gainers].some((path) => !paths.has(path)) ? [...paths].filter((path) => !gainers.has(path)) : [];
  });
  return [...new Set(sources)];
}

export function filesChangedBetween(repo: Repository, from: string, to: string): string[] {
  return gitFields(repo, ["diff-tree", "-r", "-z", "--name-only", "--no-renames", "--diff-filter=AM", from, to]);
}
