// Schemas for hook payloads. Hosts change them often, so a field of an unexpected type reads as absent.

import * as v from "valibot";
import { finite, fitted, type Schema } from "../platform/schemas.ts";

function maybe<Value>(schema: Schema<Value>): Schema<Value | undefined> {
  return v.fallback(v.optional(schema), undefined);
}

export const text = maybe(v.string());
export const flag = maybe(v.boolean());
export const number = maybe(finite);

type Fields<Shape extends v.ObjectEntries> = Partial<v.InferOutput<v.ObjectSchema<Shape, undefined>>>;

export function fieldsOf<Shape extends v.ObjectEntries>(value: unknown, shape: Shape): Fields<Shape> {
  return fitted<Fields<Shape>>(v.object(shape), value) ?? {};
}

export function listOf<Shape extends v.ObjectEntries>(value: unknown, shape: Shape): Fields<Shape>[] {
  return Array.isArray(value) ? value.slice(0, 200).map((item) => fieldsOf(item, shape)) : [];
}

export const anything = v.optional(v.unknown());
