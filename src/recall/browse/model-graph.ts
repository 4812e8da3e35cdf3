// Every dbt model and source, with what it selects from and the notes on it.
import { knownFiles } from "../../git/history/changes.ts";
import { allNodes, type Lineage, type LineageNode } from "../../index/lineage.ts";
import { notesByKey } from "../../index/queries/notes.ts";
import type { Reader } from "../../notes/read/reader.ts";
import { subjectFinder } from "../dbt/notes-along.ts";
import { fullName } from "../dbt/walk.ts";
import { notesByName, type Tally, tallyOf } from "./coverage.ts";
import type { Survey } from "./survey.ts";

export interface GraphModel extends Tally {
  /** What `explain` takes for it. */
  readonly id: string;
  readonly name: string;
  readonly path: string | null;
  readonly layer: string;
  /** The ids of what it selects from. */
  readonly parents: readonly string[];
}

export function modelGraph(reader: Reader, survey: Survey, lineage: Lineage): GraphModel[] {
  const all = allNodes(lineage);
  const used = new Set(all.flatMap(({ parents }) => parents));
  const nodes = all.filter(({ id, kind }) => kind !== "macro" && (kind !== "source" || used.has(id)));
  const paths = new Set(nodes.map(({ path }) => path));
  const onFile = notesByName(survey, knownFiles(reader.store.repo), (path) => (paths.has(path) ? path : undefined));
  const isAbout = subjectFinder(reader, lineage);
  const read = new Map<string, ReturnType<typeof notesByKey>>();
  // As `explain` has it: a note on a file of several tables is about some of them, and one on its folder about all.
  const keysOn = (node: LineageNode, path: string): number[] => {
    const keys = onFile.get(path) ?? [];
    if (!node.lines && !node.table) return keys;
    const notes = read.get(path) ?? notesByKey(reader.index, keys);
    read.set(path, notes);
    return notes.flatMap((held) =>
      !survey.get(held.key)?.paths.includes(path) || isAbout(held, node) ? held.key : [],
    );
  };
  return nodes.map((node) => {
    const { id, path, table, parents } = node;
    const layer = table ? "sources" : (node.layer ?? (path ? "models" : "not found"));
    return { id, name: fullName(node), path, layer, parents, ...tallyOf(survey, keysOn(node, path ?? "")) };
  });
}
