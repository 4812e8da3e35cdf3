// The values of a template that is rendered with no warehouse, where some cannot be known.
import { sum } from "../../../platform/lists.ts";

/** What only dbt can know. It is text, so that a name built from it keeps a hole where it stood. */
export const UNKNOWN = "\0";

export type Named = ReadonlyMap<string, Value>;
export type Callable = (args: readonly Value[], named: Named) => Value;

/** `null` is Jinja's `none`. A dictionary is a Map, so that no template reaches a JavaScript property. */
export type Value = string | number | boolean | null | undefined | Value[] | Map<Value, Value> | Callable;

/** A table of the warehouse: it surely exists, and nothing else is known of it. */
export const RELATION: Callable = () => UNKNOWN;

const LONGEST = { text: 1_000_000, list: 20_000 };

export function isUnknown(value: Value): boolean {
  return typeof value === "string" && value.includes(UNKNOWN);
}

/** Keeps a template that doubles a value in a loop from filling the memory. */
export function bounded(value: Value): Value {
  const isHuge =
    typeof value === "string" ? value.length > LONGEST.text : Array.isArray(value) && value.length > LONGEST.list;
  return isHuge ? UNKNOWN : value;
}

/** The length is checked first, since the result may be the product of two long values. */
export function joined(parts: readonly Value[], mark = ""): string {
  const texts = parts.map(textOf);
  return sum(texts.map(({ length }) => length + mark.length)) > LONGEST.text ? UNKNOWN : texts.join(mark);
}

/** Undefined if it cannot be known. */
export function truthOf(value: Value): boolean | undefined {
  if (isUnknown(value)) return undefined;
  return Array.isArray(value) ? value.length > 0 : value instanceof Map ? value.size > 0 : Boolean(value);
}

export function textOf(value: Value): string {
  if (typeof value === "string" || typeof value === "number") return String(value);
  return value === null ? "None" : value === true ? "True" : value === false ? "False" : UNKNOWN;
}

export function itemsOf(value: Value): Value[] | undefined {
  if (Array.isArray(value)) return value;
  if (value instanceof Map) return [...value.keys()];
  if (value === undefined || value === null) return [];
  return typeof value === "string" && !isUnknown(value) && value.length <= LONGEST.list ? [...value] : undefined;
}

/** Undefined if it cannot be known. */
export function areEqual(a: Value, b: Value): boolean | undefined {
  if (isUnknown(a) || isUnknown(b)) return undefined;
  if (typeof a !== "object" || typeof b !== "object" || !a || !b || a === b) return a === b;
  const [these = [], those = []] = [itemsOf(a), itemsOf(b)];
  if (these.length !== those.length) return false;
  return these.length === 0 || (Array.isArray(a) && these.every((item, at) => item === those[at])) || undefined;
}

export function contains(whole: Value, part: Value): boolean | undefined {
  if (isUnknown(whole) || isUnknown(part)) return undefined;
  if (typeof whole === "string") return whole.includes(textOf(part));
  const verdicts = itemsOf(whole)?.map((item) => areEqual(item, part)) ?? [undefined];
  return verdicts.includes(true) || (verdicts.includes(undefined) ? undefined : false);
}

/** For what YAML gives. `seen` makes an alias cost nothing, however often it is used. */
export function valueFrom(data: unknown, seen = new Map<unknown, Value>()): Value {
  if (typeof data === "string" || typeof data === "number" || typeof data === "boolean") return data;
  if (typeof data !== "object" || data === null) return null;
  if (seen.has(data)) return seen.get(data);
  seen.set(data, UNKNOWN);
  const value = Array.isArray(data)
    ? data.map((item) => valueFrom(item, seen))
    : new Map<Value, Value>(Object.entries(data).map(([key, item]) => [key, valueFrom(item, seen)]));
  seen.set(data, value);
  return value;
}
