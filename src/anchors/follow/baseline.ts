// A note's code as this clone's history has it. It is read from git once, and kept in the index.
import { isPartialClone } from "../../git/repository.ts";
import { readBaselines, saveBaselines } from "../../index/history/landings.ts";
import type { IndexedNote } from "../../index/queries/notes.ts";
import { batchesOf } from "../../platform/lists.ts";
import type { Watch } from "../../store/formats/note.ts";
import { spansOf } from "../fingerprints/spans.ts";
import type { Placement } from "../placement/placement.ts";
import { type IndexedWorktree, ifPossible } from "../worktree.ts";
import type { Excerpt } from "./excerpt.ts";
import type { PartState } from "./judge-part.ts";
import { nearbyCommits, readParts } from "./read-parts.ts";
import type { Touches } from "./touches.ts";

/** Some noted lines, or a noted file. */
export interface Part {
  /** As the note names it. */
  readonly path: string;
  readonly excerpt?: Excerpt;
  /** The mark of the whole file's tokens. */
  readonly whole?: string;
  /**
   * History does not have it, so the note's own marks judge it: which of its file's spans it is, or -1 for the file.
   * Any `excerpt` is then of what landed in its place.
   */
  readonly unseen?: number;
  /** The file in which its lines were found when they had left their own, and as of which commit. */
  movedTo?: { readonly path: string; readonly seq: number };
  /** The last commit to its file when other files were searched. `isFinal`: all were, and the lines were not just edited out. */
  searched?: { readonly seq: number; readonly isThorough: boolean; readonly isFinal: boolean };
  /** How it was last judged, and the stamps of the files that were read for that. The first is its own. */
  verdict?: Omit<PartState, "part"> & { readonly stamps: readonly (readonly [path: string, stamp: string])[] };
}

/** How far the commits to a change's files have been searched for its revert. */
export interface Undoing {
  readonly upTo: number;
  readonly count: number;
  /** The revert, the revert of that, and so on. */
  readonly reverts: readonly string[];
}

export interface Baseline {
  /** The commit that the note was placed on. */
  readonly commit: string | null;
  readonly parts: readonly Part[];
  /** The other commits that were tried for unseen parts. Absent if git was not asked. */
  readonly tried?: string;
  undoing?: Undoing;
}

export interface Placed {
  readonly held: IndexedNote;
  readonly placement: Placement;
}

const NOTES_AT_ONCE = { command: 100, hook: 10 };

/** By key. Where git cannot be asked now, every part is unseen. */
export function baselinesOf(
  worktree: IndexedWorktree,
  notes: readonly Placed[],
  touches: Touches,
): Map<number, Baseline> {
  const { store, index, progress } = worktree;
  const baselines = readBaselines<Baseline>(
    index,
    notes.map(({ held }) => held.key),
  );
  const isCurrent = (placed: Placed): boolean => {
    const known = baselines.get(placed.held.key);
    return known?.commit === placed.placement.commit && known.tried === triedFor(placed, known.parts, touches);
  };
  const outdated = notes.filter((placed) => !isCurrent(placed));
  for (const { held, placement } of outdated)
    baselines.set(held.key, { commit: placement.commit, parts: held.note.anchor.watch.flatMap(unseenParts) });
  // A partial clone would fetch each old file by itself, which only a note with no marks is worth.
  const isPartial = outdated.length > 0 && isPartialClone(store.repo);
  const wanted = outdated.filter(({ held: { note }, placement }) =>
    note.anchor.watch.length > 0
      ? !isPartial && placement.state !== "pending"
      : placement.commit && note.anchor.paths.length > 0,
  );
  const size = store.repo.deadline === undefined ? NOTES_AT_ONCE.command : NOTES_AT_ONCE.hook;
  if (wanted.length === 0) return baselines;
  ifPossible(worktree, () => {
    for (const [at, batch] of batchesOf(wanted, size).entries()) {
      progress?.("Reading noted code", at * size, wanted.length);
      const read = [...readParts(worktree, batch, touches)].map(
        ([placed, parts]) =>
          [
            placed.held.key,
            { commit: placed.placement.commit, parts, tried: triedFor(placed, parts, touches) },
          ] as const,
      );
      for (const [key, baseline] of read) baselines.set(key, baseline);
      keepBaselines(worktree, new Map(read));
    }
  });
  return baselines;
}

/** One that was not read from git is not kept. */
export function keepBaselines({ index }: IndexedWorktree, baselines: ReadonlyMap<number, Baseline>): void {
  saveBaselines(index, new Map([...baselines].filter(([, { tried }]) => tried !== undefined)));
}

function triedFor({ held }: Placed, parts: readonly Part[], touches: Touches): string {
  const paths = new Set(parts.filter(({ unseen }) => unseen !== undefined).map(({ path }) => path));
  return [...paths].map((path) => nearbyCommits(held, path, touches)).join(" ");
}

function unseenParts(watch: Watch): Part[] {
  const { path } = watch;
  return watch.spans === "" ? [{ path, unseen: -1 }] : spansOf(watch).map((_span, unseen) => ({ path, unseen }));
}
