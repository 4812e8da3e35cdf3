// Schemas for stored records that never fail: what does not fit is cut, left out or made empty.

import * as v from "valibot";
import { fitted, type Schema } from "../../platform/schemas.ts";
import { clip } from "../../platform/text.ts";
import { LIMITS } from "../limits.ts";
import { RECORD_ID } from "./ids.ts";

export const recordId = v.pipe(v.string(), v.regex(RECORD_ID));

export const objectId = v.pipe(v.string(), v.regex(/^(?:[0-9a-f]{40}|[0-9a-f]{64})$/));

/** Half a surrogate pair would make a model's API refuse the whole conversation, so it is replaced. */
export function storedText(limit: number): Schema<string> {
  return v.pipe(
    v.fallback(v.string(), ""),
    v.transform((text) => clip(text, limit).toWellFormed()),
  );
}

/** The items that fit `item`, of the first `limit`. */
export function matchingList<Item>(item: Schema<Item>, limit: number = LIMITS.paths): Schema<Item[]> {
  const keepMatching = (value: unknown): Item[] =>
    Array.isArray(value) ? value.slice(0, limit).flatMap((candidate) => fitted(item, candidate) ?? []) : [];
  return v.pipe(v.optional(v.unknown(), null), v.transform(keepMatching));
}
