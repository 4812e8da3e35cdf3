// Which files a commit, a branch or the work tree changes.
import { isPartialClone, type Repository } from "../repository.ts";
import { gitFields } from "../run.ts";
import { diffCommits, diffIfReadable } from "./diff-commits.ts";

export interface FileChange {
  readonly path: string;
  /** The file's earlier name, if this change renames it. */
  readonly from: string | undefined;
  /** The blob before and after; undefined where the file did not exist. */
  readonly before: string | undefined;
  readonly after: string | undefined;
}

const RAW = ["-z", "--raw", "--no-abbrev", "-r", "-l1000"];

/** Finding a renamed file that was also edited takes both contents, which a partial clone would have to fetch. */
function waysToDiff(repo: Repository): string[][] {
  return (isPartialClone(repo) ? ["-M100%"] : ["-M", "-M100%"]).map((renames) => [...RAW, renames]);
}

/** Each commit's changes against its parent. A merge has none of its own. */
export function changesOfCommits(repo: Repository, oids: readonly string[]): Map<string, FileChange[]> {
  return oids.length === 0 ? new Map() : parseRawDiff(diffCommits(repo, oids, waysToDiff(repo)));
}

/** What differs between two commits. With no `from`, everything in `to` is new. */
export function changesBetween(repo: Repository, from: string | undefined, to: string): FileChange[] {
  const sides = from ? [from, to] : ["--root", "--no-commit-id", to];
  for (const flags of waysToDiff(repo)) {
    const output = diffIfReadable(repo, [...flags, ...sides, "--"]);
    if (output) return parseRawDiff(output).get("") ?? [];
  }
  return [];
}

function parseRawDiff(output: Buffer): Map<string, FileChange[]> {
  const fields = output.toString().split("\0").slice(0, -1);
  let changes: FileChange[] = [];
  const byCommit = new Map([["", changes]]);
  for (let at = 0; at < fields.length; at++) {
    const field = fields[at] ?? "";
    if (!field.startsWith(":")) {
      changes = [];
      byCommit.set(field, changes);
      continue;
    }
    const [, , before, after, status = ""] = field.split(" ");
    const from = status.startsWith("R") ? fields[++at] : undefined;
    changes.push({ path: fields[++at] ?? "", from, before: unlessZero(before), after: unlessZero(after) });
  }
  return byCommit;
}

function unlessZero(oid: string | undefined): string | undefined {
  return oid === undefined || /^0+$/.test(oid) ? undefined : oid;
}

export interface DirtyFile {
  readonly path: string;
  readonly from: string | undefined;
  readonly isUntracked: boolean;
}

/** The files that differ from HEAD, staged or not, and the untracked ones that are not ignored. */
export function dirtyFiles(repo: Repository): DirtyFile[] {
  if (repo.bare) return [];
  const flags = ["--porcelain=v1", "-z", "--untracked-files=all", "--renames", "--ignore-submodules=dirty"];
  const fields = gitFields(repo, ["status", ...flags]);
  const files: DirtyFile[] = [];
  for (let at = 0; at < fields.length; at++) {
    const field = fields[at] ?? "";
    const from = /^(?:[RC].|.[RC])/.test(field) ? fields[++at] : undefined;
    files.push({ path: field.slice(3).replace(/\/$/, ""), from, isUntracked: field.startsWith("??") });
  }
  return files;
}

/** Every tracked file, and the untracked ones that are not ignored. */
export function knownFiles(repo: Repository): string[] {
  return repo.bare ? [] : gitFields(repo, ["ls-files", "-z", "--cached", "--others", "--exclude-standard"]);
}
