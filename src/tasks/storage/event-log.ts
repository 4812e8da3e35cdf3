// The private log of tasks: one event to a line, outside git's objects. A damaged line hides no other.

import fs from "node:fs";
import { dirname, join } from "node:path";
import * as v from "valibot";
import { appendLines, ifPresent, makeFolder, readOwnText, writeAtomically } from "../../platform/files.ts";
import { isObject, parseJsonOrUndefined } from "../../platform/json.ts";
import { withLock } from "../../platform/lock.ts";
import { finite, fitted } from "../../platform/schemas.ts";
import { recordId } from "../../store/formats/lenient.ts";
import type { Problem } from "../../store/formats/problems.ts";
import type { Store } from "../../store/store.ts";
import { type Change, isField, PROJECT, readValue, tick, time } from "../model/fields.ts";

export const TASK_FORMAT = 1;

const eventSchema = v.object({
  format: finite,
  id: recordId,
  task: v.union([recordId, v.literal(PROJECT)]),
  tick,
  at: time,
  /** New values, by the name of their cell. */
  set: v.custom<Record<string, unknown>>(isObject),
  seen: v.optional(tick),
  agent: v.optional(v.string()),
  borrowed: v.optional(v.boolean()),
  slug_from: v.optional(v.string()),
});

export type TaskEvent = v.InferOutput<typeof eventSchema>;

export interface Skipped {
  /** A ref, or the log's path. */
  readonly source: string;
  readonly name: string;
  readonly problem: Problem;
}

function logPath(store: Store): string {
  return join(store.dir, "tasks", "log.jsonl");
}

export function withLogLock<Result>(store: Store, work: () => Result, deadline = store.repo.deadline): Result {
  return withLock(join(store.dir, "tasks.lock"), work, deadline);
}

/** Changes whenever the log does. */
export function logStamp(store: Store): string {
  const stat = fs.statSync(logPath(store), { throwIfNoEntry: false });
  return stat ? `${stat.ino}:${stat.size}:${stat.mtimeMs}` : "-";
}

function linesOf(store: Store): string[] {
  const bytes = ifPresent(() => fs.readFileSync(logPath(store))) ?? Buffer.alloc(0);
  return bytes.toString("utf8", 0, startOfUnfinished(store, bytes.length)).split("\n");
}

/** While events are added, it holds the log's inode, and its length before and after. */
function intentPath(store: Store): string {
  return join(store.dir, "tasks", "appending");
}

/** Where a change begins of which a log of this length has only a part. */
function startOfUnfinished(store: Store, length: number): number | undefined {
  const [, inode, start, end] = readOwnText(intentPath(store)).match(/^(\S+) (\d+) (\d+)\n/) ?? [];
  const isOfThisLog = inode !== undefined && logStamp(store).startsWith(`${inode}:`);
  return isOfThisLog && length > Number(start) && length < Number(end) ? Number(start) : undefined;
}

export function parseEvent(raw: unknown): TaskEvent | Problem {
  if (!isObject(raw)) return "not-json";
  return Number(raw.format) > TASK_FORMAT ? "newer-format" : (fitted(eventSchema, raw) ?? "bad-change");
}

export function readEvents(store: Store): { events: TaskEvent[]; skipped: Skipped[] } {
  const [events, skipped]: [TaskEvent[], Skipped[]] = [[], []];
  linesOf(store).forEach((line, at) => {
    if (line.trim() === "") return;
    const event = parseEvent(parseJsonOrUndefined(line.trim()));
    if (typeof event === "object") events.push(event);
    else skipped.push({ source: logPath(store), name: `line ${at + 1}`, problem: event });
  });
  return { events, skipped };
}

/** Cells that this version does not know are passed over. */
export function changesOf(event: TaskEvent, user: string): Change[] {
  const { id, task, tick, at, seen, agent, borrowed, slug_from: slugFrom } = event;
  const changes: Change[] = [];
  for (const name in event.set) {
    const slash = name.indexOf("/");
    const [field, item] = slash === -1 ? [name, ""] : [name.slice(0, slash), name.slice(slash + 1)];
    if (!isField(field)) continue;
    const value = readValue(field, event.set[name]);
    if (value !== undefined)
      changes.push({ task, field, item, value, tick, at, event: id, user, own: true, seen, agent, borrowed, slugFrom });
  }
  return changes;
}

/** Call it under the lock. All of the events count, or none: what a killed process left of its own is taken back here. */
export function appendEvents(store: Store, events: readonly TaskEvent[]): void {
  if (events.length === 0) return;
  const [path, lines] = [logPath(store), events.map((event) => JSON.stringify(event))];
  makeFolder(dirname(path));
  fs.appendFileSync(path, "", { mode: 0o600 });
  const { ino, size } = fs.statSync(path);
  const start = startOfUnfinished(store, size) ?? size;
  if (start < size) fs.truncateSync(path, start);
  try {
    fs.writeFileSync(intentPath(store), `${ino} ${start} ${start + Buffer.byteLength(lines.join("\n"))}\n`);
    appendLines(path, lines, { isJson: true });
  } catch (error) {
    fs.truncateSync(path, start);
    throw error;
  } finally {
    fs.rmSync(intentPath(store), { force: true });
  }
}

/** Call it under the lock. */
export function eraseFromLog(store: Store, tasks: ReadonlySet<string>): void {
  if (tasks.size === 0) return;
  const ids = [...tasks];
  const kept = linesOf(store).filter((line) => {
    const event = ids.some((id) => line.includes(id)) && parseJsonOrUndefined(line);
    return line !== "" && !(isObject(event) && tasks.has(String(event.task)));
  });
  writeAtomically(logPath(store), `${kept.join("\n")}\n`, 0o600);
  fs.rmSync(intentPath(store), { force: true });
}
