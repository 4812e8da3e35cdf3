// Looks through history for the commits that carry notes' changes.
import { changesOfCommits } from "../../git/history/changes.ts";
import { type Commit, patchIds, readCommits, readMessages, shallowCuts } from "../../git/history/commits.ts";
import { scanChanges } from "../../index/history/changed-paths.ts";
import { type Search, saveSearches } from "../../index/history/landings.ts";
import type { IndexedNote } from "../../index/queries/notes.ts";
import { DAY } from "../../platform/clock.ts";
import { batchesOf, groupBy } from "../../platform/lists.ts";
import { derivePrints } from "../fingerprints/derived-prints.ts";
import { blobsOf, editsOf, readFiles } from "../fingerprints/edits.ts";
import { marksAddedBy, marksIn } from "../fingerprints/prints.ts";
import type { IndexedWorktree } from "../worktree.ts";
import { type Candidate, weigh } from "./evidence.ts";
import { candidatesFor, type WantedChange, wantedChangesOf } from "./wanted-changes.ts";

const COMMITS_AT_ONCE = 100;

/** Much later than the note, a commit that only resembles its change is new work. */
const LONGEST_REVIEW = 60 * DAY;

/** Records in the index, for each note, what it found among the commits that were new to it. */
export function searchHistory(
  worktree: IndexedWorktree,
  notes: readonly IndexedNote[],
  earlier: ReadonlyMap<number, Search>,
): void {
  const { store, index, checkout } = worktree;
  const upTo = checkout.graph.lastSeq();
  scanChanges(store, index, worktree.progress);
  const wantedChanges = wantedChangesOf(worktree, notes, earlier);
  // The commit at a shallow cut seems to add every file there is.
  const cuts = new Set(shallowCuts(store.repo));
  const oids = candidatesFor(worktree, wantedChanges).filter((oid) => !cuts.has(oid));
  const found = new Map(
    wantedChanges.map(({ held: { key } }) => [key, new Map(earlier.get(key)?.landings.map((one) => [one.seq, one]))]),
  );
  const search = (
    some: readonly WantedChange[],
    commits: readonly string[],
    pick: Picker,
    isThorough: boolean,
  ): void => {
    const paths = new Set(some.flatMap((wanted) => [...wanted.names.values()].flat()));
    const wantsNewFiles = some.some((wanted) => wanted.lostFiles.size > 0);
    for (const [at, batch] of batchesOf(commits, COMMITS_AT_ONCE).entries()) {
      worktree.progress?.("Placing notes", at * COMMITS_AT_ONCE, commits.length);
      for (const candidate of readCandidates(worktree, batch, paths, wantsNewFiles)) {
        for (const wanted of pick(candidate)) {
          const landing = weigh(checkout.graph, wanted, candidate, isThorough);
          if (landing) found.get(wanted.held.key)?.set(landing.seq, landing);
        }
      }
    }
  };
  search(wantedChanges, oids, byClues(wantedChanges), false);
  // Tokens give no clue to look up, so each note that is still open is tried against each commit to its files.
  const isFound = ({ held }: WantedChange): boolean =>
    [...(found.get(held.key)?.values() ?? [])].some(
      ({ seq, share, via }) => checkout.head.has(seq) && (share === 1 || via === "rewrite"),
    );
  const open = withTokens(
    worktree,
    wantedChanges.filter((wanted) => wanted.prints.length > 0 && !isFound(wanted)),
  );
  const latest = Math.max(0, ...open.map(({ held }) => held.note.created + LONGEST_REVIEW));
  const isInTime = (oid: string): boolean => !cuts.has(oid) && (checkout.graph.find(oid)?.committed ?? 0) <= latest;
  search(open, candidatesFor(worktree, open).filter(isInTime), byFiles(open), true);
  saveSearches(index, new Map([...found].map(([key, landings]) => [key, { upTo, landings: [...landings.values()] }])));
}

/** The notes that a commit is worth weighing for. */
type Picker = (candidate: Candidate) => Iterable<WantedChange>;

function byClues(wantedChanges: readonly WantedChange[]): Picker {
  const pick = pickerBy(wantedChanges, cluesOf);
  return ({ commit, message, patchId, edits }) =>
    pick([
      commit.oid,
      ...(message.match(/(?<=commit )[0-9a-f]{40,64}/g) ?? []),
      commit.tree,
      patchId,
      ...edits.flatMap(({ marks }) => [...marks]),
    ]);
}

function byFiles(wantedChanges: readonly WantedChange[]): Picker {
  const pick = pickerBy(wantedChanges, ({ names }) => [...names.values()].flat());
  return ({ commit, edits }) =>
    [...pick(edits.flatMap(({ path, from }) => [path, from ?? path]))].filter(
      ({ held }) => commit.committed <= held.note.created + LONGEST_REVIEW,
    );
}

function pickerBy(
  wantedChanges: readonly WantedChange[],
  keysOf: (wanted: WantedChange) => readonly string[],
): (keys: readonly string[]) => Set<WantedChange> {
  const byKey = groupBy(
    wantedChanges.flatMap((wanted) => keysOf(wanted).map((key) => ({ key, wanted }))),
    ({ key }) => key,
  );
  return (keys) => new Set(keys.flatMap((key) => byKey.get(key)?.map(({ wanted }) => wanted) ?? []));
}

/** The first release marked no tokens. Its commit has them, where this clone has that. */
function withTokens({ store }: IndexedWorktree, wantedChanges: readonly WantedChange[]): WantedChange[] {
  const older = wantedChanges.filter(
    ({ held, prints }) => !held.note.anchor.uncommitted && !prints.some(({ tokens }) => tokens),
  );
  const derived = derivePrints(
    store.repo,
    older.map(({ held }) => held),
  );
  return wantedChanges.map((wanted) => ({
    ...wanted,
    prints: wanted.prints.map(
      (print) => derived.get(wanted.held.key)?.find(({ path }) => path === print.path) ?? print,
    ),
  }));
}

/** A commit that has none of these has nothing in common with the note. */
function cluesOf({ held, prints, successors }: WantedChange): string[] {
  const { anchor } = held.note;
  const ofCommit = anchor.uncommitted ? [] : [anchor.sha, anchor.patch_id, anchor.range_pid, anchor.tree];
  return [...ofCommit, ...successors.keys(), ...prints.flatMap(marksIn)].filter((clue) => clue !== "");
}

function readCandidates(
  { store: { repo }, checkout }: IndexedWorktree,
  oids: readonly string[],
  paths: ReadonlySet<string>,
  wantsNewFiles: boolean,
): Candidate[] {
  const commits: Commit[] = readCommits(repo, oids);
  const present = commits.map(({ oid }) => oid);
  const [ids, messages] = [patchIds(repo, present), readMessages(repo, present)];
  const changes = new Map(
    [...changesOfCommits(repo, present)].map(([oid, all]) => [
      oid,
      all.filter(
        ({ path, from, before }) =>
          paths.has(path) || paths.has(from ?? "") || (wantsNewFiles && !before && all.length <= 100),
      ),
    ]),
  );
  const files = readFiles(repo, blobsOf([...changes.values()].flat()));
  return commits.flatMap((commit) => {
    const node = checkout.graph.find(commit.oid);
    const edits = editsOf(changes.get(commit.oid) ?? [], files).map((edit) => ({ ...edit, marks: marksAddedBy(edit) }));
    return node
      ? [{ commit, node, edits, patchId: ids.get(commit.oid) ?? "", message: messages.get(commit.oid) ?? "" }]
      : [];
  });
}
