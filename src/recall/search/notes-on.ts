import { filterNotes } from "../../index/queries/notes.ts";
import { labelsForPath } from "../../notes/read/find-notes.ts";
import { globTestFor } from "../../notes/read/globs-on-path.ts";
import type { Reader } from "../../notes/read/reader.ts";
import { type NoteWithState, withState } from "../../notes/read/state.ts";
import { isWithin } from "../../store/paths/repo-path.ts";

/** The notes that name this very file, or something in this folder, under its present name or the one they gave. */
export function isDirectlyOn({ condition, note: { anchor } }: NoteWithState, path: string, exists: boolean): boolean {
  return (exists ? condition.paths : [...condition.paths, ...anchor.paths]).some((noted) => isWithin(noted, path));
}

/** The newest notes on a file or folder, with those on a folder above it and on globs that match it. */
export function notesOn(
  reader: Reader,
  path: string,
  exists: boolean,
  limit: number,
  { withMessages = true } = {},
): NoteWithState[] {
  // Apart, so that a busy file's commits do not crowd out what people wrote.
  const filter = { labels: labelsForPath(reader, path), derived: true };
  const found = [false, ...(withMessages ? [true] : [])].flatMap((inferred) =>
    filterNotes(reader.index, { ...filter, inferred }, limit),
  );
  const notes = withState(reader, found);
  const isOnPath = globTestFor(reader.store.repo, path);
  const isCoveredBy = ({ condition }: NoteWithState): boolean =>
    condition.paths.some((noted) => isWithin(path, noted)) || condition.globs.some(isOnPath);
  return notes.filter((held) => isDirectlyOn(held, path, exists) || isCoveredBy(held));
}
