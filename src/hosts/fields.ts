// Schemas for hook payloads. Hosts change them often, so a field of an unexpected type reads as absent.
import * as z from "zod/mini";

function maybe<Value>(schema: z.ZodMiniType<Value>): z.ZodMiniType<Value | undefined> {
  return z.catch(z.optional(schema), undefined);
}

export const text = maybe(z.string());
export const flag = maybe(z.boolean());
export const number = maybe(z.number());

/** Reads one object. Each adapter makes its schemas only when called, since a hook runs for one host and event. */
export function fieldsOf<Shape extends z.core.$ZodShape>(
  value: unknown,
  shape: Shape,
): Partial<z.infer<z.ZodMiniObject<Shape>>> {
  return z.object(shape).safeParse(value).data ?? {};
}

export function listOf<Shape extends z.core.$ZodShape>(
  value: unknown,
  shape: Shape,
): Partial<z.infer<z.ZodMiniObject<Shape>>>[] {
  return Array.isArray(value) ? value.slice(0, 200).map((item) => fieldsOf(item, shape)) : [];
}

export const anything = z.optional(z.unknown());
