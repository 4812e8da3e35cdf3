// The filters, tests, operators and Python methods with which models build names. Any other gives an unknown value.
import { compareText } from "../../../platform/text.ts";
import {
  areEqual,
  type Callable,
  contains,
  isUnknown,
  itemsOf,
  joined,
  type Named,
  textOf,
  truthOf,
  UNKNOWN,
  type Value,
} from "./values.ts";

type Method<Self> = (self: Self, args: readonly Value[], named: Named) => Value;

function table<Self>(methods: Record<string, Method<Self>>): ReadonlyMap<string, Method<Self>> {
  return new Map(Object.entries(methods));
}

const NONE_NAMED: Named = new Map();
const MOST_IN_RANGE = 5000;

function strip(text: string, marks: Value, ends: "start" | "end" | "both"): string {
  const isMark = (letter = ""): boolean => (typeof marks === "string" ? marks.includes(letter) : /\s/.test(letter));
  let [start, end] = [0, text.length];
  while (ends !== "end" && start < end && isMark(text[start])) start++;
  while (ends !== "start" && start < end && isMark(text[end - 1])) end--;
  return text.slice(start, end);
}

const oneOrMany = (value: Value): string[] => (Array.isArray(value) ? value : [value]).map(textOf);

const OF_TEXT = table<string>({
  lower: (text) => text.toLowerCase(),
  upper: (text) => text.toUpperCase(),
  capitalize: (text) => text.slice(0, 1).toUpperCase() + text.slice(1).toLowerCase(),
  strip: (text, [marks]) => strip(text, marks, "both"),
  lstrip: (text, [marks]) => strip(text, marks, "start"),
  rstrip: (text, [marks]) => strip(text, marks, "end"),
  replace: (text, [old, next, count]) =>
    count === undefined ? joined(text.split(textOf(old)), textOf(next)) : UNKNOWN,
  split(text, [mark, most]) {
    if (typeof mark !== "string") return text.split(/\s+/).filter(Boolean);
    const parts = text.split(mark);
    const isCut = typeof most === "number" && most >= 0 && parts.length > most;
    return isCut ? [...parts.slice(0, most), parts.slice(most).join(mark)] : parts;
  },
  startswith: (text, [start]) => oneOrMany(start).some((one) => text.startsWith(one)),
  endswith: (text, [end]) => oneOrMany(end).some((one) => text.endsWith(one)),
  join: (text, [items]) => joined(itemsOf(items) ?? [UNKNOWN], text),
  format(text, args, named) {
    let next = 0;
    const valueAt = (key: string): Value =>
      /^\d*$/.test(key) ? args[key === "" ? next++ : Number(key)] : named.get(key);
    return joined(text.split(/\{([^{}]*)\}/).map((part, at) => (at % 2 === 0 ? part : valueAt(part))));
  },
});

const OF_LIST = table<Value[]>({
  append: (list, [item]) => void list.push(item),
  extend: (list, [items]) => void list.push(...(itemsOf(items) ?? [UNKNOWN])),
  insert: (list, [at, item]) => void list.splice(Number(at), 0, item),
  remove: (list, [item]) => void (list.includes(item) && list.splice(list.indexOf(item), 1)),
  pop: (list, [at = -1]) => list.splice(Number(at), 1)[0],
  index: (list, [item]) => (list.includes(item) ? list.indexOf(item) : UNKNOWN),
  copy: (list) => [...list],
});

const OF_DICTIONARY = table<Map<Value, Value>>({
  get: (map, [key, fallback = null]) => (isUnknown(key) ? UNKNOWN : map.has(key) ? map.get(key) : fallback),
  items: (map) => [...map],
  keys: (map) => [...map.keys()],
  values: (map) => [...map.values()],
  copy: (map) => new Map(map),
  update(map, args, named) {
    for (const [key, value] of dictionary(args, named)) map.set(key, value);
    return null;
  },
  setdefault: (map, [key, fallback = null]) => (map.has(key) ? map : map.set(key, fallback)).get(key),
  pop(map, [key, fallback]) {
    const value = map.has(key) ? map.get(key) : fallback;
    map.delete(key);
    return value;
  },
});

