// Which commits have been copied, by `backfill` or as the user made them. Only their ids are stored: the notes are made
// from git, in the index, and one gets a private file only when it is to be edited or published.
import { join } from "node:path";
import { changesOfCommits } from "../../git/history/changes.ts";
import { type Commit, patchIds, readCommitsInFull, shallowCuts } from "../../git/history/commits.ts";
import { appendLines, readLines } from "../../platform/files.ts";
import type { Note } from "../../store/formats/note.ts";
import { idsOnShelf, readFromShelf, savePrivateNote } from "../../store/private-log.ts";
import type { Store } from "../../store/store.ts";
import { FROM_COMMIT, inferredId, noteOfCommit } from "./commit-note.ts";

/** A line is a commit's id, or `-` and the id of one whose note was deleted. The last line about a commit holds. */
export function copiedPath(store: Store): string {
  return join(store.dir, "copied-commits");
}

/** True for a copied commit, and false for a deleted one. */
export function parseCopied(lines: readonly string[]): Map<string, boolean> {
  const whole = lines.filter((line) => /^-?(?:[0-9a-f]{40}|[0-9a-f]{64})$/.test(line));
  return new Map(whole.map((line) => [line.replace("-", ""), !line.startsWith("-")]));
}

/** How many were not copied before. `thorough` also finds the Python tool's copies, whose ids are random. */
export function copyCommits(store: Store, all: readonly Commit[], { thorough }: { thorough: boolean }): number {
  const files = new Set(all.length > 0 ? idsOnShelf(store, "private") : []);
  // The commit at a shallow cut seems to add every file there is.
  const cuts = shallowCuts(store.repo);
  const copied = thorough ? parseCopied(readLines(copiedPath(store))) : undefined;
  const uncopied = all.filter(
    (commit) =>
      commit.parents.length <= 1 &&
      !cuts.includes(commit.oid) &&
      !copied?.get(commit.oid) &&
      !files.has(inferredId(commit)),
  );
  const inFiles = new Set(
    (thorough && uncopied.length > 0 ? [...files] : []).flatMap((id) => {
      const note = readFromShelf(store, "private", id);
      return typeof note === "object" && note.provenance === "inferred" ? [note.anchor.sha] : [];
    }),
  );
  const oids = uncopied.map(({ oid }) => oid).filter((oid) => !inFiles.has(oid));
  appendLines(copiedPath(store), oids, { mode: 0o600 });
  return oids.length;
}

/** Without this, the index would make the note again. */
export function rememberDeleted(store: Store, note: Note): void {
  if (note.capturedVia === FROM_COMMIT) appendLines(copiedPath(store), [`-${note.anchor.sha}`], { mode: 0o600 });
}

export function saveCopyOf(store: Store, oid: string): void {
  const { repo } = store;
  for (const commit of readCommitsInFull(repo, [oid])) {
    const changed = (changesOfCommits(repo, [oid]).get(oid) ?? []).map(({ path }) => path);
    savePrivateNote(store, { shelf: "private", note: noteOfCommit(commit, changed, patchIds(repo, [oid]).get(oid)) });
  }
}
