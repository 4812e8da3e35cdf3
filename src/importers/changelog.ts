// The Director Mode changelog, whose events have the shape of our journal's.
import { join } from "node:path";
import type { JournalEvent } from "../journal/event.ts";
import { listFolder } from "../platform/files.ts";
import { sha256 } from "../platform/hash.ts";
import { compareText, snakeCase } from "../platform/text.ts";
import { readDate } from "./dates.ts";
import type { ImportedSession } from "./imported.ts";
import { readJsonLines } from "./json-lines.ts";
import { LARGEST, type Problems, readSource, unreadable } from "./problems.ts";

/** One for all of it: rotation moves events between its files, and an event must stay the same one. */
const SESSION = "director-mode";

/** The archives sort before the current file. */
export function changelogFiles(folder: string): string[] {
  const names = listFolder(folder).filter((name) => /^changelog(?:\.[\d_]+)?\.jsonl$/i.test(name));
  return names.sort(compareText).map((name) => join(folder, name));
}

export function readChangelog(paths: readonly string[], problems: Problems): ImportedSession {
  const eventsIn = (path: string): JournalEvent[] =>
    readJsonLines(path, readSource(path, LARGEST.changelog), problems, eventOf);
  return { session: SESSION, events: paths.flatMap((path) => problems.attempt(path, () => eventsIn(path)) ?? []) };
}

export function eventOf(line: Readonly<Record<string, unknown>>): JournalEvent {
  const fields = new Map(Object.entries(line).map(([key, value]) => [snakeCase(key), value]));
  const text = (key: string): string => {
    const value = fields.get(key);
    return typeof value === "string" || typeof value === "number" ? String(value).toWellFormed() : "";
  };
  const missing = ["timestamp", "event_type"].find((key) => text(key).trim() === "");
  if (missing) throw unreadable(`The event has no ${missing}.`);
  const event = {
    timestamp: new Date(readDate(text("timestamp"))).toISOString(),
    event_type: snakeCase(text("event_type")),
    agent: text("agent"),
    iteration: /^\d{1,9}$/.test(text("iteration")) ? Number(text("iteration")) : null,
    summary: text("summary"),
    files: [fields.get("files")].flat().filter((file) => typeof file === "string"),
  };
  return { id: text("id") || `evt_${sha256(JSON.stringify(event)).slice(0, 16)}`, ...event };
}
