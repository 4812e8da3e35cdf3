// The published form: `tasks/<task id>.<record id>.json`, which holds some changes to one task.

import * as v from "valibot";
import { isObject, parseJsonOrUndefined } from "../../platform/json.ts";
import { fitted } from "../../platform/schemas.ts";
import { decodeText } from "../../platform/text.ts";
import { RECORD_ID } from "../../store/formats/ids.ts";
import { recordId, storedText } from "../../store/formats/lenient.ts";
import type { Problem } from "../../store/formats/problems.ts";
import { LIMITS } from "../../store/limits.ts";
import { type Change, ID_ITEM_FIELDS, isField, PRIVATE_FIELDS, readValue, tick, time } from "../model/fields.ts";
import { TASK_FORMAT } from "./event-log.ts";

export interface RecordName {
  readonly task: string;
  readonly id: string;
}

/** What a record says. Who says it comes from its ref. */
export type RecordedChange = Pick<Change, "field" | "item" | "value" | "tick" | "at" | "event" | "seen">;

/** The file's name, less `.json`. It names the task, so that a stranger's records can be counted unread. */
export function stemOf({ task, id }: RecordName): string {
  return `${task}.${id}`;
}

export function recordOfFileName(name: string): RecordName | undefined {
  const [task = "", id = "", ...rest] = name.split(".");
  return RECORD_ID.test(task) && RECORD_ID.test(id) && rest.join(".") === "json" ? { task, id } : undefined;
}

const storedChange = v.object({
  field: v.string(),
  item: v.optional(recordId),
  tag: v.optional(storedText(LIMITS.tag)),
  /** Numbers, flags and ids are under `value`, and whatever a person may have typed is under `text`. */
  value: v.optional(v.unknown()),
  text: v.optional(v.unknown()),
  tick,
  at: time,
  event: recordId,
  seen: v.optional(tick),
});

export type StoredChange = v.InferOutput<typeof storedChange>;

export function decodeRecord(bytes: Uint8Array, { task, id }: RecordName): RecordedChange[] | Problem {
  let raw: unknown;
  try {
    raw = parseJsonOrUndefined(decodeText(bytes, id));
  } catch {
    return "not-utf8";
  }
  if (!isObject(raw)) return "not-json";
  if (typeof raw.format === "number" && raw.format > TASK_FORMAT) return "newer-format";
  if (raw.id !== id || raw.task !== task) return "wrong-id";
  const changes = Array.isArray(raw.changes) ? raw.changes.map(decodeChange) : [undefined];
  return changes.every((change) => change !== undefined) ? changes.flat() : "bad-change";
}

/** Empty for a field of a later version; undefined for a change that is malformed. */
function decodeChange(raw: unknown): RecordedChange[] | undefined {
  const stored = fitted(storedChange, raw);
  if (!stored) return undefined;
  const { field, tick, at, event, seen } = stored;
  if (!isField(field) || PRIVATE_FIELDS.includes(field)) return [];
  const item = (field === "tag" ? stored.tag : stored.item) ?? "";
  const value = readValue(field, stored.text ?? stored.value ?? null);
  const needsItem = field === "tag" || ID_ITEM_FIELDS.includes(field);
  if (value === undefined || needsItem !== (item !== "")) return undefined;
  // A session or a worktree means something only in the clone that has it.
  const shared = isObject(value) && field === "claim" ? ("head" in value ? { head: value.head } : {}) : value;
  return [{ field, item, value: shared, tick, at, event, seen }];
}
