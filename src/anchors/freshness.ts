// Whether a note's code, as the work tree has it, still says what it did.
import { mayLackFiles } from "../git/repository.ts";
import type { IndexedNote } from "../index/queries/notes.ts";
import { unique } from "../platform/lists.ts";
import type { LineRange } from "../store/formats/note.ts";
import { readWorkFile } from "./fingerprints/edits.ts";
import { type FileRuns, NO_FILE } from "./fingerprints/runs.ts";
import { type Baseline, baselinesOf, keepBaselines, type Placed } from "./follow/baseline.ts";
import { judgePart, type PartState } from "./follow/judge-part.ts";
import { type Lost, type Surroundings, searchOtherFiles } from "./follow/other-files.ts";
import { presentNames } from "./follow/present-names.ts";
import { revertIn, searchReverts, type Undone } from "./follow/reverts.ts";
import { touchFinder } from "./follow/touches.ts";
import { type Freshness, isStale } from "./freshness-levels.ts";
import { hasLanded, type Placement, unplaced } from "./placement/placement.ts";
import { type IndexedWorktree, ifPossible } from "./worktree.ts";

export interface Condition {
  readonly freshness: Freshness;
  /** The note's paths, under the names that they have now; then any other files that its lines have gone to. */
  readonly paths: readonly string[];
  /** Which of `paths` are globs. */
  readonly globs: readonly string[];
  /** Where the watched lines stand now. */
  readonly lines: readonly LineRange[];
  /** The files of which the note is about some lines, not the whole. */
  readonly partlyNoted: readonly string[];
  /** The commit that undid its change. `lines` then take in the place where the change was. */
  readonly revertedBy?: string;
}

const MOST_FILES_HELD = 2000;

/** A revert is looked for among the commits to this many of a note's files. */
const MOST_FILES_FOLLOWED = 8;

interface Judged extends Placed {
  readonly baseline: Baseline;
  /** That of its commit. */
  readonly seq: number;
  states: readonly PartState[];
}

/** By key. It starts git only for what the index does not know yet. */
export function assessNotes(
  worktree: IndexedWorktree,
  notes: readonly IndexedNote[],
  placements: ReadonlyMap<number, Placement>,
): Map<number, Condition> {
  const around = surroundingsOf(worktree);
  const placed = notes.map((held) => ({ held, placement: placements.get(held.key) ?? unplaced("unknown") }));
  const baselines = baselinesOf(worktree, placed, around.touches);
  const learnt = new Map<number, Baseline>();
  const judge = ({ held, baseline, seq }: Omit<Judged, "states">): PartState[] =>
    baseline.parts.map((part) => {
      const known = part.verdict;
      const state = judgePart(
        part,
        held.note.anchor.watch.find(({ path }) => path === part.path),
        seq,
        around,
      );
      // Only the work tree's own files are likely to be asked about again.
      if (part.verdict !== known && !worktree.readFile) learnt.set(held.key, baseline);
      return state;
    });
  const judged = placed.map((one): Judged => {
    const baseline = baselines.get(one.held.key) ?? { commit: null, parts: [] };
    const seq = worktree.checkout.graph.find(one.placement.commit ?? "")?.seq ?? Number.POSITIVE_INFINITY;
    return { ...one, baseline, seq, states: judge({ ...one, baseline, seq }) };
  });
  const stale = judged.filter((one) => hasLanded(one.placement) && !isIntact(one));
  const followUp = (): void => {
    const searched = searchOtherFiles(worktree, stale.flatMap(lostPartsOf), around);
    for (const one of stale.filter(({ baseline }) => baseline.parts.some((part) => searched.has(part)))) {
      one.states = judge(one);
      learnt.set(one.held.key, one.baseline);
    }
    const renewed = searchReverts(worktree, stale.filter(mayBeReverted).map(asUndone), around.touches);
    for (const { held, baseline } of stale) if (renewed.has(baseline)) learnt.set(held.key, baseline);
  };
  if (stale.length > 0) ifPossible(worktree, followUp);
  if (learnt.size > 0) ifPossible(worktree, () => keepBaselines(worktree, learnt));
  return new Map(judged.map((one) => [one.held.key, conditionOf(worktree, one, around)]));
}

function lostPartsOf({ states, seq }: Judged): Lost[] {
  return states.flatMap(({ part, left }) =>
    left && part.excerpt ? [{ part, excerpt: part.excerpt, source: left, seq }] : [],
  );
}

function asUndone({ held, baseline, placement, seq, states }: Judged): Undone {
  const { sha, paths } = held.note.anchor;
  const files = unique([...states.flatMap(({ part, path }) => [part.path, path]), ...paths]).slice(
    0,
    MOST_FILES_FOLLOWED,
  );
  return { baseline, seq, commit: placement.commit ?? "", written: sha, files };
}

