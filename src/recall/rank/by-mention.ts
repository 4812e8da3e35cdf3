// The notes on the files and models that are named.

import { posix } from "node:path";
import { renamesLeadingTo } from "../../anchors/renames.ts";
import { type LabelKind, label } from "../../index/labels.ts";
import { labelTotals, labelValues, type NoteFilter, newestUnderLabels, notesByKey } from "../../index/queries/notes.ts";
import { termCounts } from "../../index/queries/text.ts";
import { termsOf } from "../../index/terms.ts";
import { labelsCovering } from "../../notes/read/find-notes.ts";
import type { Reader } from "../../notes/read/reader.ts";
import { existsInWorkTree } from "../../notes/typed-paths.ts";
import { unique } from "../../platform/lists.ts";
import { isTalk } from "./everyday-words.ts";
import type { Mentions } from "./mentions.ts";

/** How plainly a note's subject was named, from 0 to 1. */
export const NAMED = { path: 1, name: 0.9, called: 0.7, folder: 0.6, word: 0.3 } as const;

export interface NamedNotes {
  readonly strengths: ReadonlyMap<number, number>;
  /** Labels that were plainly named and have more notes than were looked at. */
  readonly crowded: readonly string[];
  /** The labels of the files that were plainly named. */
  readonly plain: readonly string[];
}

/** The notes looked at under one label, newest first. Enough to outlast a long session. */
const PER_LABEL = 40;

export function notesNamedIn(reader: Reader, mentions: Mentions, filter: NoteFilter): NamedNotes {
  const labels = (kind: LabelKind, values: readonly string[]): string[] => values.map((value) => label(kind, value));
  // A stack trace from another machine has our path at its end.
  const covering = labelsCovering(reader, unique(mentions.paths.flatMap(endsOf)));
  const bareNames = mentions.paths.filter((path) => !path.includes("/"));
  const folders = mentions.paths.filter((path) => posix.extname(path) === "").slice(0, 3);
  const called = mentions.called.filter((word) => !isTalk(word));
  const inFolders = folders.flatMap((folder) => labelValues(reader.index, "path", `${folder}/`));
  const found = collect(reader, filter, [
    [NAMED.path, [...covering.exact, ...labels("file", bareNames)]],
    [NAMED.name, labels("name", mentions.names)],
    [NAMED.called, labels("name", called)],
    [NAMED.word, formerPaths(reader, labels("name", mentions.words))],
    [NAMED.folder, covering.wider],
    [NAMED.folder, labels("path", inFolders)],
    [NAMED.word, labels("name", usedAsNames(reader, mentions.words))],
  ]);
  for (const key of notesOnPathEnds(reader, mentions.paths, filter)) found.strengths.set(key, NAMED.path);
  return found;
}

/** For paths that are known to be the repository's own. */
export function notesOnFiles(reader: Reader, files: readonly string[], filter: NoteFilter): NamedNotes {
  const { exact, wider } = labelsCovering(reader, files);
  return collect(reader, filter, [
    [NAMED.path, exact],
    [NAMED.folder, wider],
  ]);
}

function collect(
  reader: Reader,
  filter: NoteFilter,
  groups: readonly [number, readonly string[]][],
): NamedNotes & { strengths: Map<number, number> } {
  const strengths = new Map<number, number>();
  const crowded: string[] = [];
  for (const [strength, labels] of groups) {
    if (labels.length === 0) continue;
    const newest = newestUnderLabels(reader.index, [...labels, ...formerPaths(reader, labels)], filter, PER_LABEL);
    for (const [name, { keys, total }] of newest) {
      if (total > PER_LABEL && strength > NAMED.word) crowded.push(name);
      for (const key of keys) strengths.set(key, Math.max(strength, strengths.get(key) ?? 0));
    }
  }
  return { strengths, crowded, plain: groups.flatMap(([strength, labels]) => (strength > NAMED.folder ? labels : [])) };
}

/** A note keeps the name that its file had then. */
export function formerPaths(reader: Reader, labels: readonly string[]): string[] {
  // If the old name is in use again, its notes may be about the new file.
  const vacated = renamesLeadingTo(reader, labels).filter(({ from }) => !existsInWorkTree(reader.store.repo, from));
  return vacated.map(({ from }) => label("path", from));
}

/** The words that the notes use chiefly as a file's name. In a project about daemons, `daemon` is not `daemon.go`. */
function usedAsNames({ index }: Reader, words: readonly string[]): string[] {
  const asName = labelTotals(
    index,
    words.map((word) => label("name", word)),
  );
  const termOf = (word: string): string => termsOf(word).sequence[0] ?? "";
  const names = words.filter((word) => asName.has(label("name", word)) && !isTalk(word));
  const asTerm = names.length > 0 ? termCounts(index, names.map(termOf)) : undefined;
  return names.filter(
    (word) => (asName.get(label("name", word)) ?? 0) >= 0.75 * (asTerm?.get(termOf(word)) ?? Number.POSITIVE_INFINITY),
  );
}

/** `marts/fct_revenue.sql` names `models/marts/fct_revenue.sql`, and not `staging/fct_revenue.sql`. */
function notesOnPathEnds({ index }: Reader, paths: readonly string[], filter: NoteFilter): number[] {
  const ends = paths.filter((path) => path.includes("/")).map((path) => `/${path.toLowerCase()}`);
  if (ends.length === 0) return [];
  const labels = ends.map((end) => label("file", posix.basename(end)));
  const keys = [...newestUnderLabels(index, labels, filter, PER_LABEL).values()].flatMap((found) => found.keys);
  return notesByKey(index, unique(keys))
    .filter(({ note }) => note.anchor.paths.some((path) => ends.some((end) => path.toLowerCase().endsWith(end))))
    .map(({ key }) => key);
}

/** `a/b/c` and `b/c`. The bare `c` would be a file at the top, which is another file. */
function endsOf(path: string): string[] {
  const parts = path.split("/");
  return parts.length === 1 ? [path] : parts.slice(0, -1).map((_part, at) => parts.slice(at).join("/"));
}
