// Saves another tool's backlog in one change. Each part has a key, so what was removed here since does not come back.

import { groupBy } from "../../platform/lists.ts";
import type { Store } from "../../store/store.ts";
import { addActivity } from "../../tasks/edit/activity.ts";
import { importDecision } from "../../tasks/edit/decide.ts";
import { cell, type Edit, madeFrom, once, remember } from "../../tasks/edit/edit.ts";
import { addJot, addSummary } from "../../tasks/edit/jot-and-summary.ts";
import { linkTask } from "../../tasks/edit/links.ts";
import { addBlockers } from "../../tasks/edit/relations.ts";
import { updateTask } from "../../tasks/edit/update.ts";
import { isClosed, statusOf } from "../../tasks/model/derive.ts";
import { LINK_KINDS } from "../../tasks/model/results.ts";
import type { Statuses } from "../../tasks/model/statuses.ts";
import type { Task } from "../../tasks/model/task.ts";
import type { Entry, ImportedBacklog, ImportedLine, Item, Run } from "../imported.ts";
import { Problems } from "../problems.ts";
import { createTasks, type Placed } from "./create-tasks.ts";
import { inOneChange } from "./one-change.ts";
import { statusOfImported } from "./statuses.ts";

type NewTasks = Pick<Task, "slug" | "title" | "status">[];

export async function saveBacklog(
  store: Store,
  statuses: Statuses,
  backlog: ImportedBacklog,
  run: Run,
): Promise<NewTasks> {
  let added: NewTasks = [];
  await inOneChange(store, { statuses, quotes: backlog.isFromStrangers }, run, (edit, counted) => {
    added = write(edit, backlog, counted);
  });
  return added;
}

/** Adds one part, unless it was added before. `make` gives its id. */
type Add = (item: Item, where: string, part: Pick<Entry, "key" | "alias">, make: () => string) => void;

function write(edit: Edit, { tasks, inbox, activity, summaries }: ImportedBacklog, run: Run): NewTasks {
  const add: Add = (item, where, { key, alias }, make) => {
    const isNew = madeFrom(edit, key) === undefined;
    const id = run.problems.attempt(where, () => once(edit, key, make));
    if (id === undefined) return;
    if (alias) once(edit, alias, () => id);
    run.tally.count(item, isNew);
  };
  const placed = createTasks(edit, tasks, run);
  const bySlug = groupBy(placed, ({ task }) => task.id ?? task.slug);
  for (const one of placed.filter(({ task }) => task.id)) followStatus(edit, one, run);
  for (const one of placed.filter(({ origin }) => origin !== "twin")) {
    // A tracker's row may name one that is archived, or was not listed.
    const nameOf = (slug: string): string | undefined =>
      bySlug.get(slug)?.[0]?.cells.id ?? (one.task.id ? edit.names.withFormerId(slug)[0]?.id : slug);
    const isThere = (slug: string): boolean => {
      if (!nameOf(slug) && one.origin === "new")
        run.problems.warn(one.task.where, `It names ${slug}, which is not here, so it has no tie to that.`);
      return nameOf(slug) !== undefined;
    };
    const { parent, blockedBy } = one.task;
    const task = {
      ...one.task,
      parent: parent && isThere(parent) ? parent : undefined,
      blockedBy: blockedBy.filter(isThere),
    };
    addRelations(edit, { ...one, task }, (slug) => nameOf(slug) ?? slug, add);
    addRecords(edit, one, run, add);
  }
  for (const line of inbox) addLine(edit, line, run, add);
  for (const { text, at, kind, ...part } of activity)
    add("entries", run.path, part, () => addActivity(edit, undefined, { text, at, kind }));
  for (const { text, at, ...part } of summaries) add("summaries", run.path, part, () => addSummary(edit, { text, at }));
  return placed
    .filter(({ origin }) => origin === "new")
    .map(({ cells }) => ({
      slug: edit.names.slugOf(cells),
      title: cells.value("title") ?? "",
      status: statusOf(edit, cells),
    }));
}

/** A line that was ticked off since it was imported is done, unless it has been triaged here. */
function addLine(
  edit: Edit,
  { text, at, isDiscarded, isDone, formerKey, key }: ImportedLine,
  run: Run,
  add: Add,
): void {
  const { project } = edit.table;
  const known = formerKey && madeFrom(edit, formerKey) ? formerKey : key;
  const outcome = isDiscarded ? "discarded" : isDone ? "done" : undefined;
  add("inbox_lines", run.path, { key: known }, () => addJot(edit, { text, at, outcome }));
  const id = madeFrom(edit, known) ?? "";
  const jot = project.get("jot", id)?.value;
  if (outcome !== "done" || !jot || jot.outcome) return;
  edit.write(project, cell("jot", id, { text: jot.text, outcome }));
  run.tally.count("task_changes", true);
}

/** A status that has changed at the source is taken, unless ours has moved too and nothing was closed or reopened there. */
function followStatus(edit: Edit, { task, cells, origin }: Placed, run: Run): void {
  const [key, isShut] = [`${task.key}:status`, task.closed !== undefined];
  const [was, wasShut, seenAt = 0] = madeFrom(edit, key)?.split(" ") ?? [];
  if (was && (task.unsaid === "state" || (task.unsaid && wasShut === String(isShut)))) return;
  const status = statusOfImported(edit.statuses, task, { ...run, problems: new Problems() });
  if (status === was || (task.updated ?? Number.POSITIVE_INFINITY) < Number(seenAt)) return;
  remember(edit, key, `${status} ${isShut} ${task.updated ?? 0}`);
  const hasTurned = was ? wasShut !== String(isShut) : (task.closed ?? 0) > (cells.get("status")?.at ?? 0);
  if (origin === "new" || !(statusOf(edit, cells) === was || (hasTurned && isClosed(edit, cells) !== isShut))) return;
  updateTask(edit, cells.id, { status, at: task.closed ?? task.updated ?? Date.now() });
  run.tally.count("task_changes", true);
}

function addRelations(edit: Edit, { task, cells: { id } }: Placed, nameOf: (slug: string) => string, add: Add): void {
  const { key, where, parent, created: at } = task;
  if (parent !== undefined)
    add("parents", where, { key: `${key}:parent` }, () => updateTask(edit, id, { parent: nameOf(parent), at }).id);
  for (const slug of task.blockedBy)
    add(
      "dependencies",
      where,
      { key: `${key}:blocker:${slug}` },
      () => addBlockers(edit, id, [nameOf(slug)], { at }).id,
    );
}

function addRecords(edit: Edit, { task, cells: { id } }: Placed, { isPreview }: Run, add: Add): void {
  const { where } = task;
  for (const link of task.links) {
    const kind = LINK_KINDS.find((known) => known === link.kind);
    add("links", where, { key: `${task.key}:link:${link.url}` }, () => linkTask(edit, id, { ...link, kind }).id);
  }
  for (const { text: decision, rationale, at, ...part } of task.decisions) {
    // A decision's note is saved at once, outside the change.
    const make = (): string => (isPreview ? id : importDecision(edit, id, { decision, rationale, at, key: part.key }));
    add("decisions", where, part, make);
  }
  for (const { text, at, kind, ...part } of task.activity)
    add("entries", where, part, () => addActivity(edit, id, { text, at, kind }));
}
