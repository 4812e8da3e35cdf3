// Which commit last changed each line of a file. Blame is too slow for a hook, so its answer is kept, and when commits
// arrive git is asked only about those.
import { blameCommit } from "../../git/history/blame.ts";
import { readBlobs } from "../../git/objects/read-objects.ts";
import { alignLines } from "../../platform/align-lines.ts";
import { isPast } from "../../platform/clock.ts";
import { unique } from "../../platform/lists.ts";
import type { Store } from "../../store/store.ts";
import { asList, type Database, isUnavailable, LIST, parseStored } from "../sqlite.ts";
import type { Checkout } from "./checkout.ts";
import { ignoredFor } from "./ignored-commits.ts";
import { carryRemovals, type Removal, removalsIn, saysSomething } from "./removals.ts";

const LARGEST_FILE = 1024 * 1024;
const MOST_KEPT = 600;

/** So many of a file's latest commits are read for what they took out. */
const MOST_DIFFS = 80;

export interface LineHistory {
  /** The file as HEAD has it, with LF line ends. */
  readonly text: string;
  /** For each line. Empty where there was no time to find out. */
  readonly commits: readonly string[];
  readonly removals: readonly Removal[];
  readonly isWhole: boolean;
}

interface Place {
  readonly store: Store;
  readonly index: Database;
  readonly checkout: Checkout;
}

interface Kept extends LineHistory {
  readonly version: string;
  readonly ignored: string;
  readonly tip: string;
}

/** Undefined for a file that is not committed, is no text or is very large. At a deadline, the newest lines are known. */
export function lineHistoryOf(place: Place, path: string): LineHistory | undefined {
  const { store, index, checkout } = place;
  const [seqs, tip] = [commitsOnFile(place, path), checkout.head.tips[0]];
  if (seqs.length === 0 || !tip) return undefined;
  // It differs whenever other commits of HEAD's history touch the file.
  const version = `${seqs.length} ${seqs.at(-1)}`;
  const ignored = ignoredFor(store.repo, index, path);
  const stored = readKept(index, path);
  const earlier = stored?.ignored === String(ignored) ? stored : undefined;
  if (earlier?.version === version) return earlier;

  const [bytes] = readBlobs(store.repo, [`${tip}:${path}`], LARGEST_FILE).values();
  if (!bytes || bytes.includes(0)) return undefined;
  const text = asLines(bytes);
  const history = (earlier && extended(place, path, text, earlier, ignored)) ?? afresh(place, path, text, ignored);
  // A file with no row is warmed in the background.
  if (history.isWhole || stored) keep(index, path, { ...history, version, ignored: String(ignored), tip });
  return history;
}

export function asLines(bytes: Uint8Array): string {
  return new TextDecoder().decode(bytes).replaceAll("\r\n", "\n");
}

/** Those of HEAD's history, oldest first. */
function commitsOnFile({ index, checkout }: Place, path: string): number[] {
  const touching = index.column<number>("seq", "SELECT seq FROM changed_paths WHERE path = ?", path);
  return touching.filter((seq) => checkout.head.has(seq));
}

/** Blame goes first, since it tells more in the time that a hook has. */
function afresh(place: Place, path: string, text: string, ignored: readonly string[]): LineHistory {
  const { repo } = place.store;
  const { commits, isWhole } = blameCommit(repo, place.checkout.head.tips[0] ?? "", path, { ignored });
  const hasTime = (): boolean => isWhole && !isPast(repo.deadline);
  const removals = hasTime() ? removalsBy(place, path, text, commitsOnFile(place, path), ignored) : [];
  return { text, commits, removals, isWhole: hasTime() };
}

function removalsBy(
  { store, index }: Place,
  path: string,
  text: string,
  seqs: readonly number[],
  ignored: readonly string[],
): Removal[] {
  const sql = `SELECT oid FROM commits WHERE seq IN ${LIST} ORDER BY seq DESC`;
  const commits = index.column<string>("oid", sql, asList(seqs.slice(-MOST_DIFFS)));
  return removalsIn(
    store.repo,
    path,
    text.split("\n"),
    commits.filter((oid) => !ignored.includes(oid)),
  );
}

/** Undefined where the earlier answer does not cover the older lines, as after a switch to an older commit. */
function extended(
  place: Place,
  path: string,
  text: string,
  earlier: Kept,
  ignored: readonly string[],
): LineHistory | undefined {
  const { store, checkout } = place;
  const { graph, head } = checkout;
  const recent = blameCommit(store.repo, head.tips[0] ?? "", path, { ignored, since: earlier.tip });
  if (!recent.isWhole) return undefined;
  const lines = text.split("\n");
  const before = alignLines(lines, earlier.text.split("\n"));
  const commits = lines.map((_line, at) => recent.commits[at] || (earlier.commits[before[at] ?? -1] ?? ""));
  const needed = unique(commits.filter((_commit, at) => saysSomething(lines[at] ?? "")));
  graph.preload(needed);
  const isInHead = (oid: string): boolean => head.has(graph.find(oid)?.seq ?? 0);
  if (!needed.every(isInHead)) return undefined;
  const [then, now] = [[earlier.tip], head.tips].map((tips) => tips.flatMap((tip) => graph.find(tip)?.seq ?? []));
  const arrived = new Set(graph.between(then ?? [], now ?? []).map(({ seq }) => seq));
  const seqs = commitsOnFile(place, path).filter((seq) => arrived.has(seq));
  const standing = carryRemovals(earlier.removals, before).filter(({ commit }) => isInHead(commit));
  const removals = [...removalsBy(place, path, text, seqs, ignored), ...standing];
  return { text, commits, removals, isWhole: !isPast(store.repo.deadline) };
}

function readKept(index: Database, path: string): Kept | undefined {
  const row = index.get<Omit<Kept, "commits" | "removals" | "isWhole"> & { origins: string }>(
    "SELECT * FROM line_histories WHERE path = ?",
    path,
  );
  if (!row) return undefined;
  const [oids, numbers, removals] = parseStored<[string[], number[], Removal[]]>(row.origins);
  return { ...row, commits: numbers.map((number) => oids[number] ?? ""), removals, isWhole: true };
}

function keep(index: Database, path: string, { version, ignored, tip, text, commits, removals, isWhole }: Kept): void {
  const numbers = new Map(unique(commits).map((oid, at) => [oid, at]));
  const origins = JSON.stringify([[...numbers.keys()], commits.map((oid) => numbers.get(oid)), removals]);
  try {
    index.transaction(() => {
      if (!isWhole) return index.run("DELETE FROM line_histories WHERE path = ?", path);
      index.run(
        "INSERT OR REPLACE INTO line_histories VALUES (?, ?, ?, ?, ?, ?)",
        path,
        version,
        ignored,
        tip,
        origins,
        text,
      );
      index.run(
        "DELETE FROM line_histories WHERE rowid <= (SELECT rowid FROM line_histories ORDER BY rowid DESC LIMIT 1 OFFSET ?)",
        MOST_KEPT,
      );
    });
  } catch (error) {
    // The answer is good all the same.
    if (!isUnavailable(error)) throw error;
  }
}
