// What Codex leaves out of its payloads. The format is internal, so every look-up may come back empty.
import { fileURLToPath } from "node:url";
import { parseJsonOrUndefined } from "../platform/json.ts";
import { anything, fieldsOf, number, text } from "./fields.ts";
import { linesAt } from "./transcript.ts";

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
