// Makes the tasks of a source that are not here yet. One that is here is never overwritten.

import { HOUR, localSeconds } from "../../platform/clock.ts";
import { clipAtWord, oneLine } from "../../platform/text.ts";
import { LIMITS } from "../../store/limits.ts";
import { addTask } from "../../tasks/edit/add.ts";
import { type Edit, madeFrom } from "../../tasks/edit/edit.ts";
import { cleanAssignee, cleanLine, parseSlug } from "../../tasks/edit/input.ts";
import { updateTask } from "../../tasks/edit/update.ts";
import { joinBlocks } from "../../tasks/markdown/join-blocks.ts";
import type { Cells } from "../../tasks/model/cells.ts";
import { formerIdIn } from "../../tasks/model/labels.ts";
import { freeSlug, renameReferences, slugOf } from "../../tasks/model/slugs.ts";
import { defaultStatus } from "../../tasks/model/statuses.ts";
import type { ImportedTask, Run } from "../imported.ts";
import { statusOfImported } from "./statuses.ts";

export interface Placed {
  readonly task: ImportedTask;
  readonly cells: Cells;
  /** A `twin` came another way: a teammate imported and published it, or `task export` wrote its file. */
  readonly origin: "new" | "earlier" | "twin";
}

/** Leaves out those that were deleted since they were imported, and those that are refused. */
export function createTasks(edit: Edit, tasks: readonly ImportedTask[], run: Run): Placed[] {
  const placed: Placed[] = [];
  const fresh = new Map<string, ImportedTask>();
  for (const task of tasks) {
    const earlier = madeFrom(edit, task.key);
    const cells = earlier === undefined ? twinOf(edit, task) : edit.table.find(earlier);
    if (cells) placed.push({ task, cells, origin: earlier === undefined ? "twin" : "earlier" });
    if (cells || earlier !== undefined) run.tally.count("tasks", false);
    else
      fresh.set(
        freeSlug(wantedSlug(task), (slug) => edit.names.has(slug) || fresh.has(slug)),
        task,
      );
  }
  const slugs = new Map([...fresh].map(([slug, task]) => [task, slug]));
  for (const { task, cells } of placed) slugs.set(task, edit.names.slugOf(cells));
  const kept = new Set([...slugs].flatMap(([task, slug]) => (slug === task.slug ? [slug] : [])));
  const renamed = new Map([...slugs].flatMap(([task, slug]) => (kept.has(task.slug) ? [] : [[task.slug, slug]])));
  for (const [slug, task] of fresh) {
    const body = withSlugs(task.body, renamed);
    const cells = run.problems.attempt(task.where, () => create(edit, { ...task, slug, body }, run));
    if (!cells) continue;
    if (task.slug && slug !== wantedSlug(task)) run.problems.warn(task.where, `Its slug is taken, so it is ${slug}.`);
    placed.push({ task, cells, origin: "new" });
    run.tally.count("tasks", true);
  }
  return placed;
}

/** With room for a suffix. */
function wantedSlug({ slug, title }: ImportedTask): string {
  const wanted = parseSlug(slug.trim() || title.trim() || "task");
  return wanted.length > LIMITS.slug - 10 ? slugOf(wanted) : wanted;
}

function withSlugs(body: string, renamed: ReadonlyMap<string, string>): string {
  return body.replace(/\[\[([^[\]\n]+)\]\]|`([^`\n]+)`/g, (reference, linked?: string, quoted?: string) => {
    const from = linked ?? quoted ?? "";
    return renameReferences(reference, from, renamed.get(from) ?? from);
  });
}

/** The same slug and title, made on the same day here or in a teammate's time zone. */
function twinOf({ names }: Edit, task: ImportedTask): Cells | undefined {
  const imported = task.id ? names.withFormerId(formerIdIn(task.source) ?? "") : [];
  if (task.id)
    return imported.find(
      (one) => one.value("title") === fittedTitle(task.title) || one.get("created")?.at === task.created,
    );
  const other = names.has(wantedSlug(task)) ? names.find(wantedSlug(task)) : undefined;
  const created = other?.get("created")?.at;
  if (created === undefined || other?.value("title") !== fittedTitle(task.title)) return undefined;
  const dayOf = (time: number): string => localSeconds(time).slice(0, 10);
  return dayOf(created) === dayOf(task.created) || Math.abs(created - task.created) <= 14 * HOUR ? other : undefined;
}

function fittedTitle(title: string): string {
  return clipAtWord(oneLine(title), LIMITS.taskTitle).toWellFormed();
}

/** All that can be refused is checked before the first write. */
function create(edit: Edit, task: ImportedTask, run: Run): Cells {
  const { key, slug, priority, position, tags, source, created, closed, updated, block } = task;
  const title = fittedTitle(task.title);
  const body = title === oneLine(task.title) ? task.body : joinBlocks(task.title, task.body);
  const reason = block && cleanLine(block.reason, "reason for the block");
  const status = statusOfImported(edit.statuses, task, run);
  const assignee = run.problems.tolerate(task.where, "It was imported with no assignee.", () =>
    cleanAssignee(task.assignee ?? "", edit.user),
  );
  const draft = { key, slug, title, body, priority, position, tags, source, assignee, at: created };
  const cells = addTask(edit, { ...draft, status: closed === undefined ? status : defaultStatus(edit.statuses) });
  if (closed !== undefined) updateTask(edit, cells.id, { status, at: closed });
  if (block) updateTask(edit, cells.id, { block: reason, at: block.at });
  // A task was last updated when any of its cells was.
  if (updated !== undefined && updated > (closed ?? created))
    edit.write(cells, { position: cells.value("position") }, { at: updated });
  return cells;
}
