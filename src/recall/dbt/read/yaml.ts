import { isNode, LineCounter, parseDocument } from "yaml";
import { errorMessage } from "../../../platform/errors.ts";
import { isObject } from "../../../platform/json.ts";

export interface Yaml {
  readonly value: unknown;
  readonly fault: string | undefined;
  /** The first and last line of what lies at these keys. */
  linesOf(...keys: (string | number)[]): [number, number] | undefined;
}

/** As much of a project's file as can be read, and its first fault: dbt's are full of Jinja, which need not be valid YAML. */
export function readYaml(text: string): Yaml {
  try {
    const lineCounter = new LineCounter();
    const options = { uniqueKeys: false, logLevel: "silent", merge: true, lineCounter } as const;
    const document = parseDocument(text.replace(/\r\n?/g, "\n"), options);
    return {
      value: document.toJS({ maxAliasCount: 10_000 }),
      fault: document.errors[0]?.message.split(":\n")[0],
      linesOf(...keys) {
        const node = document.getIn(keys, true);
        const range = isNode(node) ? node.range : undefined;
        return range ? [lineCounter.linePos(range[0]).line, lineCounter.linePos(range[1] - 1).line] : undefined;
      },
    };
  } catch (error) {
    return { value: undefined, fault: errorMessage(error), linesOf: () => undefined };
  }
}

/** The mappings in the list under `key`, each with its place there. */
export function listed(value: unknown, key: string): [number, Record<string, unknown>][] {
  const items = isObject(value) ? value[key] : undefined;
  return Array.isArray(items) ? items.flatMap((item, at) => (isObject(item) ? [[at, item]] : [])) : [];
}

/** A name or a version, which YAML may have read as a number. */
export function wordOf(value: unknown): string | undefined {
  return typeof value === "string" || typeof value === "number" ? String(value).trim() : undefined;
}
