// beads' `issues.jsonl`.
import { plural, snakeCase } from "../../platform/text.ts";
import { joinBlocks } from "../../tasks/markdown/join-blocks.ts";
import type { ImportedBacklog, ImportedTask } from "../imported.ts";
import { readJsonLines } from "../json-lines.ts";
import { type Problems, unreadable } from "../problems.ts";
import { backlogOf, listOf, type Row, rowOf, text, timeOf, trackedTask } from "./rows.ts";

const STATUSES = new Map(
  Object.entries({
    "": "pending",
    open: "pending",
    hooked: "in_progress",
    deferred: "paused",
    pinned: "paused",
    closed: "done",
  }),
);
const SECTIONS = { design: "Design", acceptance_criteria: "Acceptance criteria", notes: "Notes" };
const BLOCKING = ["blocks", "conditional-blocks", "waits-for", ""];

export function readBeads(path: string, bytes: Uint8Array, problems: Problems): ImportedBacklog {
  const read = readJsonLines(path, bytes, problems, (line) => taskOf(rowOf(line), path, problems));
  const rows = read.filter((task) => task !== undefined).sort((a, b) => (a.updated ?? 0) - (b.updated ?? 0));
  // A merge can leave two lines for one issue.
  const tasks = [...new Map(rows.map((task) => [task.key, task])).values()].sort((a, b) => a.created - b.created);
  const passed = read.length - rows.length;
  return {
    ...backlogOf(tasks),
    remarks: passed > 0 ? [`passed over: ${plural(passed, "line")} of deleted issues and other records`] : [],
  };
}

function taskOf(row: Row, path: string, problems: Problems): ImportedTask | undefined {
  const [id, named] = [text(row.id), snakeCase(text(row.status))];
  if (named === "tombstone" || (row._type ?? "issue") !== "issue") return undefined;
  if (typeof row.number === "number" && !row.status)
    throw unreadable("It is one of GitHub's issues.", "Give those as one JSON list: leave out gh's --jq.");
  if (id === "") throw unreadable("It has no id.");
  const where = `${path}: ${id}`;
  const time = (value: unknown): number | undefined => timeOf(value, where, problems);
  const [born, updated] = [time(row.created_at), time(row.updated_at)];
  const created = born ?? Date.now();
  const closed = named === "closed" ? (time(row.closed_at) ?? updated ?? created) : undefined;
  const ties = listOf(row.dependencies)
    .map(rowOf)
    .map((tie) => ({ type: text(tie.type), id: text(tie.depends_on_id) }));
  const related = ties.filter(({ type }) => type !== "parent-child" && !BLOCKING.includes(type));
  const sections = Object.entries(SECTIONS).flatMap(([key, name]) =>
    text(row[key]) ? [`## ${name}`, text(row[key])] : [],
  );
  const level = text(row.priority).match(/^p?([0-4])$/i)?.[1];
  if (!level && text(row.priority)) problems.warn(where, "Its priority is not 0 to 4, so it has the default.");
  const comments = listOf(row.comments)
    .map(rowOf)
    .map((one) => ({ at: time(one.created_at) ?? created, author: text(one.author), text: text(one.text) }));
  return trackedTask({
    ...{ key: `beads:${id}:${born}`, id, where, created, updated, closed, source: `beads ${id}` },
    title: text(row.title),
    body: joinBlocks(text(row.description), ...sections, related.map((tie) => `- ${tie.type}: ${tie.id}`).join("\n")),
    status: STATUSES.get(named) ?? named,
    priority: level ? Number(level) + 1 : undefined,
    tags: [...listOf(row.labels).map(text), text(row.issue_type).replace(/^task$/, "")],
    assignee: text(row.assignee),
    parent: ties.find(({ type }) => type === "parent-child")?.id,
    blockedBy: ties.flatMap((tie) => (BLOCKING.includes(tie.type) ? tie.id : [])),
    links: text(row.external_ref) ? [{ at: created, url: text(row.external_ref), kind: "url", label: "" }] : [],
    comments: [...comments, { at: closed ?? created, author: "", text: text(row.close_reason) }],
  });
}
