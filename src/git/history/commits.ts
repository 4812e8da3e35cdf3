import { join } from "node:path";
import { readText } from "../../platform/files.ts";
import { nonEmptyLines } from "../../platform/text.ts";
import { memoryOf } from "../objects/remembered.ts";
import type { Repository } from "../repository.ts";
import { asInput, git, gitFields, gitLines, gitOrUndefined, tryGit } from "../run.ts";
import { diffCommits, diffIfReadable } from "./diff-commits.ts";

export interface Commit {
  readonly oid: string;
  readonly tree: string;
  readonly parents: readonly string[];
  readonly authorEmail: string;
  /** ISO 8601, with the author's offset. */
  readonly authorDate: string;
  /** When it was committed, in Unix milliseconds. */
  readonly committed: number;
  readonly subject: string;
}

const COMMIT_FORMAT = "%H%n%T%n%P%n%ae%n%aI%n%ct%n%s";

function parseCommit(field: string): Commit {
  const [oid = "", tree = "", parents = "", authorEmail = "", authorDate = "", seconds, subject = ""] =
    field.split("\n");
  const committed = Number(seconds) * 1000 || 0;
  return { oid, tree, parents: parents ? parents.split(" ") : [], authorEmail, authorDate, committed, subject };
}

function log(repo: Repository, format: string, flags: readonly string[], revisions: readonly string[]): string[] {
  if (revisions.every((revision) => revision.startsWith("^"))) return [];
  const args = ["log", "-z", `--format=${format}`, "--no-notes", "--ignore-missing", ...flags, "--stdin", "--"];
  return gitFields(repo, args, { input: asInput(revisions) });
}

const PARENTS_FIRST = ["--topo-order", "--reverse"];

function between(known: readonly string[], tips: readonly string[]): string[] {
  return [...tips, ...known.map((oid) => `^${oid}`)];
}

/** The commits that `tips` reach and `known` do not, parents first. */
export function commitsBetween(repo: Repository, known: readonly string[], tips: readonly string[]): Commit[] {
  return log(repo, COMMIT_FORMAT, PARENTS_FIRST, between(known, tips)).map(parseCommit);
}

const FEW_NEW = 20;
const readLately = memoryOf<CommitInFull>();

/** The same, for a caller that asks for their messages next. Those of a few are read in the same call. */
export function commitsArrived(repo: Repository, known: readonly string[], tips: readonly string[]): Commit[] {
  const flags = [...PARENTS_FIRST, `--max-count=${FEW_NEW + 1}`];
  const few = known.length > 0 ? log(repo, IN_FULL, flags, between(known, tips)) : undefined;
  if (!few || few.length > FEW_NEW) return commitsBetween(repo, known, tips);
  return few.map(parseInFull).map((commit) => readLately.set(repo, commit.oid, commit));
}

/** Those of `oids` that this clone has. */
export function readCommits(repo: Repository, oids: readonly string[]): Commit[] {
  return log(repo, COMMIT_FORMAT, ["--no-walk=unsorted"], oids).map(parseCommit);
}

export function commitIdsBetween(repo: Repository, known: readonly string[], tips: readonly string[]): string[] {
  const input = asInput(between(known, tips));
  return gitLines(repo, ["rev-list", "--topo-order", "--ignore-missing", "--stdin", "--"], { input });
}

export function isAncestor(repo: Repository, ancestor: string, descendant: string): boolean {
  return ancestor === descendant || tryGit(repo, ["merge-base", "--is-ancestor", ancestor, descendant]).ok;
}

/** The newest commit that `commit` shares with any of `others`. */
export function mergeBase(repo: Repository, commit: string, others: readonly string[]): string | undefined {
  return gitOrUndefined(repo, ["merge-base", commit, ...others]);
}

/** The commits at which a shallow fetch cut the history. */
export function shallowCuts(repo: Repository): string[] {
  return nonEmptyLines(readText(join(repo.commonDir, "shallow")) ?? "");
}

