// Files of settings that people edit: this clone's config, and the team's policy and statuses.

import fs from "node:fs";
import * as v from "valibot";
import { LogbookError } from "../../platform/errors.ts";
import { ifPresent, readText } from "../../platform/files.ts";
import { isObject, parseJsonOrUndefined } from "../../platform/json.ts";
import { type JsonFile, keysAt, parseJsonc, positionAt, positionOf } from "../../platform/jsonc.ts";
import { keysTo } from "../../platform/schemas.ts";
import { snakeCase } from "../../platform/text.ts";
import { LIMITS } from "../limits.ts";

interface Fault {
  readonly code: string;
  readonly hint: string;
}

/** A longer file may be nested too deeply to be written out again. */
const AS_WRITTEN = 4000;

/** Undefined if there is none. A checked-out branch can put anything at the path, even a link to a device. */
export function readSettingsText(path: string, name: string, { code, hint }: Fault): string | undefined {
  const stat = ifPresent(() => fs.statSync(path, { throwIfNoEntry: false }));
  if (!stat || (stat.isFile() && stat.size <= LIMITS.inputBytes)) return stat && readText(path);
  throw new LogbookError(code, `${name} is not a file of at most 1 MiB.`, { hint });
}

/**
 * A fault is reported as `name:line:column`, with the key that it concerns. A setting that was ignored would leave
 * a door open, so `Inject-From` is `inject_from`, and an emptied file or a repeated key is a fault.
 */
export function parseSettings<Schema extends v.LooseObjectSchema<v.ObjectEntries, undefined>>(
  file: JsonFile,
  schema: Schema,
  { code, hint }: Fault,
): v.InferOutput<Schema> {
  // Nearly always the file is as we wrote it. Then it repeats no key, and the slower parser is not needed.
  const plain = parseJsonOrUndefined(file.text);
  const isAsWritten =
    isObject(plain) && file.text.length < AS_WRITTEN && `${JSON.stringify(plain, null, 2)}\n` === file.text;
  const value = isAsWritten ? plain : parseJsonc(file, code, hint);
  if (!isObject(value))
    throw new LogbookError(code, `${positionOf(file, [])}: the file must hold one JSON object.`, { hint });
  const meant = (key: string): string =>
    Object.hasOwn(schema.entries, key) || !Object.hasOwn(schema.entries, snakeCase(key)) ? key : snakeCase(key);
  const spellings = new Map<string, string>();
  for (const [at, key] of (isAsWritten ? Object.keys(plain) : keysAt(file).map(({ key }) => key)).entries()) {
    if (spellings.has(meant(key)))
      throw new LogbookError(code, `${positionAt(file, keysAt(file)[at]?.offset ?? 0)}: "${key}" is given twice.`, {
        hint,
      });
    spellings.set(meant(key), key);
  }
  const result = v.safeParse(
    schema,
    Object.fromEntries(Object.entries(value).map(([key, item]) => [meant(key), item])),
  );
  if (result.success) return result.output;
  const [issue] = result.issues;
  const [key, ...rest] = keysTo(issue);
  const typed = spellings.get(String(key)) ?? "";
  throw new LogbookError(code, `${positionOf(file, [typed, ...rest])}: "${typed}" ${issue.message}.`, { hint });
}
