// Changes to a task's fields. A value that is already so writes nothing, and so cannot undo a teammate's edit.

import { LogbookError } from "../../platform/errors.ts";
import type { Cells } from "../model/cells.ts";
import { DEFAULT_PRIORITY, statusOf } from "../model/derive.ts";
import { isForeign } from "../model/display.ts";
import type { TaskEdits } from "../model/inputs.ts";
import { renameReferences } from "../model/slugs.ts";
import { statusAt } from "../model/statuses.ts";
import { type CellValues, cell, type Edit, type When } from "./edit.ts";
import {
  cleanAssignee,
  cleanLine,
  cleanMarkdown,
  cleanTitle,
  parsePosition,
  parsePriority,
  parseSlug,
  parseTags,
} from "./input.ts";
import { parentFor } from "./relations.ts";
import { setStatus } from "./set-status.ts";

/** A function gets the stored text, never the sanitised one. */
type Rewrite = string | ((stored: string) => string);

export interface TaskChanges extends When, Omit<TaskEdits, "title" | "body"> {
  readonly title?: Rewrite;
  readonly body?: Rewrite;
}

export function updateTask(edit: Edit, name: string, changes: TaskChanges): Cells {
  const task = edit.names.require(name);
  const { at, status, priority, position, parent, source, block } = changes;
  if (status !== undefined && status !== statusOf(edit, task))
    setStatus(edit, task, statusAt(edit.statuses, status, at), { at });
  rewriteText(edit, task, "title", changes.title, at);
  rewriteText(edit, task, "body", changes.body, at);
  const set: CellValues = {};
  if (priority !== undefined && parsePriority(priority) !== (task.value("priority") ?? DEFAULT_PRIORITY))
    set.priority = parsePriority(priority);
  if (position !== undefined && parsePosition(position) !== task.value("position"))
    set.position = parsePosition(position);
  for (const [field, text] of [["source", source] as const, ["block", block] as const]) {
    const line = text === undefined ? undefined : cleanLine(text, field === "block" ? "reason" : field);
    if (line !== undefined && line !== (task.value(field) ?? "")) set[field] = line || null;
  }
  const assignee = changes.assignee === undefined ? undefined : cleanAssignee(changes.assignee, edit.user);
  if (assignee !== undefined && assignee !== (task.value("assignee") ?? "")) set.assignee = assignee || null;
  const parentId = parent === undefined ? task.value("parent") : parentFor(edit, task, parent);
  if (parentId !== task.value("parent")) set.parent = parentId ?? null;
  for (const tag of parseTags(changes.addTags ?? [])) if (!task.get("tag", tag)) set[`tag/${tag}`] = true;
  const unwanted = parseTags(changes.removeTags ?? []).map((tag) => tag.toLowerCase());
  for (const { item } of task.items("tag")) if (unwanted.includes(item.toLowerCase())) set[`tag/${item}`] = null;
  edit.write(task, set, { at });
  if (changes.slug !== undefined) rename(edit, task, changes.slug);
  return task;
}

function rewriteText(edit: Edit, task: Cells, field: "title" | "body", rewrite?: Rewrite, at?: number): void {
  if (rewrite === undefined) return;
  const stored = task.get(field);
  const typed = typeof rewrite === "function" ? rewrite(stored?.value ?? "") : rewrite;
  const text = field === "title" ? cleanTitle(typed) : cleanMarkdown(typed, field);
  const borrowed = (typeof rewrite !== "string" && stored && isForeign(stored)) || undefined;
  if (text !== (stored?.value ?? "")) edit.write(task, cell(field, "", text || null), { at, borrowed });
}

export function refuseTakenSlug({ names }: Edit, slug: string): void {
  if (names.has(slug))
    throw new LogbookError("slug-taken", `A task is named ${slug} already.`, { hint: "Choose another slug." });
}

function rename(edit: Edit, task: Cells, typed: string): void {
  const [from, to] = [edit.names.slugOf(task), parseSlug(typed)];
  if (from === to) return;
  refuseTakenSlug(edit, to);
  edit.write(task, { slug: to }, { slug_from: typed });
  edit.names.rename(task, to);
  for (const id of edit.texts([new RegExp(`\\[\\[${from}\\]\\]|\`${from}\``)]).keys())
    rewriteText(edit, edit.table.cellsOf(id), "body", (body) => renameReferences(body, from, to));
}

/** Says that it still stands, to the whole team if it is shared, and changes nothing else. */
export function touchTask(edit: Edit, task: Cells): void {
  edit.write(task, { position: task.value("position") ?? 0 });
}

/** A private task leaves no trace. A shared one is hidden from everyone at the next sync, but its text stays in the refs. */
export function deleteTask(edit: Edit, name: string): Cells {
  const task = edit.names.require(name);
  edit.names.rename(task, undefined);
  if (task.isShared) edit.write(task, { deleted: true });
  else edit.erase(task);
  return task;
}
