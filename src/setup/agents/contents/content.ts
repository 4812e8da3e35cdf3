// Puts each form of content into a file's text, and takes it out again.
import { isDeepStrictEqual } from "node:util";
import type { Content, Setting } from "../../../hosts/wiring.ts";
import { parseJsonOrUndefined } from "../../../platform/json.ts";
import type { JsonFile } from "../../../platform/jsonc.ts";
import { installedHooks, withHooks } from "./hook-lists.ts";
import { listAt, valueAt, withoutValue, withValue } from "./json-text.ts";
import { hasTable, withoutTable, withTable } from "./toml-table.ts";

export function holdsContent(file: JsonFile, content: Content): boolean {
  switch (content.form) {
    case "hooks":
      return installedHooks(file, content.key).length > 0;
    case "json":
      return content.settings.some((setting) => isSet(file, setting));
    case "toml":
      return hasTable(file, content.table);
    case "file":
      return file.text !== "";
  }
}

export function withContent(file: JsonFile, content: Content): string {
  switch (content.form) {
    case "hooks": {
      const lacking = Object.entries(content.root ?? {}).filter(([key]) => valueAt(file, [key]) === undefined);
      const rooted = lacking.reduce((edited, [key, value]) => withValue(edited, [key], value), file);
      return withHooks(rooted, content.entries, content.key).text;
    }
    case "json":
      return content.settings.reduce(withSetting, file).text;
    case "toml":
      return withTable(file, content.table, content.value);
    case "file":
      return content.text;
  }
}

export function withoutContent(file: JsonFile, content: Content): string {
  switch (content.form) {
    case "hooks":
      return withHooks(file, [], content.key).text;
    case "json":
      return content.settings.reduce(withoutSetting, file).text;
    case "toml":
      return withoutTable(file.text, content.table);
    case "file":
      return "";
  }
}

/** The text sets nothing. */
export function isHollow(text: string): boolean {
  return (
    text.trim() === "" || [{}, { version: 1 }].some((hollow) => isDeepStrictEqual(parseJsonOrUndefined(text), hollow))
  );
}

function isSet(file: JsonFile, { path, value, isItem }: Setting): boolean {
  return isItem ? listAt(file, path).includes(value) : valueAt(file, path) !== undefined;
}

function withSetting(file: JsonFile, setting: Setting): JsonFile {
  const { path, value, isItem } = setting;
  if (isItem) return isSet(file, setting) ? file : withValue(file, [...path, -1], value);
  // Keys that the user added to our entry, such as `env`, stay.
  const merged = { ...Object(valueAt(file, path)), ...Object(value) };
  return isDeepStrictEqual({ ...Object(valueAt(file, path)) }, merged) ? file : withValue(file, [...path], merged);
}

function withoutSetting(file: JsonFile, setting: Setting): JsonFile {
  const { path, value, isItem } = setting;
  if (!isSet(file, setting)) return file;
  return withoutValue(file, isItem ? [...path, listAt(file, path).indexOf(value)] : [...path]);
}
