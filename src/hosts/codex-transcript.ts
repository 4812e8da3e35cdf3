// What Codex leaves out of its payloads. The format is internal, so every look-up may come back empty.
import fs from "node:fs";
import { fileURLToPath } from "node:url";
import { parseJsonOrUndefined } from "../platform/json.ts";
import { anything, fieldsOf, number, text } from "./fields.ts";

/** A transcript grows to many megabytes, and what we need is at one end. */
const WINDOW = 512 * 1024;

function linesAt(end: "start" | "end", path: string | undefined): string[] {
  const stat = path ? fs.statSync(path, { throwIfNoEntry: false }) : undefined;
  if (!path || !stat?.isFile()) return [];
  const bytes = Buffer.allocUnsafe(Math.min(WINDOW, stat.size));
  const file = fs.openSync(path, "r");
  const length = fs.readSync(file, bytes, 0, bytes.length, end === "start" ? 0 : stat.size - bytes.length);
  fs.closeSync(file);
  return bytes.toString("utf8", 0, length).split("\n");
}

function payloadOf(line: string | undefined): unknown {
  return fieldsOf(parseJsonOrUndefined(line ?? ""), { payload: anything }).payload;
}

function lastItem(path: string | undefined, type: string, mark: string): unknown {
  const items = linesAt("end", path)
    .filter((line) => line.includes(mark) && line.includes(`"${type}"`))
    .map((line) => fieldsOf(payloadOf(line), { item: anything }).item);
  return items.findLast((item) => fieldsOf(item, { type: text }).type === type);
}

export function executionOf(path: string | undefined, id: string | undefined): { exit?: number; cwd?: string } {
  const item = id && lastItem(path, "CommandExecution", JSON.stringify(id));
  const { exit_code, cwd } = fieldsOf(item, { exit_code: number, cwd: text });
  return { exit: exit_code, cwd: cwd?.startsWith("file:///") ? fileURLToPath(cwd) : cwd };
}

export function lastPlan(path: string | undefined): string | undefined {
  return fieldsOf(lastItem(path, "Plan", ""), { text }).text;
}

/** `codex exec` says so in the first line. */
export function isScripted(path: string | undefined): boolean {
  const { source, originator } = fieldsOf(payloadOf(linesAt("start", path)[0]), { source: text, originator: text });
  return source === "exec" || originator === "codex_exec";
}
