// Every dbt model and source, with what it selects from and the notes on it.
import { knownFiles } from "../../git/history/changes.ts";
import { allNodes } from "../../index/lineage.ts";
import type { Reader } from "../../notes/read/reader.ts";
import { followLineage } from "../dbt/follow.ts";
import { fullName } from "../dbt/walk.ts";
import { type Tally, tallyNotes } from "./coverage.ts";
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

export function modelGraph({ store: { repo }, index }: Reader, survey: Survey): GraphModel[] {
  const lineage = followLineage(repo, index);
  if (!lineage) return [];
  const nodes = allNodes(lineage);
  const used = new Set(nodes.flatMap(({ parents }) => parents));
  const tallies = tallyNotes(survey, knownFiles(repo), (path) => path);
  return nodes
    .filter(({ id, kind }) => kind !== "macro" && (kind !== "source" || used.has(id)))
    .map((node) => {
      const { id, path, table, parents } = node;
      const layer = table ? "sources" : (node.layer ?? (path ? "models" : "not found"));
      return { id, name: fullName(node), path, layer, parents, ...(tallies.get(path ?? "") ?? { notes: 0, stale: 0 }) };
    });
}
