// Checks on what people and agents type. Over-long text is refused, never cut.

import * as v from "valibot";
import { LogbookError, usageError } from "../../platform/errors.ts";
import { stripInvisible } from "../../platform/invisible.ts";
import { codePointCount, groupDigits, oneLine } from "../../platform/text.ts";
import { LIMITS } from "../../store/limits.ts";
import { parseAssignee } from "../model/assignees.ts";
import { time } from "../model/fields.ts";
import { isSlug, slugOf } from "../model/slugs.ts";

const NAMED_PRIORITIES = new Map([
  ["high", 1],
  ["medium", 3],
  ["low", 5],
]);

export function parsePriority(given: number | string): number {
  const text = String(given).trim().toLowerCase();
  const priority = NAMED_PRIORITIES.get(text) ?? Number(text.match(/^p?([1-5])$/)?.[1]);
  if (priority) return priority;
  throw usageError("bad-priority", `"${given}" is not a priority.`, "Use 1 (highest) to 5, or high, medium or low.");
}

export function parsePosition(given: number | string): number {
  const position = String(given).trim() === "" ? Number.NaN : Number(given);
  if (Math.abs(position) <= 1e12) return position;
  throw usageError("bad-position", `"${given}" is not a position.`, "Give a number; lower ones come first.");
}

export function checkTime(at: number): number {
  if (v.is(time, at)) return at;
  throw new LogbookError("bad-time", `${at} is not a time between 1970 and 9999.`, { hint: "Mend the date." });
}

/** `what` names it in the error. */
export function cleanLine(text: string, what: string, limit: number = LIMITS.taskLine): string {
  const line = oneLine(text).toWellFormed();
  const length = line.length > limit ? codePointCount(line) : line.length;
  if (length <= limit) return line;
  const message = `The ${what} has ${groupDigits(length)} characters; the limit is ${groupDigits(limit)}.`;
  throw new LogbookError("too-long", message, { hint: "Shorten it, and put the detail in the task's body." });
}

export function required(text: string, what: string): string {
  if (text.trim() !== "") return text;
  throw usageError("empty-text", `The ${what} is empty.`, "Give it some text.");
}

export function cleanTitle(text: string): string {
  return required(cleanLine(text, "title", LIMITS.taskTitle), "title");
}

export function cleanAssignee(text: string, me: string): string {
  return cleanLine(parseAssignee(text, me), "list of assignees", LIMITS.taskTitle);
}

/** Indentation means something in Markdown, so only blank lines are trimmed from the start. */
export function cleanMarkdown(text: string, what: string): string {
  const lines = text.replace(/^\uFEFF/, "").replace(/\r\n?/g, "\n");
  const clean = lines.slice(lines.lastIndexOf("\n", lines.search(/\S/)) + 1).trimEnd();
  const bytes = Buffer.byteLength(clean);
  if (bytes <= LIMITS.taskBodyBytes) return clean.toWellFormed();
  throw new LogbookError("too-large", `The ${what} takes ${groupDigits(bytes)} bytes; the limit is 48 KiB.`, {
    hint: "Split it among subtasks, or keep the text in a file and link to that.",
  });
}

/** `#Bug, perf` is two tags. One with a digit keeps its case: in lower case a token would get past the redactor. */
export function parseTags(texts: readonly string[]): string[] {
  const words = texts.flatMap((text) => stripInvisible(text).split(/[\s,]+/)).map((word) => word.replace(/^#+/, ""));
  const tags = words.filter(Boolean).map((word) => cleanLine(word, "tag", LIMITS.tag));
  return [...new Set(tags.map((tag) => (/\d/.test(tag) ? tag : tag.toLowerCase())))];
}

export function parseSlug(text: string): string {
  const typed = required(text, "slug").trim().toLowerCase().normalize("NFC");
  return isSlug(typed) ? typed : slugOf(typed);
}
