// What the readers of beads, Backlog.md and GitHub Issues share. Any value may be missing, or of another type.
import { isObject } from "../../platform/json.ts";
import { clipAtWord, snakeCase } from "../../platform/text.ts";
import { LIMITS } from "../../store/limits.ts";
import { readDate } from "../dates.ts";
import type { ImportedBacklog, ImportedTask } from "../imported.ts";
import { type Problems, unreadable } from "../problems.ts";

export type Row = Readonly<Record<string, unknown>>;

/** With its keys in snake case. */
export function rowOf(value: unknown): Row {
  return Object.fromEntries(Object.entries(isObject(value) ? value : {}).map(([key, one]) => [snakeCase(key), one]));
}

export function text(value: unknown): string {
  return typeof value === "string" || typeof value === "number" ? String(value).trim() : "";
}

export function listOf(value: unknown): unknown[] {
  return [(isObject(value) ? value.nodes : value) ?? []].flat();
}

/** A time with no zone is in UTC. Go writes the year 1 for no time. */
export function timeOf(value: unknown, where: string, problems: Problems): number | undefined {
  const typed = text(value).replace(/^(\S+[ T]\d\d?:[\d:.]+)$/, "$1Z");
  if (typed === "" || typed.startsWith("0001-")) return undefined;
  return problems.tolerate(where, "It was imported without that time.", () => readDate(typed));
}

/** So many characters fit into a body or an entry, whatever their script. */
const PIECE = LIMITS.taskBodyBytes / 4;

type Tracked = Omit<ImportedTask, "slug" | "decisions" | "activity"> & {
  readonly comments: readonly { readonly at: number; readonly author: string; readonly text: string }[];
};

/** What a body has no room for goes into the task's activity. */
export function trackedTask({ comments, ...task }: Tracked): ImportedTask {
  if (task.title === "") throw unreadable("It has no title.");
  const split = (whole: string): string[] =>
    Buffer.byteLength(whole) < LIMITS.taskBodyBytes - 4096
      ? [whole]
      : (whole.match(new RegExp(`[^]{1,${PIECE}}(?:\\s|$)|[^]{1,${PIECE}}`, "gu")) ?? []);
  const [body = "", ...rest] = split(task.body);
  const entries = [...rest.map((more) => ({ at: task.created, author: "", text: more })), ...comments];
  const activity = entries.flatMap(({ at, author, text: said }) =>
    split(said)
      .filter((piece) => piece.trim())
      .map((piece) => ({
        key: `${task.key}:comment:${piece}`,
        at,
        kind: "comment",
        text: author ? `${author}: ${piece}` : piece,
      })),
  );
  const tags = task.tags
    .map((tag) =>
      clipAtWord(tag, LIMITS.tag)
        .replace(/(?<=[:/]) +/g, "")
        .replace(/[\s,]+/g, "-"),
    )
    .filter((tag) => !/^…?$/.test(tag));
  return { ...task, slug: "", body, tags, decisions: [], activity };
}

export function backlogOf(tasks: readonly ImportedTask[]): ImportedBacklog {
  return { tasks, inbox: [], activity: [], summaries: [] };
}
