// A task is a set of cells, and every change gives one cell a new value. Null empties a cell.

import * as v from "valibot";
import { finite, fitted, neverList, type Schema } from "../../platform/schemas.ts";
import { objectId, recordId } from "../../store/formats/lenient.ts";
import { LIMITS } from "../../store/limits.ts";
import { LINK_KINDS } from "./results.ts";
import { isSlug } from "./slugs.ts";
import { STATUS_NAME } from "./statuses.ts";

/** Where the inbox, summaries and activity with no task are kept. It is never published. */
export const PROJECT = "";

/** Limits count code points, of which each may take two units. */
function text(limit: number): Schema<string> {
  return v.pipe(
    v.string(),
    v.check((value) => value.length <= 2 * limit && value.isWellFormed()),
  );
}

export const time = v.pipe(v.number(), v.safeInteger(), v.minValue(0), v.maxValue(Date.UTC(9999, 0)));
const yes = v.literal(true);
const line = text(LIMITS.taskLine);
const paths = v.array(line);
const long = text(LIMITS.taskBodyBytes);

const SCHEMAS = {
  created: yes,
  deleted: yes,
  slug: v.pipe(v.string(), v.check(isSlug)),
  title: text(LIMITS.taskTitle),
  body: long,
  status: v.pipe(v.string(), v.maxLength(LIMITS.statusName), v.regex(STATUS_NAME)),
  priority: v.pipe(v.number(), v.safeInteger(), v.minValue(1), v.maxValue(5)),
  position: finite,
  parent: recordId,
  source: line,
  /** User ids and names, split by commas. Never an address. */
  assignee: line,
  /** Why it is blocked. The change's time says since when. */
  block: line,
  /** HEAD when it was closed. */
  commit: objectId,
  /** Finds that commit once it has been rewritten. */
  commit_mark: v.pipe(v.string(), v.regex(/^[0-9a-f]{16}$/)),
  /** Its earlier text that is not published waits for no review. This never leaves. */
  kept: yes,
  // From here on a task has one cell for each item: a tag's name, or else an id.
  tag: yes,
  blocker: yes,
  link: v.object({ url: line, kind: v.fallback(v.picklist(LINK_KINDS), "url"), label: line }),
  /** The item is the id of a note. */
  decision: yes,
  entry: v.object({ text: long, kind: text(40) }),
  claim: neverList(v.object({ head: v.optional(objectId), session: v.optional(line), worktree: v.optional(line) })),
  /** Ends the claim with the same item. */
  release: neverList(v.object({ head: v.optional(objectId) })),
  /** The files of the pushed commits that were made under the claim with the same item. */
  pushed: paths,
  // The project's.
  jot: v.object({ text: long, outcome: v.optional(v.picklist(["task", "merged", "discarded", "done"])) }),
  summary: v.object({ text: long, session: v.optional(line) }),
  /** What was made from a source key. */
  key: v.string(),
};

export type Field = keyof typeof SCHEMAS;
export type Values = { [Name in Field]: v.InferOutput<(typeof SCHEMAS)[Name]> };

export const PRIVATE_FIELDS: readonly string[] = ["kept", "jot", "summary", "key"];
export const ID_ITEM_FIELDS: readonly string[] = ["blocker", "link", "decision", "entry", "claim", "release", "pushed"];

export function isField(name: string): name is Field {
  return Object.hasOwn(SCHEMAS, name);
}

/** Undefined if the field cannot hold it. */
export function readValue(field: Field, value: unknown): Values[Field] | null | undefined {
  return value === null ? null : fitted<Values[Field]>(SCHEMAS[field], value);
}

export interface Change<Name extends Field = Field> {
  readonly task: string;
  readonly field: Name;
  /** Empty for a field that a task has once. */
  readonly item: string;
  readonly value: Values[Name] | null;
  /** One more than the highest that its writer had seen. This orders changes; `at` is only shown. */
  readonly tick: number;
  readonly at: number;
  /** The id of the event that made it, the same in the private log and once published. */
  readonly event: string;
  readonly user: string;
  /** From this clone's private log or own ref. */
  readonly own: boolean;
  /** The published record that holds it. */
  readonly record?: string;
  /** The highest tick of other writers' titles and bodies that its writer had seen. */
  readonly seen?: number;
  // The rest is private.
  readonly agent?: string;
  /** It was made from another writer's text, and so is sanitised like theirs. */
  readonly borrowed?: boolean;
  /** The text that a slug was made from. */
  readonly slugFrom?: string;
}

export const HIGHEST_TICK = 2 ** 50;
export const tick = v.pipe(v.number(), v.safeInteger(), v.minValue(0), v.maxValue(HIGHEST_TICK));

export function cellName({ field, item }: { field: Field; item: string }): string {
  return item === "" ? field : `${field}/${item}`;
}
