// Our hooks among an agent's own, under `hooks.<event>`: in groups, as Claude Code has them, or in a plain list.
import { isDeepStrictEqual } from "node:util";
import type { JSONPath } from "jsonc-parser";
import type { HookEntry } from "../../../hosts/wiring.ts";
import { isObject } from "../../../platform/json.ts";
import type { JsonFile } from "../../../platform/jsonc.ts";
import { badSettings, valueAt, withoutValue, withValue } from "./json-text.ts";

export interface InstalledHook {
  readonly event: string;
  readonly command: string;
  /** Its group, if it is alone in one. */
  readonly path: JSONPath;
  readonly entry: unknown;
}

/** Ours, however it was installed, and the Python tool's. */
const OUR_COMMAND = /logbook(?:\.js)?['"]? hook [\w-]+ |getlogbook['"]? capture/;

function ourCommand(hook: unknown): string | undefined {
  const command = isObject(hook) ? (hook.command ?? hook.bash) : undefined;
  return typeof command === "string" && OUR_COMMAND.test(command) ? command : undefined;
}

export function installedHooks(file: JsonFile, key = "hooks"): InstalledHook[] {
  const events = valueAt(file, [key]) ?? {};
  if (!isObject(events)) throw badSettings(file, [key], "must map each event to a list of hooks");
  // Gemini CLI keeps settings beside the events.
  const lists = Object.entries(events).filter((pair): pair is [string, unknown[]] => Array.isArray(pair[1]));
  return lists.flatMap(([event, entries]) =>
    entries.flatMap((entry, at) => {
      const hooks: unknown[] = isObject(entry) && Array.isArray(entry.hooks) ? entry.hooks : [entry];
      return hooks.flatMap((hook, place) => {
        const command = ourCommand(hook);
        const path = [key, event, at, ...(hooks.length > 1 ? ["hooks", place] : [])];
        return command ? [{ event, command, path, entry }] : [];
      });
    }),
  );
}

/** Exactly `wanted` as our hooks. One that is there keeps its place, which Codex's approvals depend on. */
export function withHooks(original: JsonFile, wanted: readonly HookEntry[], key = "hooks"): JsonFile {
  const installed = installedHooks(original, key);
  const kept = wanted.map(({ event }) => installed.find((hook) => hook.event === event && hook.path.length === 3));
  let file = original;
  for (const [at, { event, entry }] of wanted.entries()) {
    const list = valueAt(file, [key, event]) ?? [];
    if (!Array.isArray(list)) throw badSettings(file, [key, event], "must be a list of hooks");
    if (!isDeepStrictEqual(kept[at]?.entry, entry)) file = withValue(file, kept[at]?.path ?? [key, event, -1], entry);
  }
  // From the last, so that the paths of the others still hold.
  const stale = installed.filter((hook) => !kept.includes(hook)).reverse();
  return stale.reduce((edited, { path }) => withoutValue(edited, path), file);
}
