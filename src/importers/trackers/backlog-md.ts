// The folder of Backlog.md. Its decisions are decision records, which are read where they lie.
import fs from "node:fs";
import { basename, dirname, join } from "node:path";
import { listFolder } from "../../platform/files.ts";
import { unique } from "../../platform/lists.ts";
import { decodeText, plural, snakeCase } from "../../platform/text.ts";
import { DEFAULT_STATUSES, kindOf, STATUS_NAME, type Status } from "../../tasks/model/statuses.ts";
import { readMarkdown, readYaml } from "../front-matter.ts";
import type { ImportedBacklog, ImportedTask } from "../imported.ts";
import { LARGEST, type Problems, readSource, unreadable } from "../problems.ts";
import { backlogOf, listOf, text, timeOf, trackedTask } from "./rows.ts";

const PRIORITIES = new Map(Object.entries({ critical: 1, high: 1, medium: 3, low: 5 }));

function filesIn(folder: string): string[] {
  const names = fs.lstatSync(folder, { throwIfNoEntry: false })?.isDirectory() ? listFolder(folder) : [];
  return names.filter((name) => /^[a-z]+-\d.*\.md$/i.test(name)).map((name) => join(folder, name));
}

export function backlogMdFiles(folder: string): string[] {
  return ["drafts", "tasks", "completed"].flatMap((name) => filesIn(join(folder, name)));
}

function statusName(typed: unknown): string {
  return snakeCase(text(typed).replace(/['’]/g, "")).replace(/^(?:to_?do)?$/, "pending");
}

export function readBacklogMd(folder: string, files: readonly string[], problems: Problems): ImportedBacklog {
  const name = join(folder, "config.yml");
  const config = fs.existsSync(name)
    ? problems.attempt(name, () => readYaml(decodeText(readSource(name, LARGEST.list), "It")))
    : undefined;
  const own = ownStatuses(unique(listOf(config?.statuses).map(statusName)));
  const statuses = [...DEFAULT_STATUSES, ...own];
  const read = files.flatMap((path) => problems.attempt(path, () => taskOf(path, statuses, problems)) ?? []);
  const tasks = [...new Map(read.map((one) => [one.task.key, one])).values()].sort(
    (a, b) => a.ordinal - b.ordinal || a.task.created - b.task.created,
  );
  const [decisions, archived] = [
    filesIn(join(folder, "decisions")).length,
    filesIn(join(folder, "archive", "tasks")).length,
  ];
  const remarks = [
    ...(decisions > 0
      ? [
          `not copied: ${plural(decisions, "decision record")}, which Logbook reads in the repository's backlog/decisions`,
        ]
      : []),
    ...(archived > 0 ? [`passed over: ${plural(archived, "archived task")}`] : []),
  ];
  const statusFile = own.length > 0 ? { name, text: `${JSON.stringify({ statuses }, null, 2)}\n` } : undefined;
  return { ...backlogOf(tasks.map(({ task }) => task)), statusFile, remarks };
}

/** Its statuses are a board's columns, which have no kinds: their words and their order must tell. */
function ownStatuses(names: readonly string[]): Status[] {
  const started = Math.max(1, names.indexOf("in_progress"));
  return names.flatMap((name, at): Status[] => {
    if (kindOf(DEFAULT_STATUSES, name) || !STATUS_NAME.test(name)) return [];
    if (/block|hold|wait|defer|icebox/.test(name)) return [{ name, kind: "blocked" }];
    if (/cancel|wont|reject|complete|closed/.test(name) || at === names.length - 1) return [{ name, kind: "closed" }];
    return [{ name, kind: at < started ? "open" : "active" }];
  });
}

/** A project may have changed its prefix, or padded its numbers, since a task was named. */
function numberOf(id: unknown): string {
  return text(id)
    .toLowerCase()
    .replace(/^(?!draft)[a-z]+-/, "")
    .replace(/\b0+(?=\d)/g, "");
}

function taskOf(
  path: string,
  statuses: readonly Status[],
  problems: Problems,
): { task: ImportedTask; ordinal: number } {
  const { fields, body } = readMarkdown(path);
  if (!text(fields.id)) throw unreadable("It has no id in its front matter.");
  const [id, folder, named] = [numberOf(fields.id), basename(dirname(path)), statusName(fields.status)];
  const isFinished = kindOf(statuses, named) === "closed";
  const status = folder === "drafts" ? "paused" : folder === "completed" && !isFinished ? "done" : named;
  const [born, updated] = [timeOf(fields.created_date, path, problems), timeOf(fields.updated_date, path, problems)];
  const created = born ?? Math.floor(fs.statSync(path).mtimeMs);
  const priority = PRIORITIES.get(text(fields.priority).normalize("NFKC").toLowerCase().replace(/\.$/, ""));
  if (!priority && text(fields.priority))
    problems.warn(path, "Its priority is not high, medium or low, so it has the default.");
  const task = trackedTask({
    // Ids are used again once a task is archived or a draft promoted.
    key: `backlog-md:${id}:${text(fields.created_date)}`,
    ...{ id, where: path, created, updated, status, source: `Backlog.md ${text(fields.id)}`, comments: [] },
    closed: kindOf(statuses, status) === "closed" ? (updated ?? created) : undefined,
    title: text(fields.title),
    body: body.replace(/^<!-- [A-Z_:]+:(?:BEGIN|END) -->[ \t]*\n?/gm, ""),
    priority,
    tags: [...listOf(fields.labels).map(text), text(fields.milestone), folder === "drafts" ? "draft" : ""],
    assignee: listOf(fields.assignee).map(text).join(", "),
    parent: numberOf(fields.parent_task_id) || id.match(/^(.+)\.\d+$/)?.[1],
    blockedBy: listOf(fields.dependencies).map(numberOf).filter(Boolean),
    links: [...listOf(fields.references), ...listOf(fields.documentation)]
      .map(text)
      .filter(Boolean)
      .map((url) => ({ at: created, url, label: "" })),
  });
  return { task, ordinal: Number(fields.ordinal) || Number.MAX_SAFE_INTEGER };
}
