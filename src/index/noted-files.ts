// Tells that a file has no notes without loading SQLite or starting git, from a small file beside the index.
// That file holds a Bloom filter of the noted paths, and the state of the refs and the private log that it is true of.
import fs from "node:fs";
import { basename, join, posix, sep } from "node:path";
import type { Repository } from "../git/repository.ts";
import { listFolder, renameOver } from "../platform/files.ts";
import { stampOf } from "../platform/stamp.ts";
import { foldersAbove } from "../store/paths/repo-path.ts";
import { label } from "./labels.ts";

/** One false "maybe" in forty at 30,000 noted paths. */
export const FILTER_BYTES = 32 * 1024;
const HASHES = 3;

/** Raise it with any change to the filter's keys or to what is watched: a summary's list of paths is reused. */
const SUMMARY_VERSION = 3;

/** Files and folders, and their stamp. */
export interface Watched {
  readonly paths: readonly string[];
  readonly stamp: string | undefined;
}

interface Summary {
  readonly watched: readonly Watched[];
  readonly commands: readonly string[];
  readonly filter: Uint8Array;
}

/** False only if no note is on `file`, on a folder above it or on a glob that matches it. `dir` is the store's. */
export function mayHaveNotes(repo: Repository, dir: string, file: string): boolean {
  const summary = currentSummary(repo, dir);
  if (!summary) return true;
  const folders = foldersAbove(file);
  const keys = [
    ...[file, ...folders].map((path) => label("path", path)),
    ...[...folders, "."].flatMap((folder) => [globKey(folder, ""), globKey(folder, posix.extname(file))]),
  ];
  return keys.some((key) => bitsOf(key).every((bit) => ((summary.filter[bit >> 3] ?? 0) & (1 << (bit & 7))) !== 0));
}

/** The globs of all rules that wait for a command, whoever wrote them. Undefined if only the index can tell. */
export function commandsWithRules(repo: Repository, dir: string): readonly string[] | undefined {
  return currentSummary(repo, dir)?.commands;
}

function currentSummary(repo: Repository, dir: string): Summary | undefined {
  const summary = readSummary(repo, dir);
  return summary?.watched.every(({ paths, stamp }) => stamp === stampOf(paths)) ? summary : undefined;
}

/** Adds the `path` and `glob` labels among `labels`. */
export function addToFilter(filter: Uint8Array, labels: Iterable<string>): void {
  for (const name of labels) {
    const key = name.startsWith("glob:") ? keyOfGlob(name.slice("glob:".length)) : name.startsWith("path:") && name;
    for (const bit of key ? bitsOf(key) : []) filter[bit >> 3] = (filter[bit >> 3] ?? 0) | (1 << (bit & 7));
  }
}

/** The summary's folders of refs, if none has changed: then none can have been added, and they need no listing. */
export function unmovedRefs(repo: Repository, dir: string): Watched | undefined {
  const refs = readSummary(repo, dir)?.watched[1];
  return refs && refs.stamp === stampOf(refs.paths) ? refs : undefined;
}

export function isSummaryOf(repo: Repository, dir: string, watched: readonly Watched[]): boolean {
  return JSON.stringify(readSummary(repo, dir)?.watched) === JSON.stringify(watched);
}

export function writeSummary(repo: Repository, dir: string, { watched, commands, filter }: Summary): void {
  const path = summaryPath(repo, dir);
  const state = JSON.stringify({ version: SUMMARY_VERSION, watched, commands });
  // Not flushed: one that a crash has cut short reads as none.
  fs.writeFileSync(`${path}.${process.pid}`, Buffer.concat([filter, Buffer.from(state)]), { mode: 0o600 });
  renameOver(`${path}.${process.pid}`, path);
}

/** For when the filter has grown though no ref or private note has changed. */
export function forgetSummaries(dir: string): void {
  for (const name of listFolder(dir)) if (name.startsWith("index.paths")) fs.rmSync(join(dir, name), { force: true });
}

function readSummary(repo: Repository, dir: string): Summary | undefined {
  try {
    const bytes = fs.readFileSync(summaryPath(repo, dir));
    const { version, watched, commands }: Summary & { version: number } = JSON.parse(
      bytes.toString("utf8", FILTER_BYTES),
    );
    if (version !== SUMMARY_VERSION) return undefined;
    // A copy of a clone has a summary that watches the original.
    return watched[0]?.paths[0]?.startsWith(dir + sep) ? { filter: bytes, watched, commands } : undefined;
  } catch {
    return undefined;
  }
}

/** Each worktree has its own, because each has its own HEAD. */
function summaryPath({ gitDir, commonDir }: Repository, dir: string): string {
  return join(dir, gitDir === commonDir ? "index.paths" : `index.paths-${basename(gitDir)}`);
}

/** A glob is known by the folder that it starts with and the extension that it ends with. */
function keyOfGlob(glob: string): string {
  const folder = glob.match(/^([^*?[{\\]*)\//)?.[1];
  return globKey(folder || ".", glob.match(/\*(\.\w+)$/)?.[1] ?? "");
}

function globKey(folder: string, extension: string): string {
  return label("path", `${folder}/*${extension}`);
}

/** Double hashing, from two FNV-1a sums. */
function bitsOf(key: string): number[] {
  let [first, step] = [0x811c9dc5, 0x01000193];
  for (let at = 0; at < key.length; at++) {
    first = Math.imul(first ^ key.charCodeAt(at), 0x01000193);
    step = Math.imul(step ^ key.charCodeAt(at), 0x5bd1e995);
  }
  return Array.from({ length: HASHES }, (_, at) => ((first >>> 13) + at * ((step >>> 13) | 1)) % (FILTER_BYTES * 8));
}
