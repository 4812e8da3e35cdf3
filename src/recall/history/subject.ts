// What a word given to `explain` means: a path, a note, something of a dbt project, a file's name or a topic.

import { posix } from "node:path";
import { renameFollower } from "../../anchors/renames.ts";
import { label } from "../../index/labels.ts";
import { allNodes, type Lineage, type LineageNode, nodesBy } from "../../index/lineage.ts";
import { filterNotes, type IndexedNote, labelValues, notesByIdPrefix } from "../../index/queries/notes.ts";
import type { Reader } from "../../notes/read/reader.ts";
import { existsInWorkTree, requireRepoPath, toRepoPath } from "../../notes/typed-paths.ts";
import { ambiguityError, EXIT, LogbookError } from "../../platform/errors.ts";
import { unique } from "../../platform/lists.ts";
import { isWithin } from "../../store/paths/repo-path.ts";
import { sanitiseLine } from "../../trust/sanitise.ts";
import { nodesNamed } from "../dbt/walk.ts";
import { queryNotes } from "../search/query.ts";

export type Subject =
  | { readonly path: string }
  /** `mistyped` is a path that some notes gave for it, and that does not exist. */
  | { readonly node: LineageNode; readonly lineage: Lineage; readonly mistyped?: string | undefined }
  | { readonly topic: string; readonly notes: readonly IndexedNote[] }
  | { readonly noteName: string };

const MOST_ON_TOPIC = 200;

export function resolveSubject(
  reader: Reader,
  cwd: string,
  typed: string,
  files: readonly string[],
  lineage: Lineage | undefined,
): Subject {
  const { index, store } = reader;
  const path =
    /^\.\.|[\\/]/.test(typed) && !/\s/.test(typed)
      ? requireRepoPath(store.repo, cwd, typed)
      : toRepoPath(store.repo, cwd, typed);
  const name = typed.normalize("NFC").toLowerCase();
  const onlyOf = (ids: readonly string[]): Subject => subjectAt(lineage, onlyOne(typed, ids));
  if (path && existsInWorkTree(store.repo, path)) return onlyOf([path]);
  const isNoted = path !== undefined && filterNotes(index, { labels: [label("path", path)] }, 1).length > 0;
  const nodes = lineage ? nodesMeant(lineage, typed) : [];
  if (nodes.length > 0) return { ...onlyOf(nodes.map(({ id }) => id)), ...(isNoted && { mistyped: path }) };
  if (isNoted) {
    const stem = /\.(?:sql|py)$|\/[^.]+$/.test(name) ? posix.parse(name).name : "";
    const [node, other] = lineage ? nodesMeant(lineage, stem).filter(({ kind }) => kind === "model") : [];
    return lineage && node?.path && !other ? { node, lineage, mistyped: path } : { path };
  }
  if (/^[0-9a-f-]{6,20}$/.test(name) && notesByIdPrefix(index, name, 1).length > 0) return { noteName: name };

  const isNamed = (file: string): boolean =>
    `/${file.toLowerCase()}`.endsWith(`/${name}`) || posix.parse(file).name.toLowerCase() === name;
  const follow = renameFollower(reader);
  const formerly = filterNotes(index, { labels: [label("name", name), label("file", name)] }, MOST_ON_TOPIC)
    .flatMap(({ note }) => note.anchor.paths)
    .filter(isNamed);
  const all = lineage ? allNodes(lineage) : [];
  const models = all.filter(({ kind, project }) => project && kind !== "macro" && kind !== "source");
  const byName = [
    models.flatMap((model) => model.path ?? []).filter(isNamed),
    files.filter(isNamed),
    unique(formerly).map((old) => follow(old, 0)),
  ];
  const named = byName.find((paths) => paths.length > 0);
  if (named) return onlyOf(unique(named));

  const { notes, isPartial } = queryNotes(reader, typed, { derived: true }, MOST_ON_TOPIC);
  const onTopic = notes.filter(({ note }) => note.topic.toLowerCase() === name);
  if (onTopic.length > 0) return { topic: typed, notes: onTopic };
  // `revenue` may mean `fct_revenue`, and so may `fct_`.
  const hasWord = (stem: string): boolean => `_${stem.toLowerCase().replaceAll("-", "_")}_`.includes(`_${name}_`);
  const isStartOf = (stem: string): boolean => name.includes("_") && stem.toLowerCase().startsWith(name);
  const noted = new Set(labelValues(index, "name").filter(hasWord));
  const isDbts = (file: string): boolean => lineage?.state.folders.some((folder) => isWithin(file, folder)) ?? false;
  const partly = [
    ...models.filter((model) => hasWord(model.name) || isStartOf(model.name)).map(({ id }) => id),
    ...files.filter((file) => noted.has(posix.parse(file).name.toLowerCase()) && !isDbts(file)),
  ];
  if (partly.length > 0) return onlyOf(partly);
  if (notes.length > 0 && !isPartial) return { topic: typed, notes };
  throw new LogbookError("unknown-subject", `No model, file or topic is called "${typed}".`, {
    hint: "Try `logbook query` with a few words, or `logbook sync` for your teammates' notes.",
    remedy: { operation: "notes.search", arguments: { query: typed } },
    exit: EXIT.noMatch,
  });
}

/** Ours go before a package's, and a model before a macro. */
function nodesMeant(lineage: Lineage, typed: string): LineageNode[] {
  const named = nodesNamed(lineage, [typed]).filter(
    ({ path, table, name }) => path && (!table || name.toLowerCase() === typed.toLowerCase()),
  );
  const ours = named.filter(({ project }) => project);
  const ways = [ours.filter(({ kind }) => kind !== "macro"), ours, nodesBy(lineage, "id", [typed]), named];
  return ways.find(({ length }) => length > 0) ?? [];
}

/** A file that defines one model stands for it. */
function subjectAt(lineage: Lineage | undefined, id: string): Subject {
  if (!lineage) return { path: id };
  const [inFile, other] = /\.sql$/i.test(id) ? nodesBy(lineage, "path", [id]) : [];
  const node = nodesBy(lineage, "id", [id])[0] ?? (inFile?.kind === "snapshot" && !other ? inFile : undefined);
  return node ? { node, lineage } : { path: id };
}

function onlyOne(typed: string, paths: readonly string[]): string {
  const [path, other] = paths;
  if (path && !other) return path;
  const message = `"${typed}" could mean ${paths.length} files.`;
  const first = paths.toSorted().slice(0, 40).map(sanitiseLine);
  throw ambiguityError("ambiguous-subject", message, "Give one of those paths.", first);
}
