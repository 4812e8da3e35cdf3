// What valibot lacks for checking parsed JSON.
import * as v from "valibot";
import { isObject } from "./json.ts";

export type Schema<Value> = v.GenericSchema<unknown, Value>;

/** Undefined if it does not fit. */
export function fitted<Value>(schema: Schema<Value>, value: unknown): Value | undefined {
  const result = v.safeParse(schema, value, { abortEarly: true });
  return result.success ? result.output : undefined;
}

/** To valibot a list is an object too, and would pass for one whose keys are all optional. */
export function neverList<Value>(schema: Schema<Value>, message?: string): Schema<Value> {
  return v.pipe(v.custom<unknown>(isObject, message), schema);
}

/** `1e999` is JSON, and parses as Infinity. */
export const finite: Schema<number> = v.pipe(v.number(), v.finite());

/** The way from the top of the value to what is wrong with it. */
export function keysTo({ path }: v.BaseIssue<unknown>): (string | number)[] {
  return path?.map(({ key }) => (typeof key === "number" ? key : String(key))) ?? [];
}
