// Adds and removes our hooks in an agent's settings text, and leaves everything else as it was.
import { applyEdits, type JSONPath, modify } from "jsonc-parser";
import * as z from "zod/mini";
import type { HookWiring } from "../hosts/host.ts";
import type { JsonFile } from "../platform/jsonc.ts";
import { parseSettings } from "../store/settings-file.ts";

export interface WantedHook extends HookWiring {
  readonly command: string;
}

export interface InstalledHook {
  readonly event: string;
  readonly command: string;
  readonly path: JSONPath;
}

/** Ours, however it was installed, and the Python tool's. */
const OUR_COMMAND = /logbook(?:\.js)?['"]? hook [\w-]+ |getlogbook capture/;

const TIMEOUT_SECONDS = 10;

const SHAPE = "must map each event to a list of hook groups";
const groupSchema = z.object(
  { hooks: z.optional(z.array(z.object({ command: z.optional(z.unknown()) }, SHAPE), SHAPE)) },
  SHAPE,
);
const settingsSchema = z.object(
  { hooks: z.optional(z.record(z.string(), z.array(groupSchema, SHAPE), SHAPE)) },
  "must hold one JSON object",
);

function hooksIn(file: JsonFile): Record<string, z.infer<typeof groupSchema>[]> {
  const hint = "Mend the file and run the command again. It was left as it is.";
  return parseSettings(file, settingsSchema, { code: "bad-settings", hint }).hooks ?? {};
}

export function installedHooks(file: JsonFile): InstalledHook[] {
  return Object.entries(hooksIn(file)).flatMap(([event, groups]) =>
    groups.flatMap((group, groupAt) =>
      (group.hooks ?? []).flatMap(({ command }, at) =>
        typeof command === "string" && OUR_COMMAND.test(command)
          ? [{ event, command, path: ["hooks", event, groupAt, "hooks", at] }]
          : [],
      ),
    ),
  );
}

/** The text with exactly `wanted` as our hooks. One that is there already keeps its place. */
export function withHooks(file: JsonFile, wanted: readonly WantedHook[]): string {
  const installed = installedHooks(file);
  const kept = wanted.map(({ event, command }) =>
    installed.find((hook) => hook.event === event && hook.command === command),
  );
  let { text } = file;
  const edit = (path: JSONPath, value: unknown): void => {
    text = applyEdits(text, modify(text, path, value, { formattingOptions: formattingOf(file.text) }));
  };
  // From the last, so that the paths of the others still hold.
  for (const hook of installed.filter((candidate) => !kept.includes(candidate)).reverse()) {
    edit(largestThatEmpties({ ...file, text }, hook), undefined);
  }
  for (const { event, matcher, command } of wanted.filter((_hook, at) => !kept[at])) {
    edit(["hooks", event, -1], { matcher, hooks: [{ type: "command", command, timeout: TIMEOUT_SECONDS }] });
  }
  return file.text === "" && text !== "" ? `${text}\n` : text;
}

/** The hook itself, or the group, event or `hooks` key that holds nothing else. */
function largestThatEmpties(file: JsonFile, { event, path }: InstalledHook): JSONPath {
  const events = hooksIn(file);
  const groups = events[event] ?? [];
  if (groups[Number(path[2])]?.hooks?.length !== 1) return path;
  if (groups.length > 1) return path.slice(0, 3);
  return path.slice(0, Object.keys(events).length > 1 ? 2 : 1);
}

function formattingOf(text: string): { insertSpaces: boolean; tabSize: number; eol: string } {
  const indent = text.match(/^[ \t]+(?=")/m)?.[0] ?? "  ";
  return { insertSpaces: !indent.includes("\t"), tabSize: indent.length, eol: text.includes("\r\n") ? "\r\n" : "\n" };
}
