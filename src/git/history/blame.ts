import { unique } from "../../platform/lists.ts";
import type { Repository } from "../repository.ts";
import { gitOrUndefined, tryGit } from "../run.ts";

export interface Lines {
  readonly path: string;
  readonly start: number;
  readonly end: number;
}

export interface LineTrace {
  /** The commits that last changed the lines, as the work tree has them. */
  readonly blamed: readonly string[];
  /** The others that `git log -L` gives for them, newest first. */
  readonly earlier: readonly string[];
  /** Some of the lines are not committed. */
  readonly hasEdits: boolean;
}

const MOST_EARLIER = 500;
// blame.ignoreRevsFile is set aside, because git fails if it names a file that this commit lacks.
const USUAL_FLAGS = ["-w", "--no-ignore-revs-file", "--no-textconv"];
const PLAIN_NAMES = { config: ["core.quotePath=false"] };

/** Empty for lines that have never been committed. Blame looks through moves, renames and changes of white space. */
export function traceLines(repo: Repository, lines: Lines, ignored: readonly string[]): LineTrace {
  const origins = blame(repo, lines.path, ["-M", `-L${lines.start},${lines.end}`, ...ignoring(ignored)]);
  const blamed = unique(origins.map(({ commit }) => commit));
  const range = rangeAtHead(repo, lines);
  const flags = [`--max-count=${MOST_EARLIER}`, "--format=%H", "--no-patch"];
  const log = (range && gitOrUndefined(repo, ["log", ...flags, `-L${range}`, "HEAD", "--"])) ?? "";
  const changed = log.match(/(?<![^\n])[0-9a-f]{40,64}$/gm) ?? [];
  const earlier = changed.filter((commit) => !blamed.includes(commit) && !ignored.includes(commit));
  return { blamed, earlier, hasEdits: origins.length <= lines.end - lines.start };
}

const STRETCH = /(?<![^\n])([0-9a-f]{40,64}) \d+ (\d+) (\d+)\n((?:(?!filename )[^\n]*\n)*)filename /g;

/**
 * The commit of each line of a file in `commit`; empty for a line older than `since`. git tells the newest first, so at
 * the repository's deadline those are known.
 */
export function blameCommit(
  repo: Repository,
  commit: string,
  path: string,
  { ignored, since }: { ignored: readonly string[]; since?: string },
): { commits: string[]; isWhole: boolean } {
  const revisions = [commit, ...(since ? [`^${since}`] : [])];
  const args = ["blame", "--incremental", "--root", ...USUAL_FLAGS, ...ignoring(ignored), ...revisions, "--", path];
  const { ok, stdout } = tryGit(repo, args, { takesPart: true });
  const commits: string[] = [];
  const older = new Set<string>();
  for (const [, oid = "", first, count, details = ""] of stdout.toString().matchAll(STRETCH)) {
    if (/^boundary$/m.test(details)) older.add(oid);
    for (let at = 0; at < Number(count); at++) commits[Number(first) - 1 + at] = older.has(oid) ? "" : oid;
  }
  return { commits: Array.from(commits, (oid) => oid ?? ""), isWhole: ok };
}

function ignoring(commits: readonly string[]): string[] {
  return commits.map((commit) => `--ignore-rev=${commit}`);
}

/** `git log -L` counts lines as HEAD has them. An edited line stands for those that it has replaced. */
function rangeAtHead(repo: Repository, { path, start, end }: Lines): string | undefined {
  const kept = blame(repo, path, ["^HEAD"]);
  const above = kept.findLast(({ line }) => line <= start);
  const below = kept.find(({ line }) => line >= end);
  const first = above ? above.lineThen + Number(above.line < start) : 1;
  const last = below && below.lineThen - Number(below.line > end);
  return last !== undefined && last < first ? undefined : `${first},${last ?? ""}:${kept[0]?.name ?? path}`;
}

/** Where a line of the work tree came from. */
export interface Origin {
  readonly line: number;
  readonly commit: string;
  readonly name: string;
  readonly lineThen: number;
}

const ORIGIN = /(?<![^\n])([0-9a-f]{40,64}) (\d+) (\d+)[\s\S]*?\nfilename ([^\n]*)/g;

/** git tells a moved line only as part of a longer stretch. */
const NEIGHBOURS = 15;

/** Where lines of `commit`, or of the work tree, were first written, in whichever file. */
export function firstOrigins(repo: Repository, { path, start, end }: Lines, commit?: string): Origin[] {
  const range = `-L${Math.max(1, start - NEIGHBOURS)},${end + NEIGHBOURS}`;
  const origins = blame(repo, path, ["-M", "-C", range, ...(commit ? [commit] : [])]);
  return origins.filter(({ line }) => line >= start && line <= end);
}

/** Leaves out the lines that are not committed. */
function blame(repo: Repository, path: string, args: readonly string[]): Origin[] {
  const flags = ["--line-porcelain", ...USUAL_FLAGS, ...args];
  const output = gitOrUndefined(repo, ["blame", ...flags, "--", path], PLAIN_NAMES) ?? "";
  return [...output.matchAll(ORIGIN)].flatMap(([, commit = "", lineThen, line, name = ""]) =>
    // git quotes a name that has a quote, a backslash or a control character. It is nearly always the one asked for.
    /[^0]/.test(commit)
      ? { line: Number(line), commit, name: name.startsWith('"') ? path : name, lineThen: Number(lineThen) }
      : [],
  );
}
