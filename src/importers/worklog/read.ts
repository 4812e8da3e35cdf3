// worklog's rows, in Logbook's terms. SQLite lets any column hold any type, so each value is read leniently.

import fs from "node:fs";
import { dirname, join } from "node:path";
import { groupBy } from "../../platform/lists.ts";
import { decodeText } from "../../platform/text.ts";
import { readDate } from "../dates.ts";
import type { Entry, ImportedBacklog, ImportedTask } from "../imported.ts";
import { LARGEST, type Problems, readSource } from "../problems.ts";
import { worklogAlias } from "./alias.ts";
import { type Row, readTables, type Tables } from "./tables.ts";

export async function readWorklog(path: string, problems: Problems): Promise<ImportedBacklog> {
  const name = join(dirname(path), "config.jsonc");
  const text = fs.existsSync(name)
    ? problems.attempt(name, () => decodeText(readSource(name, LARGEST.list), "It"))
    : undefined;
  const statusFile = text === undefined ? undefined : { name, text };
  return { ...parseWorklog(await readTables(path), path, problems), statusFile };
}

function text(value: unknown): string {
  if (value instanceof Uint8Array || value instanceof ArrayBuffer) return new TextDecoder().decode(value);
  return String(value ?? "");
}

export function parseWorklog(tables: Tables, path: string, problems: Problems): ImportedBacklog {
  const rowsOf = (table: Parameters<Tables["get"]>[0]): readonly Row[] => tables.get(table) ?? [];
  const slugs = new Map(rowsOf("task").map((row) => [text(row.id), text(row.slug)]));
  /** Rows of no task, or of one that is gone, are under the empty id. */
  const byTask = (rows: readonly Row[]): Map<string, Row[]> =>
    groupBy(rows, (row) => (slugs.has(text(row.task_id)) ? text(row.task_id) : ""));
  const [deps, links, decisions] = [byTask(rowsOf("dep")), byTask(rowsOf("link")), byTask(rowsOf("decision"))];
  // These repeat a decision or a task's creation, both of which are imported as such.
  const journal = byTask(rowsOf("journal").filter(({ kind }) => !["decision", "created"].includes(text(kind))));

  const timeOf = (table: string, row: Row, column: string): number | undefined => {
    const value = text(row[column]);
    const where = `${path}: ${column} of ${table} ${text(row.id)}`;
    return value === ""
      ? undefined
      : problems.tolerate(where, "It was imported without that time.", () => readDate(value));
  };
  // Every database counts its rows from 1, so a key has the row's time too.
  const entryOf = (table: string, row: Row, time: string, column: string): Entry => ({
    key: `worklog:${table}:${text(row.id)}:${text(row[time])}`,
    alias: table === "decision" || table === "journal" ? worklogAlias(table, text(row.id)) : undefined,
    at: timeOf(table, row, time) ?? Date.now(),
    text: text(row[column]),
  });
  const hasText = (entry: Entry): boolean => entry.text.trim() !== "";
  const activityOf = (id: string): ImportedTask["activity"] =>
    (journal.get(id) ?? [])
      .map((row) => ({ ...entryOf("journal", row, "ts", "text_md"), kind: text(row.kind) || "note" }))
      .filter(hasText);
  const decisionsOf = (id: string): ImportedTask["decisions"] =>
    (decisions.get(id) ?? [])
      .map((row) => ({
        ...entryOf("decision", row, "ts", "decision_md"),
        rationale: text(row.rationale_md),
      }))
      .filter(hasText);

  const tasks = rowsOf("task").map((row): ImportedTask => {
    const { key, at: created, text: title } = entryOf("task", row, "created_at", "title");
    const [id, slug, priority] = [text(row.id), text(row.slug), Math.round(Number(row.priority))];
    return {
      ...{ key, where: `${path}: task ${slug || id}`, slug, title: title.trim() || slug, created },
      body: text(row.body_md),
      status: text(row.status),
      priority: priority >= 1 ? Math.min(priority, 5) : undefined,
      position: Number(row.position) || 0,
      tags: [],
      source: "",
      updated: timeOf("task", row, "updated_at"),
      closed: timeOf("task", row, "closed_at"),
      parent: slugs.get(text(row.parent_id)),
      blockedBy: (deps.get(id) ?? []).flatMap((dep) => slugs.get(text(dep.blocked_by_id)) ?? []),
      links: (links.get(id) ?? []).map((link) => {
        const at = timeOf("link", link, "created_at") ?? created;
        return { at, url: text(link.url), kind: text(link.kind), label: text(link.label) };
      }),
      decisions: decisionsOf(id),
      activity: activityOf(id),
    };
  });
  const strayDecisions = decisionsOf("").map(({ key, at, text, rationale }) => ({
    ...{ key, at, kind: "decision" },
    text: `${text}\n\n${rationale}`,
  }));
  const summaries = rowsOf("session").map((row) => {
    const entry = entryOf("session", row, "started_at", "summary_md");
    return { ...entry, at: timeOf("session", row, "ended_at") ?? entry.at };
  });
  return { tasks, inbox: [], activity: [...activityOf(""), ...strayDecisions], summaries: summaries.filter(hasText) };
}
