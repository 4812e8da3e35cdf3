// Gives each waiting note its commit, once that commit exists.

import { branchPosition } from "../../anchors/new/branch-position.ts";
import { nextCommitFor } from "../../anchors/new/next-commit.ts";
import type { Commit } from "../../git/history/commits.ts";
import type { Anchor, Note } from "../../store/formats/note.ts";
import { readFromShelf, stopWaiting, updatePrivateNote, waitingNotes } from "../../store/private-log.ts";
import { holds, readOwnState } from "../../store/refs/own-state.ts";
import type { Store } from "../../store/store.ts";
import { currentPolicy } from "../../store/team/current-policy.ts";
import { defaultBranchOf } from "../../store/team/team-files.ts";
import { ownRules } from "../../trust/secrets/own-rules.ts";
import { pathsOfChange } from "./noted-paths.ts";

export async function bindWaitingNotes(store: Store): Promise<void> {
  for (const { shelf, id } of waitingNotes(store)) {
    const note = readFromShelf(store, shelf, id);
    const commit =
      typeof note === "object" && (shelf === "pending" || note.waiting) ? nextCommitFor(store.repo, note) : undefined;
    if (typeof note !== "object" || !commit) continue;
    // A published note never changes.
    if (holds(readOwnState(store), "entries", id)) {
      stopWaiting(store, id);
      continue;
    }
    const anchor = await anchorAtCommit(store, note, commit);
    updatePrivateNote(store, id, ({ note: { waiting: _done, ...current } }) => ({
      shelf: "private",
      note: { ...current, anchor },
    }));
  }
}

export async function anchorAtCommit(store: Store, { anchor, waiting }: Note, commit: Commit): Promise<Anchor> {
  // Loaded here, because every command comes this way and few have a note to bind.
  const { makeAnchor, changesOfCommit } = await import("../../anchors/new/make-anchor.ts");
  const branch = anchor.branch || undefined;
  const { fork } = branchPosition(store.repo, defaultBranchOf(store), commit.oid, branch);
  const changes = changesOfCommit(store.repo, commit, fork);
  const takesPaths = waiting?.takes_paths ?? anchor.paths.length === 0;
  const noted = takesPaths ? pathsOfChange(changes.map(({ path }) => path)) : { ...anchor, files: anchor.paths };
  const scene = { commit, branch, fork, changes, dirty: [], isUncommitted: false, isCheckedOut: false };
  const bound = await makeAnchor(store.repo, scene, noted, ownRules(store, currentPolicy(store)));
  // Typed line numbers meant the file as it was then.
  return anchor.lines.length > 0 && anchor.watch.length > 0 ? { ...bound, watch: anchor.watch } : bound;
}
