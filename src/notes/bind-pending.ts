// Gives each waiting note its commit, once that commit exists.
import { anchorAt, DETACHED } from "../anchors/capture.ts";
import { nextCommitFor } from "../anchors/next-commit.ts";
import { idsOnShelf, readFromShelf, updatePrivateNote } from "../store/private-log.ts";
import type { Store } from "../store/store.ts";
import { filesOfCommit } from "./change-at-hand.ts";
import { pathsOfChange } from "./noted-paths.ts";

export function bindPendingNotes(store: Store): void {
  const { repo } = store;
  for (const id of idsOnShelf(store, "pending")) {
    const waiting = readFromShelf(store, "pending", id);
    const commit = typeof waiting === "object" ? nextCommitFor(repo, waiting) : undefined;
    if (!commit) continue;
    updatePrivateNote(store, id, ({ shelf, note: { waiting: _done, ...note } }) => {
      if (shelf !== "pending") return { shelf, note };
      const { paths, globs, names } =
        note.anchor.paths.length > 0 ? note.anchor : pathsOfChange(filesOfCommit(repo, commit));
      const anchor = { ...anchorAt(repo, commit, note.anchor.branch || DETACHED), paths, globs, names };
      return { shelf: "private", note: { ...note, anchor } };
    });
  }
}
