// Which commit last changed each line of a file. Blame is too slow for a hook, so its answer is kept, and when commits
// arrive git is asked only about those.
import { blameCommit } from "../../git/history/blame.ts";
import { readBlobs } from "../../git/objects/read-objects.ts";
import { alignLines } from "../../platform/align-lines.ts";
import { unique } from "../../platform/lists.ts";
import type { Store } from "../../store/store.ts";
import { type Database, isUnavailable, parseStored } from "../sqlite.ts";
import type { Checkout } from "./checkout.ts";
import { ignoredFor } from "./ignored-commits.ts";

const LARGEST_FILE = 1024 * 1024;
const MOST_KEPT = 600;

export interface LineHistory {
  /** The file as HEAD has it, with LF line ends. */
  readonly text: string;
  /** For each line. Empty where there was no time to find out. */
  readonly commits: readonly string[];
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
  const [version, tip] = [versionOf(place, path), checkout.head.tips[0]];
  if (!version || !tip) return undefined;
  const ignored = ignoredFor(store.repo, index, path);
  const stored = readKept(index, path);
  const earlier = stored?.ignored === String(ignored) ? stored : undefined;
  if (earlier?.version === version) return earlier;

  const [bytes] = readBlobs(store.repo, [`${tip}:${path}`], LARGEST_FILE).values();
  if (!bytes || bytes.includes(0)) return undefined;
  const text = asLines(bytes);
  const history = (earlier && extended(place, path, text, earlier, ignored)) ?? {
    text,
    ...blameCommit(store.repo, tip, path, { ignored }),
  };
  // A file with no row is warmed in the background.
  if (history.isWhole || stored) keep(index, path, { ...history, version, ignored: String(ignored), tip });
  return history;
}

export function asLines(bytes: Uint8Array): string {
  return new TextDecoder().decode(bytes).replaceAll("\r\n", "\n");
}

/** Differs whenever other commits of HEAD's history touch the file. */
function versionOf({ index, checkout }: Place, path: string): string | undefined {
  const touching = index.column<number>("seq", "SELECT seq FROM changed_paths WHERE path = ?", path);
  const seqs = touching.filter((seq) => checkout.head.has(seq));
  return seqs.length > 0 ? `${seqs.length} ${seqs.at(-1)}` : undefined;
}

/** Undefined where the earlier answer does not cover the older lines, as after a switch to an older commit. */
function extended(
  { store, checkout }: Place,
  path: string,
  text: string,
  earlier: Kept,
  ignored: readonly string[],
): LineHistory | undefined {
  const { graph, head } = checkout;
  const recent = blameCommit(store.repo, head.tips[0] ?? "", path, { ignored, since: earlier.tip });
  if (!recent.isWhole) return undefined;
  const lines = text.split("\n");
  const before = alignLines(lines, earlier.text.split("\n"));
  const commits = lines.map((_line, at) => recent.commits[at] || (earlier.commits[before[at] ?? -1] ?? ""));
  const needed = unique(commits.filter((_commit, at) => saysSomething(lines[at] ?? "")));
  graph.preload(needed);
  return needed.every((oid) => head.has(graph.find(oid)?.seq ?? 0)) ? { text, commits, isWhole: true } : undefined;
}

/** Blank lines and bare brackets belong to nobody in particular. */
export function saysSomething(line: string): boolean {
  return /[\w\u0080-\uFFFF]/.test(line);
}

function readKept(index: Database, path: string): Kept | undefined {
  const row = index.get<Omit<Kept, "commits" | "isWhole"> & { origins: string }>(
    "SELECT * FROM line_histories WHERE path = ?",
    path,
  );
  if (!row) return undefined;
  const [oids, numbers] = parseStored<[string[], number[]]>(row.origins);
  return { ...row, commits: numbers.map((number) => oids[number] ?? ""), isWhole: true };
}

function keep(index: Database, path: string, { version, ignored, tip, text, commits, isWhole }: Kept): void {
  const numbers = new Map(unique(commits).map((oid, at) => [oid, at]));
  const origins = JSON.stringify([[...numbers.keys()], commits.map((oid) => numbers.get(oid))]);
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