function dictionary([first]: readonly Value[], named: Named): Map<Value, Value> {
  return new Map<Value, Value>([...(first instanceof Map ? first : []), ...named]);
}

/** `object.name` */
export function attributeOf(object: Value, name: string): Value {
  const bound = <Self>(methods: ReadonlyMap<string, Method<Self>>, self: Self): Callable | undefined => {
    const method = methods.get(name);
    return method && ((args, named) => method(self, args, named));
  };
  if (object instanceof Map) return bound(OF_DICTIONARY, object) ?? object.get(name);
  if (Array.isArray(object)) return bound(OF_LIST, object);
  const method = typeof object === "string" && !isUnknown(object) && bound(OF_TEXT, object);
  return method ? (args, named) => (args.some(isUnknown) ? UNKNOWN : method(args, named)) : UNKNOWN;
}

/** `object[key]` */
export function itemOf(object: Value, key: Value): Value {
  if (isUnknown(object) || isUnknown(key)) return UNKNOWN;
  if (object instanceof Map) return object.get(key);
  return (Array.isArray(object) || typeof object === "string") && typeof key === "number" ? object.at(key) : UNKNOWN;
}

export function sliceOf(object: Value, [start, stop, step]: readonly Value[]): Value {
  const isPlain = step === undefined && ![object, start, stop].some(isUnknown);
  if (!isPlain || !(Array.isArray(object) || typeof object === "string")) return UNKNOWN;
  return object.slice(Number(start ?? 0), typeof stop === "number" ? stop : undefined);
}

const TESTS = table<Value>({
  defined: (value) => value !== undefined,
  undefined: (value) => value === undefined,
  none: (value) => value === null,
  true: (value) => value === true,
  false: (value) => value === false,
  boolean: (value) => typeof value === "boolean",
  string: (value) => typeof value === "string",
  number: (value) => typeof value === "number",
  integer: (value) => Number.isInteger(value),
  mapping: (value) => value instanceof Map,
  iterable: (value) => typeof value === "string" || (typeof value === "object" && value !== null),
  sequence: (value) => passes("iterable", value, []),
  equalto: (value, [other]) => operate("==", value, other),
  eq: (value, [other]) => operate("==", value, other),
  ne: (value, [other]) => operate("!=", value, other),
});

export function passes(test: string, value: Value, args: readonly Value[]): Value {
  if (isUnknown(value)) return UNKNOWN;
  return TESTS.get(test)?.(value, args, NONE_NAMED) ?? operate(test, value, args[0]);
}

/** An item of which it cannot be known is kept. */
function chosen(
  items: Value[],
  wanted: boolean,
  [test, ...args]: readonly Value[],
  part = (item: Value) => item,
): Value[] {
  return items.filter((item) => truthOf(test ? passes(textOf(test), part(item), args) : part(item)) !== !wanted);
}

const OF_ITEMS = table<Value[]>({
  list: (items) => [...items],
  length: (items) => items.length,
  count: (items) => items.length,
  first: (items) => items[0],
  last: (items) => items.at(-1),
  reverse: (items) => items.toReversed(),
  unique: (items) => [...new Set(items)],
  sort: (items, _args, named) =>
    items.toSorted((a, b) => compareText(textOf(a), textOf(b)) * (named.get("reverse") ? -1 : 1)),
  join: (items, [mark = ""]) => joined(items, textOf(mark)),
  select: (items, args) => chosen(items, true, args),
  reject: (items, args) => chosen(items, false, args),
  selectattr: (items, [key, ...args]) => chosen(items, true, args, (item) => itemOf(item, key)),
  rejectattr: (items, [key, ...args]) => chosen(items, false, args, (item) => itemOf(item, key)),
  map: (items, [filter, ...args], named) =>
    items.map((item) =>
      filter ? filtered(textOf(filter), item, args, NONE_NAMED) : itemOf(item, named.get("attribute")),
    ),
});

