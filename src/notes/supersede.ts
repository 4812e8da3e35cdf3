// A published note never changes, so a correction is a new note that names the old.
import { unique } from "../platform/lists.ts";
import { LIMITS } from "../store/limits.ts";

import type { Store } from "../store/store.ts";
import { findNote } from "./find-notes.ts";
import { withReader } from "./reader.ts";
import { conditionsOf } from "./standing.ts";

/** The full ids of the notes that `names` mean, and the present paths of those notes. */
export async function resolveSuperseded(
  store: Store,
  names: readonly string[],
): Promise<{ ids: string[]; paths: string[] }> {
  if (names.length === 0) return { ids: [], paths: [] };
  return withReader(store, {}, (reader) => {
    const notes = names.flatMap((name) => name.split(",")).map((name) => findNote(reader, name));
    const paths = unique([...conditionsOf(reader, notes).values()].flatMap((condition) => condition.paths));
    return { ids: unique(notes.map(({ note }) => note.id)), paths: paths.slice(0, LIMITS.paths) };
  });
}
