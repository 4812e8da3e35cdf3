// The notes on the dbt models that are built from what a range of commits changes.
import { posix } from "node:path";
import { hasLanded } from "../../anchors/placement/placement.ts";
import type { FileChange } from "../../git/history/changes.ts";
import { hunksBetween } from "../../git/history/hunks.ts";
import { type Lineage, type LineageNode, nodesBy } from "../../index/lineage.ts";
import type { Reader } from "../../notes/read/reader.ts";
import { isSetAside, type NoteWithState } from "../../notes/read/state.ts";
import { followLineage } from "../dbt/follow.ts";
import { notesAlong } from "../dbt/notes-along.ts";
import { commitFiles } from "../dbt/read/files.ts";
import { downstreamOf, nodesNamed } from "../dbt/walk.ts";
import { sharedState } from "./state-at-commit.ts";

export interface DownstreamNote extends NoteWithState {
  readonly model: string;
  readonly distance: number;
}

/** Nearest first. `after` reads at the range's end, and the lineage is that commit's, whatever is checked out. */
export function downstreamNotes(after: Reader, commit: string, changes: readonly FileChange[]): DownstreamNote[] {
  const { store, index } = after;
  const relevant = changes.filter(({ path }) => /\.(?:sql|py|csv|ya?ml)$/i.test(path));
  const lineage = relevant.length > 0 && followLineage(store.repo, index, commitFiles(store.repo, commit));
  if (!lineage) return [];
  const changed = relevant.flatMap((change) => nodesChanged(after, lineage, change));
  const steps = downstreamOf(lineage, changed).filter(({ node }) => node.kind !== "macro");
  const found = notesAlong(after, lineage, steps, { inferred: false });
  const stepOf = new Map(found.map((along) => [along.held.key, along]));
  return sharedState(
    after,
    found.map(({ held }) => held),
  ).flatMap((held) => {
    const { node, distance = 0 } = stepOf.get(held.key) ?? {};
    const isHere = hasLanded(held.placement) || ["unknown", "unanchored"].includes(held.placement.state);
    return node && isHere && !isSetAside(held) ? [{ ...held, model: node.name, distance }] : [];
  });
}

function nodesChanged({ store }: Reader, lineage: Lineage, { path, from, before, after }: FileChange): LineageNode[] {
  // What still selects from a model that is gone has a parent of that name, with no file.
  const gone = !after || from ? nodesNamed(lineage, [posix.parse(from ?? path).name]).filter((node) => !node.path) : [];
  const nodes = nodesBy(lineage, "path", [path]);
  if (!before || !after || !nodes.some(({ lines }) => lines)) return [...gone, ...nodes];
  // From the new file to the old, so that the hunks count the new file's lines.
  const hunks = hunksBetween(store.repo, after, before);
  return nodes.filter(({ lines: [first, last] = [0, 0] }) =>
    hunks.some(({ start, end }) => start <= last && end >= first),
  );
}
