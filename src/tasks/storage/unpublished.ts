// Which of this clone's changes have not been published, and which of those need a person's consent.

import type { CellTable } from "../model/cell-table.ts";
import type { Cells } from "../model/cells.ts";
import { type Change, cellName, type Field } from "../model/fields.ts";

/** Fields that hold nothing that anyone typed. A status is a name from the team's list, and pushed files are the team's. */
const WORDLESS: readonly Field[] = [
  "deleted",
  "status",
  "priority",
  "position",
  "parent",
  "commit",
  "commit_mark",
  "blocker",
  "claim",
  "release",
  "pushed",
];

/** Emptying a cell says nothing new, except that a tag's cell is named by its text. */
export function isWordless({ field, value }: Change): boolean {
  return WORDLESS.includes(field) || (value === null && field !== "tag");
}

/** Only current text ever leaves, so text that was edited away before publishing stays here. */
export function unpublishedChanges(task: Cells, { withKept = false } = {}): Change[] {
  const keptThrough = withKept ? 0 : (task.get("kept")?.tick ?? 0);
  const wasPublished = (change: Change): boolean =>
    task.history.some((other) => other.record && other.value !== null && cellName(other) === cellName(change));
  const current = [...task.current.values()].filter((change) => {
    if (change.record !== undefined || change.field === "kept") return false;
    if (change.tick < keptThrough && task.isShared && !isWordless(change)) return false;
    // Only work under way needs its files known.
    if (change.field === "pushed") return !task.get("release", change.item);
    if (change.value === null && (change.field === "tag" || change.field === "decision")) return wasPublished(change);
    return change.field !== "tag" || !hasMaskedCopy(task, change);
  });
  return [...unpublishedTrail(task), ...current].sort((a, b) => a.tick - b.tick);
}

/** Earlier statuses do leave: they are part of the task's activity, which every clone must show alike. */
function unpublishedTrail(task: Cells): Change[] {
  const moves = task.history.filter(({ field }) => field === "status");
  if (moves.every(({ record }) => record !== undefined)) return [];
  const published = moves.flatMap(({ record, event }) => (record === undefined ? [] : [event]));
  const accountedFor = new Set([task.get("created")?.event, task.get("status")?.event, ...published]);
  return moves.filter(({ event }) => !accountedFor.has(event));
}

/** A tag that was masked on its way out is in a cell of another name. */
function hasMaskedCopy(task: Cells, { event }: Change): boolean {
  return task.history.some((other) => other.own && other.record && other.field === "tag" && other.event === event);
}

/** The task that a change points to, which must be shared before the change can be. */
export function taskNamedBy({ field, item, value }: Pick<Change, "field" | "item" | "value">): string | undefined {
  if (field === "blocker") return item;
  return field === "parent" && typeof value === "string" ? value : undefined;
}

/** What a sync sends with nobody asked. */
export function changesForSync(table: CellTable, task: Cells): Change[] {
  if (!task.isShared) return [];
  return unpublishedChanges(task).filter((change) => {
    const other = taskNamedBy(change);
    return isWordless(change) && (other === undefined || table.get(other)?.isShared);
  });
}
