// What a word given to `explain` means: a path, a note, a model, a file's name or a topic.

import { posix } from "node:path";
import { renameFollower } from "../../anchors/renames.ts";
import { label } from "../../index/labels.ts";
import { filterNotes, type IndexedNote, labelValues, notesByIdPrefix } from "../../index/queries/notes.ts";
import type { Reader } from "../../notes/read/reader.ts";
import { existsInWorkTree, requireRepoPath, toRepoPath } from "../../notes/typed-paths.ts";
import { ambiguityError, EXIT, LogbookError } from "../../platform/errors.ts";
import { unique } from "../../platform/lists.ts";
import { sanitiseLine } from "../../trust/sanitise.ts";
import type { DbtProject } from "../dbt/project.ts";
import { queryNotes } from "../search/query.ts";

export type Subject =
  | { readonly path: string }
  | { readonly topic: string; readonly notes: readonly IndexedNote[] }
  | { readonly noteName: string };

const MOST_ON_TOPIC = 200;

export function resolveSubject(
  reader: Reader,
  cwd: string,
  typed: string,
  files: readonly string[],
  project: DbtProject,
): Subject {
  const { index, store } = reader;
  const path =
    /^\.\.|[\\/]/.test(typed) && !/\s/.test(typed)
      ? requireRepoPath(store.repo, cwd, typed)
      : toRepoPath(store.repo, cwd, typed);
  const name = typed.normalize("NFC").toLowerCase();
  if (
    path &&
    (existsInWorkTree(store.repo, path) || filterNotes(index, { labels: [label("path", path)] }, 1).length > 0)
  )
    return { path };
  if (/^[0-9a-f-]{6,20}$/.test(name) && notesByIdPrefix(index, name, 1).length > 0) return { noteName: name };

  const isNamed = (file: string): boolean =>
    `/${file.toLowerCase()}`.endsWith(`/${name}`) || posix.parse(file).name.toLowerCase() === name;
  const follow = renameFollower(reader);
  const formerly = filterNotes(index, { labels: [label("name", name), label("file", name)] }, MOST_ON_TOPIC)
    .flatMap(({ note }) => note.anchor.paths)
    .filter(isNamed);
  const byName = [
    project.models.map((model) => model.path).filter(isNamed),
    files.filter(isNamed),
    unique(formerly).map((old) => follow(old, 0)),
  ];
  const named = byName.find((paths) => paths.length > 0);
  if (named) return onlyOf(typed, unique(named));

  const { notes, isPartial } = queryNotes(reader, typed, { derived: true }, MOST_ON_TOPIC);
  const onTopic = notes.filter(({ note }) => note.topic.toLowerCase() === name);
  if (onTopic.length > 0) return { topic: typed, notes: onTopic };
  // `revenue` may mean `fct_revenue`.
  const known = new Set([...labelValues(index, "name"), ...project.models.map((model) => model.name.toLowerCase())]);
  const hasWord = (stem: string): boolean => known.has(stem) && `_${stem.replaceAll("-", "_")}_`.includes(`_${name}_`);
  const partly = files.filter(
    (file) => hasWord(posix.parse(file).name.toLowerCase()) && !project.schemaFiles.includes(file),
  );
  if (partly.length > 0) return onlyOf(typed, partly);
  if (notes.length > 0 && !isPartial) return { topic: typed, notes };
  throw new LogbookError("unknown-subject", `No model, file or topic is called "${typed}".`, {
    hint: "Try `logbook query` with a few words, or `logbook sync` for your teammates' notes.",
    remedy: { operation: "notes.search", arguments: { query: typed } },
    exit: EXIT.noMatch,
  });
}

function onlyOf(typed: string, paths: readonly string[]): Subject {
  const [path, other] = paths;
  if (path && !other) return { path };
  const message = `"${typed}" could mean ${paths.length} files.`;
  const first = paths.toSorted().slice(0, 40).map(sanitiseLine);
  throw ambiguityError("ambiguous-subject", message, "Give one of those paths.", first);
}
