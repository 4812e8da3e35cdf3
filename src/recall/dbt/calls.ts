// What a file's text says outright, with nothing rendered. It is cheap enough for a hook.
import { sha256 } from "../../platform/hash.ts";
import { unique } from "../../platform/lists.ts";

/** A `ref()` or a `source()`. */
export interface Call {
  /** Of a model, or of a source's table. */
  readonly name: string;
  readonly source?: string | undefined;
  readonly package?: string | undefined;
  readonly version?: string | undefined;
}

const CALL = /(?<!\w)(ref|source)\s*\(((?:\s*(?:\w+\s*=\s*)?(?:"[^"\n]*"|'[^'\n]*'|[\d.]+)\s*(?:,|(?=\)))){1,3})\s*\)/g;
const ARGUMENT = /(?:(\w+)\s*=\s*)?(?:"([^"]*)"|'([^']*)'|([\d.]+))/g;
const UNREAD = /\{#[\s\S]*?(?:#\}|$)|\{%[-+]?\s*raw\s*[-+]?%\}[\s\S]*?(?:\{%[-+]?\s*endraw\s*[-+]?%\}|$)/g;

/** dbt does see a call inside a SQL comment, but not one inside a Jinja comment. Lines keep their numbers. */
export function withoutComments(text: string): string {
  return text.replace(/\r\n?/g, "\n").replace(UNREAD, (comment) => comment.replace(/[^\n]+/g, ""));
}

/** What dbt runs of a model's file: its Jinja, or the lines of Python that ask dbt for a table. */
export function codeIn(path: string, text: string): string {
  if (/\.py$/i.test(path))
    return (text.replace(/^[ \t]*#.*/gm, "").match(/\bdbt\.(?:ref|source)\([^)]*\)?/g) ?? []).join("\n");
  return (withoutComments(text).match(/\{\{[\s\S]*?(?:\}\}|$)|\{%[\s\S]*?(?:%\}|$)/g) ?? []).join("\n");
}

/** Stays the same through an edit that cannot change the file's parents. */
export function codeHash(path: string, text: string): string {
  return sha256(codeIn(path, text)).slice(0, 12);
}

export function callOf(
  callee: string,
  [first, second]: readonly string[],
  named: ReadonlyMap<string, string>,
): Call | undefined {
  if (callee === "source") {
    const [source, name] = [first ?? named.get("source_name"), second ?? named.get("table_name")];
    return source && name ? { source, name } : undefined;
  }
  const version = named.get("version") ?? named.get("v");
  return first ? { name: second ?? first, package: second && first, version } : undefined;
}

/** The calls whose arguments are all written out. */
export function plainCallsIn(code: string): Call[] {
  return [...code.matchAll(CALL)].flatMap(([, callee = "", list = ""]) => {
    const all = [...list.matchAll(ARGUMENT)].map(([, key = "", a, b, c]) => [key, a ?? b ?? c ?? ""] as const);
    const unnamed = all.flatMap(([key, value]) => (key ? [] : value));
    return callOf(callee, unnamed, new Map(all)) ?? [];
  });
}

/** Each as `name` or `package.name`. What `adapter.dispatch` is asked for is `__name`. */
export function namesCalledIn(code: string): string[] {
  const called = code.match(/(?<![\w.])(?:\w+\.)?\w+(?=\s*\()/g) ?? [];
  const dispatched = [...code.matchAll(/\bdispatch\(\s*(?:macro_name\s*=\s*)?["'](\w+)/g)].map(
    ([, name]) => `__${name}`,
  );
  return unique([...called, ...dispatched]);
}
