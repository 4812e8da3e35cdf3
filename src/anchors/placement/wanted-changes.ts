// What is looked for on behalf of each note, and in which commits.
import { commitsTouching } from "../../index/history/changed-paths.ts";
import type { CommitNode } from "../../index/history/commit-graph.ts";
import type { Search } from "../../index/history/landings.ts";
import type { IndexedNote } from "../../index/queries/notes.ts";
import { DAY } from "../../platform/clock.ts";
import { unique } from "../../platform/lists.ts";
import type { Print } from "../../store/formats/note.ts";
import { derivePrints } from "../fingerprints/derived-prints.ts";
import { laterNames } from "../renames.ts";
import type { IndexedWorktree } from "../worktree.ts";
import { successorsOf } from "./rewrites.ts";

export interface WantedChange {
  readonly held: IndexedNote;
  readonly prints: readonly Print[];
  /** For each printed path, every name that its file has had since. */
  readonly names: ReadonlyMap<string, readonly string[]>;
  /** Printed files that history has never had under that name: the branch may have renamed them before its squash. */
  readonly lostFiles: ReadonlySet<string>;
  /** The commits that its own was rewritten into, and whether the record of that is beyond doubt. */
  readonly successors: ReadonlyMap<string, boolean>;
  /** Commits from before the change. Neither they nor their ancestors can carry it. */
  readonly bases: readonly CommitNode[];
  /** Commits up to this one were searched before. */
  readonly searched: number;
}

export function wantedChangesOf(
  worktree: IndexedWorktree,
  notes: readonly IndexedNote[],
  earlier: ReadonlyMap<number, Search>,
): WantedChange[] {
  const { store, index, checkout } = worktree;
  const derived = derivePrints(
    store.repo,
    notes.filter(({ note }) => note.anchor.prints.length === 0),
  );
  const successors = successorsOf(
    worktree,
    notes.filter(({ note }) => !note.anchor.uncommitted).map(({ note }) => note.anchor),
  );
  const namesOf = memoised((path) => laterNames(index, path));
  const isLost = memoised((path) => !commitsTouching(index, path).some(({ seq }) => checkout.head.has(seq)));
  const basesOf = ({ note: { anchor } }: IndexedNote): string[] => [
    anchor.uncommitted ? anchor.sha : anchor.parent,
    anchor.merge_base,
  ];
  checkout.graph.preload(notes.flatMap(basesOf));
  return notes.map((held) => {
    const prints = derived.get(held.key) ?? held.note.anchor.prints;
    return {
      held,
      prints,
      names: new Map(
        prints.map(({ path, from }) => [path, unique([...namesOf(path), ...(from ? namesOf(from) : [])])]),
      ),
      lostFiles: new Set(prints.filter(({ path, removed }) => removed === "" && isLost(path)).map(({ path }) => path)),
      successors: successors.get(held.note.anchor) ?? new Map(),
      bases: basesOf(held).flatMap((oid) => checkout.graph.find(oid) ?? []),
      searched: earlier.get(held.key)?.upTo ?? 0,
    };
  });
}

function memoised<Result>(compute: (key: string) => Result): (key: string) => Result {
  const results = new Map<string, Result>();
  return (key) => {
    if (!results.has(key)) results.set(key, compute(key));
    return results.get(key) as Result;
  };
}

/** The earliest that a commit worth reading can be, by position and by clock. Either will do: clocks can be wrong. */
interface Horizon {
  readonly searched: number;
  readonly seq: number;
  readonly time: number;
}

/** The commits worth reading: those since the change that touch its files or, where it has no marks, all since. */
export function candidatesFor(
  { index, checkout: { graph } }: IndexedWorktree,
  wantedChanges: readonly WantedChange[],
): string[] {
  const EVERY_PATH = "";
  const horizons = new Map<string, Horizon>();
  for (const { held, names, lostFiles, bases, searched } of wantedChanges) {
    const [base] = bases;
    const time = Math.min(base?.committed ?? 0, Date.parse(held.note.anchor.date) || Number.POSITIVE_INFINITY) - DAY;
    for (const path of names.size === 0 || lostFiles.size > 0 ? [EVERY_PATH] : [...names.values()].flat()) {
      const others = horizons.get(path);
      const earliest = (key: keyof Horizon, own: number): number => Math.min(own, others?.[key] ?? own);
      horizons.set(path, {
        searched: earliest("searched", searched),
        seq: earliest("seq", base?.seq ?? 0),
        time: earliest("time", time),
      });
    }
  }
  const seqs = [...horizons].flatMap(([path, { searched, seq, time }]) =>
    commitsTouching(index, path === EVERY_PATH ? undefined : path, searched)
      .filter((commit) => commit.seq > seq || commit.committed >= time)
      .map((commit) => commit.seq),
  );
  const rewritten = wantedChanges
    .flatMap(({ successors }) => [...successors.keys()])
    .flatMap((oid) => graph.find(oid)?.seq ?? []);
  // Newest first, as the graph reads its blocks.
  return unique([...seqs, ...rewritten])
    .sort((a, b) => b - a)
    .map((seq) => graph.at(seq).oid);
}
