import type * as z from "zod/mini";
import { UserError } from "../platform/errors.ts";
import { parseJsonOrUndefined } from "../platform/json.ts";
import { type JsonFile, parseJsonc, positionOf } from "../platform/jsonc.ts";

/** A file of settings, checked. A fault is reported as `name:line:column`, with the key that it concerns. */
export function parseSettings<Settings>(
  file: JsonFile,
  schema: z.ZodMiniType<Settings>,
  { code, hint, needsValue }: { code: string; hint: string; needsValue?: boolean },
): Settings {
  const value = parseJsonOrUndefined(file.text) ?? parseJsonc(file, code, hint);
  const result = schema.safeParse(value === undefined && !needsValue ? {} : value);
  if (result.success) return result.data;
  const { path = [], message = "" } = result.error.issues[0] ?? {};
  const subject = path.length > 0 ? `"${String(path[0])}"` : "the file";
  throw new UserError(code, `${positionOf(file, path)}: ${subject} ${message}.`, { hint });
}
