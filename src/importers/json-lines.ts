import { isObject, parseJsonOrUndefined } from "../platform/json.ts";
import { type Problems, unreadable } from "./problems.ts";

/** Calls `read` for each line's object. A bad line is named; a last one that was cut short is no fault of the file's. */
export function readJsonLines<Item>(
  path: string,
  bytes: Uint8Array,
  problems: Problems,
  read: (value: Record<string, unknown>) => Item,
): Item[] {
  // Not fatal, because the cut may fall inside a character.
  const lines = new TextDecoder()
    .decode(bytes)
    .trimEnd()
    .split(/\r\n?|\n/);
  if (lines[0]?.includes("\0")) throw unreadable("It is not UTF-8 text.", "Save it as UTF-8 and try again.");
  return lines.flatMap((line, at) => {
    const [where, value] = [`${path}:${at + 1}`, parseJsonOrUndefined(line.trim().replace(/,$/, ""))];
    if (isObject(value) && line.includes("\uFFFD"))
      problems.warn(where, "Part of it is not UTF-8 text, and reads as \uFFFD.");
    if (isObject(value)) return problems.attempt(where, () => [read(value)]) ?? [];
    if (at === lines.length - 1 && line.startsWith("{") && !line.endsWith("}"))
      problems.warn(where, "The last line is cut short, and was left out.");
    else if (line.trim() !== "") problems.skip(where, "The line is not one whole JSON object.");
    return [];
  });
}
