// Finds the commit that undid a change: by its message, or because it puts every file back as it was.
import { changesOfCommits, type FileChange } from "../../git/history/changes.ts";
import { readCommits, readRevertMessages } from "../../git/history/commits.ts";
import type { CommitGraph } from "../../index/history/commit-graph.ts";
import { unique } from "../../platform/lists.ts";
import { pullRequestIn } from "../new/commit-anchor.ts";
import type { IndexedWorktree } from "../worktree.ts";
import type { Baseline } from "./baseline.ts";
import type { Touches } from "./touches.ts";

/** A change that has landed, and whose code is not as it left it. */
export interface Undone {
  readonly baseline: Baseline;
  readonly commit: string;
  readonly seq: number;
  /** The id that it had before a rebase, by which a revert on its branch named it. */
  readonly written: string;
  readonly files: readonly string[];
}

/** A revert that was itself reverted does not count. */
export function revertIn({ undoing }: Baseline): string | undefined {
  return undoing && undoing.reverts.length % 2 === 1 ? undoing.reverts.at(-1) : undefined;
}

/** Brings each baseline's `undoing` up to date, and gives those in which it was not. */
export function searchReverts(
  { store: { repo }, checkout: { graph } }: IndexedWorktree,
  changes: readonly Undone[],
  touches: Touches,
): Set<Baseline> {
  const due = changes.flatMap((change) => {
    const all = touches(change.files, change.seq).map(({ seq }) => seq);
    const { undoing } = change.baseline;
    const holds = undoing && all[undoing.count - 1] === undoing.upTo;
    if (all.length === (holds ? undoing.count : undoing ? -1 : 0)) return [];
    const later = all.slice(holds ? undoing.count : 0).map((seq) => graph.at(seq).oid);
    return [{ ...change, all, later, reverts: holds ? [...undoing.reverts] : [], next: holds ? undefined : later[0] }];
  });
  const messages = readRevertMessages(repo, unique(due.flatMap(({ later }) => later)));
  const named = due.filter(({ later }) => later.some((oid) => messages.has(oid)));
  const subjects = new Map(
    readCommits(repo, unique(named.flatMap(({ commit, reverts }) => [commit, ...reverts]))).map(({ oid, subject }) => [
      oid,
      subject,
    ]),
  );
  const files = changesOfCommits(repo, unique(due.flatMap(({ commit, next }) => (next ? [commit, next] : []))));
  for (const { baseline, commit, written, all, later, reverts, next } of due) {
    for (const oid of later.filter((one) => one === next || messages.has(one))) {
      const target = reverts.at(-1) ?? commit;
      const subject = subjects.get(target) ?? messages.get(target)?.split("\n")[0];
      const ids = target === commit ? [commit, written] : [target];
      const isInverse = oid === next && putsBack(files.get(commit) ?? [], files.get(oid) ?? []);
      if (isInverse || saysItReverts(graph, messages.get(oid) ?? "", ids, subject)) reverts.push(oid);
    }
    baseline.undoing = all.length > 0 ? { upTo: all.at(-1) ?? 0, count: all.length, reverts } : undefined;
  }
  return new Set(due.map(({ baseline }) => baseline));
}

function putsBack(change: readonly FileChange[], next: readonly FileChange[]): boolean {
  const undoes = (one: FileChange): boolean =>
    next.some(
      ({ path, before, after }) => path === (one.from ?? one.path) && before === one.after && after === one.before,
    );
  return change.length > 0 && change.length === next.length && change.every(undoes);
}

function saysItReverts(graph: CommitGraph, message: string, ids: readonly string[], subject = ""): boolean {
  const named = [...message.matchAll(/\breverts?(?:\s+commit)?:?\s+([0-9a-f]{7,64})\b/gi)].map(([, id = ""]) => id);
  if (named.some((id) => ids.some((oid) => oid.startsWith(id)) || isMergeOf(graph, id, ids[0] ?? ""))) return true;
  // Two commits may have one subject, so it counts only where no commit of this history is named.
  if (named.some((id) => graph.find(id))) return false;
  const plain = (text: string): string => text.replace(/\s*\([#!]\d+\)/g, "").trim();
  const quoted = message.match(/^Revert:? "(.+)"/i)?.[1];
  const request = message.match(/^Reverts \S*[#!](\d+)\b/m)?.[1];
  return (
    (quoted !== undefined && plain(quoted) === plain(subject)) ||
    (request !== undefined && request === pullRequestIn(subject))
  );
}

function isMergeOf(graph: CommitGraph, merge: string, commit: string): boolean {
  const [first, ...merged] = graph.find(merge)?.parents ?? [];
  return first !== undefined && merged.length > 0 && graph.between([first], merged).some(({ oid }) => oid === commit);
}