function surroundingsOf(worktree: IndexedWorktree): Surroundings {
  const files = new Map<string, FileRuns | undefined>();
  const read = (path: string): FileRuns | undefined => {
    if (files.size > MOST_FILES_HELD) files.clear();
    if (!files.has(path))
      files.set(path, worktree.readFile ? worktree.readFile(path) : readWorkFile(worktree.store.repo, path));
    return files.get(path);
  };
  return { read, names: presentNames(worktree), touches: touchFinder(worktree) };
}

/** A note on a file that its change deleted has no parts, and nothing to be intact. */
function isIntact({ states }: Judged): boolean {
  return states.length > 0 && !states.some(({ freshness }) => isStale(freshness));
}

function mayBeReverted(judged: Judged): boolean {
  return judged.held.note.kind === "change" && hasLanded(judged.placement) && !isIntact(judged);
}

function conditionOf(worktree: IndexedWorktree, judged: Judged, around: Surroundings): Condition {
  const { held, placement, seq, states, baseline } = judged;
  const { anchor, kind } = held.note;
  const { names, read } = around;
  // A file that is missing may have been renamed beyond a shallow cut, or left out of a sparse checkout.
  const missing = (): Freshness =>
    worktree.checkout.incomplete || mayLackFiles(worktree.store.repo) ? "unknown" : "gone";
  const nameOf = (path: string): string => {
    if (anchor.globs.includes(path)) return names.ofGlob(path, seq);
    const [home, other] = unique(
      states.filter(({ part, freshness }) => part.path === path && freshness !== "gone").map((state) => state.path),
    );
    return home !== undefined && other === undefined ? home : names.ofPath(path, seq);
  };
  const paths = anchor.paths.map(nameOf);
  // That the surroundings of a deletion have gone too says nothing of the lines that were added.
  const telling = states.filter(
    ({ part, freshness }) => !(part.excerpt?.from === part.excerpt?.to && part.excerpt && freshness === "gone"),
  );
  const labels = (telling.length > 0 ? telling : states).map((state) =>
    state.isMissing && state.freshness === "gone"
      ? missing()
      : wasNeverHere(worktree, judged, state, around)
        ? "unknown"
        : state.freshness,
  );
  const allMissing = (): boolean =>
    paths.length > 0 && anchor.globs.length === 0 && paths.every((path) => read(path) === NO_FILE);
  const freshness = labels.length > 0 ? overall(labels) : allMissing() ? missing() : "unknown";
  // The lines of a change that has not landed here are not expected to be here.
  const isExpected = hasLanded(placement) || (kind !== "change" && placement.state !== "branch");
  const revertedBy = mayBeReverted(judged) ? revertIn(baseline) : undefined;
  const elsewhere = states.filter(({ part, path }) => path !== names.ofFile(part.path, seq)).map(({ path }) => path);
  return {
    freshness: isStale(freshness) && !isExpected ? "unknown" : freshness,
    paths: [...paths, ...unique(elsewhere).filter((path) => !paths.includes(path))],
    globs: paths.filter((_path, at) => anchor.globs.includes(anchor.paths[at] ?? "")),
    lines: states.flatMap((state) => (state.freshness !== "gone" || revertedBy ? state.lines : [])),
    partlyNoted: unique(states.filter(({ part }) => part.excerpt || (part.unseen ?? -1) >= 0).map(({ path }) => path)),
    ...(revertedBy ? { revertedBy } : {}),
  };
}

/** A teammate's lines that were uncommitted, or on a branch that is not here, cannot have changed here before they come. */
function wasNeverHere(
  { checkout }: IndexedWorktree,
  { held, placement, baseline, seq }: Judged,
  { part, path, freshness }: PartState,
  { touches }: Surroundings,
): boolean {
  const mayBeElsewhere = placement.state === "orphaned" || (placement.via === "commit" && held.note.anchor.dirty);
  if (held.own || part.unseen === undefined || !mayBeElsewhere || !isStale(freshness)) return false;
  const hasWriterCommitted = (): boolean =>
    touches([path], seq).some((touch) => checkout.graph.at(touch.seq).user === held.user);
  return freshness === "gone" || (baseline.tried !== undefined && !hasWriterCommitted());
}

function overall(labels: readonly Freshness[]): Freshness {
  if (labels.every((label) => label === "gone")) return "gone";
  if (labels.some(isStale)) return "changed";
  return (["unknown", "moved"] as const).find((label) => labels.includes(label)) ?? "unchanged";
}
