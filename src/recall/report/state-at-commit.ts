// How notes stand at one commit, whatever is checked out, and going by shared records alone.
import { readFiles } from "../../anchors/fingerprints/edits.ts";
import { type FileRuns, NO_FILE } from "../../anchors/fingerprints/runs.ts";
import { describeObjects } from "../../git/objects/read-objects.ts";
import type { Repository } from "../../git/repository.ts";
import { checkoutAt } from "../../index/history/checkout.ts";
import type { IndexedNote } from "../../index/queries/notes.ts";
import { asPublished } from "../../index/queries/shared-copies.ts";
import type { Reader } from "../../notes/read/reader.ts";
import { type NoteWithState, withState } from "../../notes/read/state.ts";
import { type NoteView, viewOf } from "../../notes/read/view.ts";
import { unique } from "../../platform/lists.ts";

export function readerAt(reader: Reader, commit: string): Reader {
  return { ...reader, checkout: checkoutAt(reader.store, reader.index, reader.checkout, commit) };
}

/** `reader` must come from `readerAt`. Private notes are left out. */
export function sharedState(reader: Reader, notes: readonly IndexedNote[]): NoteWithState[] {
  const { store, index, checkout } = reader;
  const published = asPublished(store.repo, index, notes);
  const paths = published.flatMap(({ note }) => note.anchor.paths);
  const readFile = fileReader(store.repo, checkout.head.tips[0] ?? "", paths);
  return withState({ ...reader, readFile }, published, { sharedOnly: true });
}

/** A report is for other people, so our own words are sanitised like anyone's. */
export function sharedView(held: NoteWithState): NoteView {
  return viewOf({ ...held, own: false });
}

/** Answers as `readWorkFile` does. The files that are `expected` are read in one go. */
function fileReader(repo: Repository, commit: string, expected: string[]): (path: string) => FileRuns | undefined {
  const files = new Map<string, FileRuns | undefined>();
  const load = (paths: readonly string[]): void => {
    const names = paths.map((path) => `${commit}:${path}`);
    const [present, read] = [describeObjects(repo, names), readFiles(repo, names)];
    for (const path of paths)
      files.set(path, present.has(`${commit}:${path}`) ? read.get(`${commit}:${path}`) : NO_FILE);
  };
  load(unique(expected));
  return (path) => {
    if (!files.has(path)) load([path]);
    return files.get(path);
  };
}