const FILTERS = table<Value>({
  default: (value, [fallback = "", orFalse]) =>
    value === undefined || (orFalse && !truthOf(value)) ? fallback : value,
  string: textOf,
  as_text: textOf,
  trim: (value) => textOf(value).trim(),
  int: (value) => Math.trunc(Number(value)) || 0,
  as_number: (value) => Number(value),
  // Outside YAML, dbt leaves these values as they are.
  as_bool: (value) => value,
  as_native: (value) => value,
  safe: (value) => value,
  sameas: (value) => value,
  items: (value) => (value instanceof Map ? [...value] : UNKNOWN),
  dictsort: (value) => (value instanceof Map ? [...value] : UNKNOWN),
  format: (value, args) => operate("%", value, [...args]),
});

export function filtered(filter: string, value: Value, args: readonly Value[], named: Named): Value {
  if (isUnknown(value)) return UNKNOWN;
  const [general, ofItems] = [FILTERS.get(filter === "d" ? "default" : filter), OF_ITEMS.get(filter)];
  if (general) return general(value, args, named);
  const items = ofItems && itemsOf(value);
  return items ? ofItems(items, args, named) : callIfPossible(attributeOf(textOf(value), filter), args, named);
}

export function callIfPossible(callee: Value, args: readonly Value[], named: Named): Value {
  return typeof callee === "function" ? callee(args, named) : UNKNOWN;
}

const ARITHMETIC = new Map<string, (a: number, b: number) => Value>([
  ["+", (a, b) => a + b],
  ["-", (a, b) => a - b],
  ["*", (a, b) => a * b],
  ["/", (a, b) => a / b],
  ["//", (a, b) => Math.floor(a / b)],
  ["%", (a, b) => a % b],
  ["<", (a, b) => a < b],
  ["<=", (a, b) => a <= b],
  [">", (a, b) => a > b],
  [">=", (a, b) => a >= b],
]);

export function operate(operator: string, a: Value, b: Value): Value {
  if (operator === "~") return textOf(a) + textOf(b);
  if (["==", "!=", "in", "not in"].includes(operator)) {
    const holds = operator.endsWith("=") ? areEqual(a, b) : contains(b, a);
    return holds === undefined ? UNKNOWN : holds === (operator === "==" || operator === "in");
  }
  if (typeof a === "number" && typeof b === "number") return ARITHMETIC.get(operator)?.(a, b) ?? UNKNOWN;
  if (operator === "%" && typeof a === "string") {
    const rest = oneOrMany(b);
    return joined(
      a.split(/%(.)/).map((part, at) => (at % 2 === 0 ? part : /[sd]/.test(part) ? rest.shift() : UNKNOWN)),
    );
  }
  if (operator !== "+") return UNKNOWN;
  if (!Array.isArray(a) && !Array.isArray(b)) return textOf(a) + textOf(b);
  return [a, b].flatMap((side) => (Array.isArray(side) ? side : [UNKNOWN]));
}

export const FUNCTIONS: ReadonlyMap<string, Value> = new Map<string, Value>([
  ...[true, false, null].flatMap((value) =>
    [textOf(value), textOf(value).toLowerCase()].map((name) => [name, value] as const),
  ),
  ["dict", dictionary],
  ["namespace", dictionary],
  [
    "range",
    (args) => {
      const [start = 0, stop = 0, step = 1] = (args.length === 1 ? [0, ...args] : args).map(Number);
      const length = Math.ceil((stop - start) / step);
      return length <= MOST_IN_RANGE ? Array.from({ length }, (_, at) => start + at * step) : UNKNOWN;
    },
  ],
  [
    "zip",
    (args) =>
      args.every(Array.isArray)
        ? (itemsOf(args[0]) ?? []).map((_, at) => args.map((list) => itemOf(list, at)))
        : UNKNOWN,
  ],
]);
