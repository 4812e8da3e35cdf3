// When much of a note's code has been rewritten or scattered, its tokens may not say where a surviving line went. Blame can.
import { readFiles, readWorkFile } from "../../anchors/fingerprints/edits.ts";
import type { FileRuns } from "../../anchors/fingerprints/runs.ts";
import { isStale } from "../../anchors/freshness-levels.ts";
import { hasLanded } from "../../anchors/placement/placement.ts";
import { laterNames } from "../../anchors/renames.ts";
import { firstOrigins, type Lines, type Origin } from "../../git/history/blame.ts";
import { filterNotes } from "../../index/queries/notes.ts";
import { unique } from "../../platform/lists.ts";
import { pathsCover } from "../../store/paths/globs.ts";
import { labelsCovering } from "./find-notes.ts";
import type { Reader } from "./reader.ts";
import { type NoteWithState, withState } from "./state.ts";

const MOST = { notes: 500, blames: 10 };

/** The stale notes that some of these lines once were the lines of. `known` are those on the file, and `matched` need no look. */
export function notesOutlivedBy(
  reader: Reader,
  lines: Lines,
  known: readonly NoteWithState[],
  matched: ReadonlySet<number>,
): NoteWithState[] {
  const { index, store } = reader;
  if (filterNotes(index, { inferred: false }, 1).length === 0) return [];
  const origins = firstOrigins(store.repo, lines);
  const sources = unique(origins.map(({ name }) => name)).flatMap((name) => laterNames(index, name));
  const { exact: labels } = labelsCovering(
    reader,
    sources.filter((name) => name !== lines.path),
  );
  const others = labels.length > 0 ? filterNotes(index, { labels, inferred: false }, MOST.notes) : [];
  const stale = [
    ...known,
    ...withState(
      reader,
      others.filter(({ key }) => !known.some((held) => held.key === key)),
    ),
  ].filter(
    ({ key, condition, placement, upkeep }) =>
      !matched.has(key) &&
      isStale(condition.freshness) &&
      hasLanded(placement) &&
      !upkeep.some(({ note }) => note.upkeep?.action === "move"),
  );
  const wroteThem = ({ note: { anchor }, placement }: NoteWithState): boolean =>
    anchor.lines.length === 0 &&
    origins.some(({ commit, name }) => commit === placement.commit && pathsCover(anchor)(name));
  return unique([...stale.filter(wroteThem), ...namedThem(reader, lines, origins, stale)]);
}

/** Lines that a writer typed are those of the note's commit, unless there were uncommitted edits. */
function namedThem(
  { store: { repo } }: Reader,
  lines: Lines,
  origins: readonly Origin[],
  notes: readonly NoteWithState[],
): NoteWithState[] {
  const ranges = notes.flatMap((held) => {
    const { sha, dirty, lines: typed } = held.note.anchor;
    return dirty || held.placement.state !== "exact"
      ? []
      : typed.map((range) => ({ held, range, sha, name: `${sha}:${range.path}` }));
  });
  if (ranges.length === 0) return [];
  const files = readFiles(
    repo,
    ranges.map(({ name }) => name),
  );
  const asked = new Set(textsOf(readWorkFile(repo, lines.path), lines));
  const isAsked = (one: Origin): boolean =>
    origins.some(
      ({ commit, name, lineThen }) => commit === one.commit && name === one.name && lineThen === one.lineThen,
    );
  return ranges
    .filter(({ range, name }) => textsOf(files.get(name), range).some((text) => asked.has(text)))
    .slice(0, MOST.blames)
    .filter(({ range, sha }) => firstOrigins(repo, range, sha).some(isAsked))
    .map(({ held }) => held);
}

function textsOf(file: FileRuns | undefined, { start, end }: Lines): string[] {
  return (file?.lines ?? [])
    .filter(({ number }) => number >= start && number <= end)
    .map(({ text }) => text.replace(/\s/g, ""));
}
