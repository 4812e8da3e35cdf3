// The notes on the nodes of a lineage. `explain`, `report` and the hooks all find them here.
import { renameFollower, renamesLeadingTo } from "../../anchors/renames.ts";
import { label } from "../../index/labels.ts";
import { type Lineage, type LineageNode, nodesBy } from "../../index/lineage.ts";
import { conditionOf, type IndexedNote, labelValues, type NoteFilter, notesByKey } from "../../index/queries/notes.ts";
import { asList } from "../../index/sqlite.ts";
import type { Reader } from "../../notes/read/reader.ts";
import { withState } from "../../notes/read/state.ts";
import { groupBy, unique } from "../../platform/lists.ts";
import { globMatcher, pathsCover } from "../../store/paths/globs.ts";
import { subjectsOf } from "./subjects.ts";
import type { Step } from "./walk.ts";

export interface NoteAlong extends Step {
  readonly held: IndexedNote;
  /** It is on a folder or a glob that covers the node's file. */
  readonly isWide: boolean;
}

/** Each note once, at the first of `steps` that it is on. At most `most` are read, the nearest and then the newest. */
export function notesAlong(
  reader: Reader,
  lineage: Lineage,
  steps: readonly Step[],
  filter: NoteFilter,
  most = -1,
): NoteAlong[] {
  if (steps.length === 0) return [];
  const byPath = groupBy(
    steps.filter(({ node }) => node.path),
    ({ node }) => label("path", node.path ?? ""),
  );
  const follow = renameFollower(reader);
  // A note keeps the name that its file had then.
  const former = groupBy(renamesLeadingTo(reader, [...byPath.keys()]), ({ from }) => label("path", follow(from, 0)));
  const places = [...byPath].flatMap(([name, same]) =>
    [name, ...(former.get(name) ?? []).map(({ from }) => label("path", from))].map((under) => ({ under, same })),
  );
  const models = steps.filter(({ node }) => node.path && !node.lines);
  const wider = widerLabels(
    reader,
    models.flatMap(({ node }) => node.path ?? []),
  );
  const rows = keysInOrder(reader, [...places.map(({ under }) => under), ...wider], filter, most);
  if (rows.length === 0) return [];
  const notes = new Map(notesByKey(reader.index, unique(rows.map(([, key]) => key))).map((held) => [held.key, held]));
  const isAbout = subjectFinder(reader, lineage);
  const order = new Map(steps.map((step, at) => [step, at]));
  const found = rows.flatMap(([at, key]) => {
    const [held, place] = [notes.get(key), places[at]];
    if (!held) return [];
    const covers = pathsCover(held.note.anchor);
    const step = place
      ? place.same.find(({ node }) => isAbout(held, node))
      : models.find(({ node }) => covers(node.path ?? ""));
    return step ? [{ ...step, held, isWide: !place, at: order.get(step) ?? 0 }] : [];
  });
  const nearestFirst = found.sort((a, b) => a.at - b.at);
  return [...groupBy(nearestFirst, ({ held }) => held.key).values()].flatMap((same) => same.slice(0, 1));
}

/** Of the folders and globs that cover some of many files, most of which share a folder. */
function widerLabels({ index }: Reader, files: readonly string[]): string[] {
  const folders = new Set(files.map((file) => file.slice(0, Math.max(0, file.lastIndexOf("/")))));
  for (const folder of folders) folders.add(folder.slice(0, Math.max(0, folder.lastIndexOf("/"))));
  const globs = labelValues(index, "glob").filter((glob) => files.some(globMatcher(glob)));
  return [...[...folders].map((folder) => label("path", folder)), ...globs.map((glob) => label("glob", glob))];
}

/** Each as the place of its label among `labels`, and its key. */
function keysInOrder(
  { index }: Reader,
  labels: readonly string[],
  filter: NoteFilter,
  most: number,
): [number, number][] {
  const { sql, values } = conditionOf(filter);
  const found = `SELECT at, key FROM (SELECT key AS at, value AS name FROM json_each(?) LIMIT -1)
    CROSS JOIN labels ON label = name CROSS JOIN notes ON key = note WHERE ${sql} ORDER BY at, labels.created DESC LIMIT ?`;
  return index.column("json_array(at, key)", found, asList(labels), ...values, most);
}

/** For a note on a node's file: whether it is about that node, and not another that the file defines. */
export function subjectFinder(reader: Reader, lineage: Lineage): (held: IndexedNote, node: LineageNode) => boolean {
  const inFile = new Map<string, readonly LineageNode[]>();
  const subjects = new Map<string, readonly LineageNode[]>();
  const subjectsIn = (held: IndexedNote, path: string): readonly LineageNode[] => {
    const nodes = inFile.get(path) ?? nodesBy(lineage, "path", [path]);
    inFile.set(path, nodes);
    const { kind, anchor } = held.note;
    const mayHaveLines = nodes.length > 1 && (anchor.lines.length > 0 || kind === "change" || held.movedTo);
    return subjectsOf(held.note, (mayHaveLines && withState(reader, [held])[0]?.condition.lines) || [], nodes);
  };
  return (held, { id, path, lines, table }) => {
    if (!path || !(lines || table)) return true;
    const found = subjects.get(`${held.key} ${path}`) ?? subjectsIn(held, path);
    subjects.set(`${held.key} ${path}`, found);
    return found.some((node) => node.id === id);
  };
}