/** A depth-limited fetch of our refs leaves cuts too, but none in HEAD's history. */
export function isHeadCut(repo: Repository): boolean {
  const cuts = shallowCuts(repo);
  const roots = cuts.length > 0 ? gitOrUndefined(repo, ["rev-list", "--max-parents=0", "HEAD", "--"]) : undefined;
  return cuts.some((cut) => roots?.includes(cut));
}

/** A data dump counts as binary, so that its patch is never held in memory. */
const HUGE_FILES = "core.bigFileThreshold=4m";

/** The stable patch id of each commit that changes anything. A merge has none. */
export function patchIds(repo: Repository, oids: readonly string[]): Map<string, string> {
  if (oids.length === 0) return new Map();
  const patches = diffCommits(repo, oids, [["-p"]], { config: [HUGE_FILES] });
  const pairs = gitLines(repo, ["patch-id", "--stable"], { input: patches }).map((line) => line.split(" "));
  return new Map(pairs.map(([patchId = "", oid = ""]) => [oid, patchId]));
}

/** The patch id that a squash of `from..to` would have. */
export function rangePatchId(repo: Repository, from: string, to: string): string | undefined {
  const patch = diffIfReadable(repo, ["-p", from, to], { config: [HUGE_FILES] }) ?? "";
  return git(repo, ["patch-id", "--stable"], { input: patch }).split(" ")[0] || undefined;
}

/** Each commit's whole message. */
export function readMessages(
  repo: Repository,
  oids: readonly string[],
  flags: readonly string[] = [],
): Map<string, string> {
  const fields = log(repo, "%H%n%B", ["--no-walk=unsorted", ...flags], oids);
  return new Map(fields.map((field) => [field.slice(0, field.indexOf("\n")), field.slice(field.indexOf("\n") + 1)]));
}

/** The messages of those of `oids` that speak of reverting. */
export function readRevertMessages(repo: Repository, oids: readonly string[]): Map<string, string> {
  return readMessages(repo, oids, ["--regexp-ignore-case", "--grep=revert"]);
}

export interface CommitInFull extends Commit {
  /** As `git log` shows it, after `.mailmap`. */
  readonly authorName: string;
  readonly message: string;
}

const IN_FULL = `${COMMIT_FORMAT}%n%aN%n%B`;

function parseInFull(field: string): CommitInFull {
  const [, head = "", authorName = "", message = ""] = field.match(/^((?:[^\n]*\n){7})([^\n]*)\n([\s\S]*)/) ?? [];
  return { ...parseCommit(head), authorName, message };
}

/** Those of `oids` that this clone has. */
export function readCommitsInFull(repo: Repository, oids: readonly string[]): CommitInFull[] {
  const known = oids.map((oid) => readLately.get(repo, oid));
  if (known.every((commit) => commit !== undefined)) return known;
  return log(repo, IN_FULL, ["--no-walk=unsorted"], oids).map(parseInFull);
}

/** Of HEAD's history, without merges, and without a commit at a shallow cut, whose files are not known. */
export function latestCommits(repo: Repository, count: number): CommitInFull[] {
  const cuts = shallowCuts(repo);
  return log(repo, IN_FULL, ["--no-merges", `--max-count=${count}`], ["HEAD"])
    .map(parseInFull)
    .filter(({ oid }) => !cuts.includes(oid));
}

/** Every line that a commit after `since` has added to a file, on the way that the branch itself took to `tip`. */
export function linesEverAdded(repo: Repository, path: string, since: string | undefined, tip: string): string[] {
  const flags = [
    "--format=",
    "--first-parent",
    "--diff-merges=first-parent",
    "--root",
    "-p",
    "-U0",
    "--text",
    "--no-textconv",
    "--no-ext-diff",
  ];
  const lines = gitLines(repo, ["log", ...flags, "--ignore-missing", tip, ...(since ? [`^${since}`] : []), "--", path]);
  return lines.filter((line) => line.startsWith("+") && !line.startsWith("+++ ")).map((line) => line.slice(1));
}
