// Where one worktree stands in history. All worktrees share the graph; each has its own HEAD.

import { commitsArrived, commitsBetween, shallowCuts } from "../../git/history/commits.ts";
import { currentBranch, type Ref, resolveCommit } from "../../git/refs.ts";
import { unique } from "../../platform/lists.ts";
import { isTransportBranch } from "../../store/refs/ref-names.ts";
import type { Store } from "../../store/store.ts";
import type { Default } from "../../store/team/default-branch.ts";
import { forgetRefStamps, readMeta, writeMeta } from "../meta.ts";
import { removeNotes } from "../refresh/note-rows.ts";
import { FIRST_NOTE_KEY } from "../schema.ts";
import type { Database } from "../sqlite.ts";
import { CommitGraph } from "./commit-graph.ts";
import { type History, moveHistory, readHistory, tipsOfAllHistories } from "./histories.ts";

interface Position {
  readonly branch?: string;
  readonly defaultBranch?: string;
  /** HEAD's history is cut, or has not been read yet, so a commit that is not in it may still be an ancestor. */
  readonly incomplete: boolean;
}

export interface Checkout extends Position {
  readonly graph: CommitGraph;
  readonly head: History;
  readonly defaultHistory: History;
  /** The default branch as the team has it, which alone earns its authors trust. */
  readonly accepted: History;
  /** Every local and remote-tracking branch. */
  readonly branches: History;
}

export function readCheckout({ repo }: Store, index: Database): Checkout {
  return {
    ...(readMeta<Position>(index, `position:${repo.gitDir}`) ?? { incomplete: true }),
    graph: new CommitGraph(index),
    head: readHistory(index, `head:${repo.gitDir}`),
    defaultHistory: readHistory(index, "default"),
    accepted: readHistory(index, "accepted"),
    branches: readHistory(index, "branches"),
  };
}

/** The same clone as if `commit` were checked out. */
export function checkoutAt({ repo }: Store, index: Database, checkout: Checkout, commit: string): Checkout {
  const graph = new CommitGraph(index);
  if (!graph.find(commit))
    index.transaction(() => graph.add(commitsBetween(repo, tipsOfAllHistories(index), [commit])));
  const members = new Set(graph.between([], [graph.find(commit)?.seq ?? 0]).map(({ seq }) => seq));
  return { ...checkout, graph, head: { tips: [commit], has: (seq) => members.has(seq) } };
}

/** Call it inside a transaction. */
export function followCheckout(store: Store, index: Database, refs: readonly Ref[], found: Default): void {
  const { repo } = store;
  const branches = refs.filter(
    ({ name, isCommit }) => isCommit && /^refs\/(?:heads|remotes)\//.test(name) && !isTransportBranch(name),
  );
  const checkedOut = refs.find((ref) => ref.isCheckedOut);
  const head = checkedOut?.oid ?? resolveCommit(repo, "HEAD");
  const defaultBranch = found.branch;
  const histories = new Map([
    [`head:${repo.gitDir}`, head ? [head] : []],
    ["default", unique(defaultBranch?.tips ?? [])],
    ["accepted", found.accepted ? [found.accepted] : []],
    ["branches", unique([...branches.map((ref) => ref.oid), ...(defaultBranch?.tips ?? [])])],
  ]);
  const cuts = shallowCuts(repo);
  const graph = graphFor(index, cuts);
  const tips = unique([...histories.values()].flat());
  graph.preload(tips);
  const unknownTips = tips.filter((tip) => !graph.find(tip));
  if (unknownTips.length > 0) graph.add(commitsArrived(repo, tipsOfAllHistories(index), unknownTips));
  for (const [name, oids] of histories) moveHistory(index, graph, name, oids);
  writeMeta(index, "cuts", knownAmong(graph, cuts));
  const headHistory = readHistory(index, `head:${repo.gitDir}`);
  writeMeta(index, `position:${repo.gitDir}`, {
    branch: checkedOut ? checkedOut.name.replace(/^refs\/heads\//, "") : head ? undefined : currentBranch(repo),
    defaultBranch: defaultBranch?.name,
    incomplete: cuts.some((cut) => headHistory.has(graph.find(cut)?.seq ?? 0)),
  } satisfies Position);
}

/** Deepening or cutting a clone changes the parents of commits already read, so the graph starts again. */
function graphFor(index: Database, cuts: readonly string[]): CommitGraph {
  const graph = new CommitGraph(index);
  if (String(readMeta<string[]>(index, "cuts") ?? []) === String(knownAmong(graph, cuts))) return graph;
  removeNotes(index, index.column("key", "SELECT key FROM notes WHERE key < ?", FIRST_NOTE_KEY));
  for (const table of [
    "commit_queue",
    "copied_commits",
    "line_histories",
    "commits",
    "histories",
    "changed_paths",
    "renames",
    "searches",
    "baselines",
  ]) {
    index.exec(`DELETE FROM ${table}`);
  }
  index.exec("DELETE FROM meta WHERE key GLOB 'position:*' OR key IN ('scanned', 'commit-notes')");
  forgetRefStamps(index);
  return new CommitGraph(index);
}

function knownAmong(graph: CommitGraph, oids: readonly string[]): string[] {
  graph.preload(oids);
  return oids.filter((oid) => graph.find(oid)).sort();
}
