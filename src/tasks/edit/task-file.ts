// A task as a file to edit: YAML front matter, then the Markdown body.
import { parseDocument, stringify } from "yaml";
import { LogbookError } from "../../platform/errors.ts";
import { isObject } from "../../platform/json.ts";
import { snakeCase } from "../../platform/text.ts";
import { LIMITS } from "../../store/limits.ts";
import type { Cells } from "../model/cells.ts";
import { blockersOf, DEFAULT_PRIORITY, parentsOf, statusOf, type World } from "../model/derive.ts";
import type { Edit } from "./edit.ts";
import { cleanMarkdown, parseTags } from "./input.ts";
import { addBlockers, removeBlockers } from "./relations.ts";
import { updateTask } from "./update.ts";

const KEYS = [
  "title",
  "slug",
  "status",
  "priority",
  "position",
  "tags",
  "assignee",
  "parent",
  "blocked_by",
  "blocked",
  "source",
] as const;

/** Every value as text, as stored. A key that is absent is left as it is. */
export type TaskFile = { readonly [Key in (typeof KEYS)[number] | "body"]?: string };

export function taskFileOf(world: World, task: Cells): TaskFile {
  const slugs = (tasks: readonly Cells[]): string => tasks.map((one) => world.names.slugOf(one)).join(" ");
  return {
    title: task.value("title"),
    slug: slugs([task]),
    status: statusOf(world, task),
    priority: String(task.value("priority") ?? DEFAULT_PRIORITY),
    position: String(task.value("position") ?? 0),
    tags: task
      .items("tag")
      .map(({ item }) => item)
      .join(" "),
    assignee: task.value("assignee") ?? "",
    parent: slugs(parentsOf(world, task)),
    blocked_by: slugs(blockersOf(world, task)),
    blocked: task.value("block") ?? "",
    source: task.value("source") ?? "",
    body: task.value("body") ?? "",
  };
}

export function formatTaskFile({ body = "", ...fields }: TaskFile): string {
  const matter = stringify(fields, { schema: "failsafe", lineWidth: 0 }).replace(/: ""$/gm, ":");
  return `---\n${matter}---\n\n${body}\n`;
}

export function parseTaskFile(text: string, name: string): TaskFile {
  const bad = (message: string): LogbookError =>
    new LogbookError("bad-task-file", message, {
      hint: `Between two lines of ---, give any of: ${KEYS.join(", ")}. The body follows.`,
    });
  const [, lead = "", matter, body = ""] =
    text.replace(/\r\n?/g, "\n").match(/^(\s*---[ \t]*\n)((?:.*\n)*?)---[ \t]*(?:\n([\s\S]*))?$/) ?? [];
  if (matter === undefined) throw bad(`${name} does not start with front matter.`);
  if (Buffer.byteLength(matter) > LIMITS.yamlBytes) throw bad(`The front matter of ${name} is over 128 KiB.`);
  const quoted = matter.replace(/^([A-Za-z][\w -]*):(.*)$/gm, (_line, key: string, rest: string) => {
    const value = rest.trim();
    return `${key}: ${isMeantAsYaml(snakeCase(key), value) ? value : JSON.stringify(value)}`;
  });
  const document = parseDocument(lead.replace(/[^\n]/g, "") + quoted, { schema: "failsafe" });
  const [error] = document.errors;
  if (error) throw bad(`${name}:${error.linePos?.[0].line}: ${error.message.split(" at line")[0]}.`);
  const values: unknown = document.toJS() ?? {};
  if (!isObject(values)) throw bad(`The front matter of ${name} is not lines of "key: value".`);
  const entries = Object.entries(values).map(([typed, value]) => {
    const key = KEYS.find((known) => known === snakeCase(typed));
    if (!key) throw bad(`${name} has the unknown key "${typed}".`);
    if ([value].flat().some(isObject)) throw bad(`"${typed}" in ${name} must be text.`);
    return [key, [value ?? ""].flat().join(" ")];
  });
  const repeated = entries.find(([key], at) => entries.findIndex(([other]) => other === key) < at);
  if (repeated) throw bad(`${name} gives "${repeated[0]}" twice.`);
  return { ...Object.fromEntries(entries), body: cleanMarkdown(body, "body") };
}

/** In YAML ` #bug` would start a comment, a colon in a title a mapping, and `[WIP]` a list. People mean none of that. */
function isMeantAsYaml(key: string, value: string): boolean {
  const isList = (key === "tags" || key === "blocked_by") && /^\[[^#]*\]$/.test(value);
  return isList || /^(?:"(?:[^"\\]|\\.)*"|'(?:[^']|'')*'|[|>][-+]?|)$/.test(value);
}

/** Applies only what differs from `before`, so that a change made while the editor was open stays. */
export function applyTaskFile(edit: Edit, name: string, before: TaskFile, after: TaskFile): Cells {
  const now = taskFileOf(edit, edit.names.require(name));
  const changed = (key: keyof TaskFile): string | undefined => (after[key] === before[key] ? undefined : after[key]);
  const rewritten = (key: "title" | "body"): (() => string) | undefined => {
    const text = changed(key);
    if (text === undefined || now[key] === before[key]) return text === undefined ? undefined : () => text;
    throw new LogbookError("changed-meanwhile", `The ${key} was changed by someone else while you edited it.`, {
      hint: `\`logbook task show ${now.slug}\` has their text.`,
      remedy: { operation: "tasks.show", arguments: { name: now.slug } },
    });
  };
  const listed = (text = ""): string[] => text.match(/[^\s,[\]]+/g) ?? [];
  const [tags, oldTags] = [parseTags(listed(after.tags ?? before.tags)), parseTags(listed(before.tags))];
  const [blockers, oldBlockers] = [listed(after.blocked_by ?? before.blocked_by), listed(before.blocked_by)];
  const less = (these: string[], those: string[]): string[] => these.filter((one) => !those.includes(one));
  removeBlockers(edit, name, less(oldBlockers, blockers));
  addBlockers(edit, name, less(blockers, oldBlockers));
  return updateTask(edit, name, {
    ...{ title: rewritten("title"), body: rewritten("body"), slug: changed("slug"), status: changed("status") },
    ...{ priority: changed("priority"), position: changed("position"), parent: changed("parent") },
    ...{ block: changed("blocked"), source: changed("source"), assignee: changed("assignee") },
    ...{ addTags: less(tags, oldTags), removeTags: less(oldTags, tags) },
  });
}
