// Tasks as the files of a Markdown backlog.
import { localSeconds } from "../../platform/clock.ts";
import { oneLine } from "../../platform/text.ts";
import { inboxOf } from "../../tasks/inbox/inbox.ts";
import { joinBlocks } from "../../tasks/markdown/join-blocks.ts";
import type { Jot, TaskContent } from "../../tasks/model/results.ts";
import { type Statuses, statusFor } from "../../tasks/model/statuses.ts";
import type { Task } from "../../tasks/model/task.ts";
import type { TaskReader } from "../../tasks/storage/backlog.ts";
import { readContents } from "../../tasks/views/detail.ts";
import { DISCARDS_FILE, INBOX_FILE, INDEX_FILE, type StateFolder } from "./layout.ts";

const PRIORITIES = ["high", "high (2)", "medium", "low (4)", "low"];

const INDEX_HEAD = ["# Logbook Index", "", "| Status | Date | Title | Tags | File |", "|---|---|---|---|---|"];

export const DISCARDS_PATH = `abandoned/${DISCARDS_FILE}`;

export interface TaskFile {
  readonly id: string;
  /** In the folder. */
  readonly path: string;
  readonly text: string;
  /** Its line in the index. */
  readonly row: string;
}

export async function taskFiles(backlog: TaskReader, tasks: readonly Task[]): Promise<TaskFile[]> {
  const cell = (text: string): string => text.replace(/[\\|]/g, "\\$&");
  return (await readContents(backlog, tasks)).map((task) => {
    const [folder, day] = [folderOf(task, backlog.statuses), dayOf(task.created)];
    const path = `${folder}/${day}_${task.slug}.md`;
    const row = `| ${folder} | ${day} | ${cell(task.title)} | ${cell(tagsOf(task))} | ${path} |`;
    return { id: task.id, path, text: taskFile(task, folder), row };
  });
}

export function pathInRow(row: string): string {
  return row.slice(row.lastIndexOf(" | ") + " | ".length, -" |".length);
}

export function rowsOfIndex(text: string): string[] {
  return text.replaceAll("\r\n", "\n").split("\n").slice(INDEX_HEAD.length, -1);
}

/** The text of the index, the inbox and the discards, by path. */
export function listFiles(backlog: TaskReader, rows: readonly string[]): Map<string, string> {
  const files = new Map<string, string>();
  const discards = inboxOf(backlog, "discarded");
  if (discards.length > 0) files.set(DISCARDS_PATH, jotFile("Discards", discards));
  files.set(INBOX_FILE, jotFile("Logbook Inbox", inboxOf(backlog)));
  return files.set(INDEX_FILE, INDEX_HEAD.concat(rows, "").join("\n"));
}

/** In that layout a task that is blocked stays active, and has a line that says so. */
export function folderOf({ kind, status }: Task, statuses: Statuses): StateFolder {
  if (kind === "open") return "queued";
  if (kind === "active" || (status === statusFor(statuses, "block") && status !== "paused")) return "active";
  if (kind !== "closed") return "paused";
  return status === statusFor(statuses, "abandon") && status !== statusFor(statuses, "done") ? "abandoned" : "done";
}

function dayOf(time: string): string {
  return localSeconds(Date.parse(time)).slice(0, 10);
}

function minuteOf(time: string): string {
  return localSeconds(Date.parse(time)).slice(0, 16).replace("T", " ");
}

function tagsOf({ tags }: Task): string {
  return tags.map((tag) => `#${tag}`).join(" ");
}

function taskFile(task: TaskContent, folder: StateFolder): string {
  const isHeldUp = folder === "active" && task.kind === "blocked";
  const block = task.blocked ?? (isHeldUp ? { since: task.updated, reason: task.status } : undefined);
  const values = {
    Created: dayOf(task.created),
    Status: folder,
    Blocked: block && `${minuteOf(block.since)} — ${block.reason}`,
    Tags: tagsOf(task),
    Source: task.source,
    Priority: PRIORITIES[task.priority - 1],
    Parent: task.parent,
    "Blocked by": task.blockers.map(({ slug }) => slug).join(", "),
  };
  const header = Object.entries(values).flatMap(([key, value]) => (value ? [`${key}: ${value}`] : []));
  const links = task.links.map(({ url, label }) => `- ${url}${label ? ` — ${label}` : ""}`);
  const item = (time: string, text: string): string => `- ${dayOf(time)} — ${text.trim().replace(/\n(?=.)/g, "\n  ")}`;
  const section = (heading: string, items: readonly string[]): string[] =>
    items.length > 0 ? [heading, items.join("\n")] : [];
  const decisions = task.decisions.map(({ time, decision, rationale }) => item(time, `${decision}\n${rationale}`));
  const log = task.activity.flatMap(({ id, time, text }) => (id ? [item(time, text)] : [])).reverse();
  return joinBlocks(
    // A heading would drop a last `#` that stands alone.
    `# ${task.title}${/(?:^| )#+$/.test(task.title) ? " #" : ""}`,
    [...header, ...(links.length > 0 ? ["Links:", ...links] : [])].join("\n"),
    /^#{1,6} /.test(task.body) ? "" : "## Notes",
    task.body,
    ...section("## Decisions", decisions),
    ...section("## Log", log),
  );
}

function jotFile(title: string, jots: readonly Jot[]): string {
  return joinBlocks(`# ${title}`, jots.map(({ time, text }) => `- ${dayOf(time)} — ${oneLine(text)}`).join("\n"));
}
