// Reads a team's own list of statuses. Nothing in it is guessed at: a fault is named by line and column.

import { join } from "node:path";
import * as v from "valibot";
import type { Repository } from "../../git/repository.ts";
import { errorCode, errorMessage, LogbookError } from "../../platform/errors.ts";
import { type JsonFile, keysAt, parseJsonc, positionAt, positionOf } from "../../platform/jsonc.ts";
import { keysTo, neverList, type Schema } from "../../platform/schemas.ts";
import { LIMITS } from "../../store/limits.ts";
import { readSettingsText } from "../../store/settings/settings-file.ts";
import { DEFAULT_STATUSES, headingOf, STATUS_KINDS, STATUS_NAME, type Status, type Statuses } from "./statuses.ts";

export const STATUSES_PATH = ".logbook/config.jsonc";
export const BAD_STATUSES = "bad-statuses";

const HINT = 'Mend the file. It looks like {"statuses": [{"name": "todo", "kind": "open", "default": true}, ...]}.';
const RESERVED_HEADINGS = ["Blocked", "Recent activity"];

const BAD_NAME = `"name" must be lower-case words joined by _, of at most ${LIMITS.statusName} characters`;

const statusSchema = objectWith("a status", {
  name: v.pipe(v.string(BAD_NAME), v.regex(STATUS_NAME, BAD_NAME), v.maxLength(LIMITS.statusName, BAD_NAME)),
  kind: v.picklist(STATUS_KINDS, `"kind" must be one of ${STATUS_KINDS.join(", ")}`),
  default: v.optional(v.boolean('"default" must be true or false')),
});

const fileSchema = objectWith("the file", { statuses: v.optional(v.array(statusSchema, '"statuses" must be a list')) });

function objectWith<Entries extends v.ObjectEntries>(
  subject: string,
  entries: Entries,
): Schema<v.InferOutput<v.StrictObjectSchema<Entries, undefined>>> {
  const ofKey = (issue: v.StrictObjectIssue): string =>
    isUnknownKey(issue)
      ? `unknown key "${issue.input}"; ${subject} takes ${Object.keys(entries).join(", ")}`
      : `this status has no ${issue.expected}`;
  return neverList(v.strictObject(entries, ofKey), `${subject} must be a JSON object`);
}

function isUnknownKey({ expected }: v.BaseIssue<unknown>): boolean {
  return expected === "never";
}

function checkList(statuses: Statuses, fault: (path: (string | number)[], message: string) => never): void {
  const isWorkable = ({ kind }: Status): boolean => kind === "open" || kind === "active";
  statuses.forEach((status, at) => {
    const [{ name, kind }, earlier] = [status, statuses.slice(0, at)];
    if (earlier.some((other) => other.name === name)) fault([at, "name"], `the status "${name}" is given twice`);
    if (isWorkable(status) && RESERVED_HEADINGS.includes(headingOf(name)))
      fault(
        [at, "name"],
        `an ${kind} status cannot be named "${name}": the briefing has a section "${headingOf(name)}"`,
      );
    if (!status.default) return;
    if (earlier.some((other) => other.default)) fault([at, "default"], "only one status can be the default");
    if (!isWorkable(status)) fault([at, "default"], "the default status must be open or active");
  });
  if (!statuses.some(isWorkable)) fault([], "at least one status must be open or active");
  if (!statuses.some(({ kind }) => kind === "closed")) fault([], "at least one status must be closed");
  if (!statuses.some((status) => status.default)) fault([], 'one status must have "default": true');
}

export function parseStatuses(file: JsonFile): Statuses {
  const bad = (position: string, message: string): LogbookError =>
    new LogbookError(BAD_STATUSES, `${position}: ${message}.`, { hint: HINT });
  const value = parseJsonc(file, BAD_STATUSES, HINT);
  if (value === undefined)
    throw bad(positionAt(file, 0), "the file holds no JSON value; write {} for the default statuses");
  const result = v.safeParse(fileSchema, value);
  if (!result.success) {
    // A misspelt key is also a missing one, and is the cause.
    const issue = result.issues.find(isUnknownKey) ?? result.issues[0];
    const path = keysTo(issue);
    const holder = path.slice(0, -1);
    if (!isUnknownKey(issue)) throw bad(positionOf(file, issue.input === undefined ? holder : path), issue.message);
    throw bad(
      positionAt(file, keysAt(file, holder).find(({ key }) => key === issue.input)?.offset ?? 0),
      issue.message,
    );
  }
  const { statuses } = result.output;
  if (statuses)
    checkList(statuses, (path, message) => {
      throw bad(positionOf(file, ["statuses", ...path]), message);
    });
  // A parsed value keeps only the last of a repeated key.
  for (const path of [[], ...(statuses ?? []).map((_status, at) => ["statuses", at])]) {
    const repeat = keysAt(file, path).find(({ key }, at, all) => all.findIndex((one) => one.key === key) < at);
    if (repeat) throw bad(positionAt(file, repeat.offset), `"${repeat.key}" is given twice`);
  }
  return statuses ?? DEFAULT_STATUSES;
}

/** Undefined if there is no file. */
export function readStatusFile({ root }: Repository): Statuses | undefined {
  let text: string | undefined;
  try {
    text = readSettingsText(join(root, STATUSES_PATH), STATUSES_PATH, { code: BAD_STATUSES, hint: HINT });
  } catch (error) {
    if (errorCode(error) === BAD_STATUSES) throw error;
    throw new LogbookError(BAD_STATUSES, `${STATUSES_PATH} cannot be read: ${errorMessage(error)}`, { hint: HINT });
  }
  return text === undefined ? undefined : parseStatuses({ name: STATUSES_PATH, text });
}

export function readStatuses(repo: Repository): Statuses {
  return readStatusFile(repo) ?? DEFAULT_STATUSES;
}

/** For work that must go on while the file is broken, and does not depend on it. */
export function usableStatuses(repo: Repository): Statuses {
  try {
    return readStatuses(repo);
  } catch (error) {
    if (errorCode(error) === BAD_STATUSES) return DEFAULT_STATUSES;
    throw error;
  }
}
