// Written from Cursor's documents and its users' reports. It has never been run against the client.
import { join } from "node:path";
import { parseJsonOrUndefined } from "../platform/json.ts";
import { partsIn } from "./claude-code.ts";
import { commandEvent, eventOf, fileEvent, type Happening, promptEvent } from "./events.ts";
import { anything, fieldsOf, flag, number, text } from "./fields.ts";
import type { Host } from "./host.ts";
import { COMMON_SKILLS, HOOK_SECONDS, mcpCommand, mcpPart } from "./wiring.ts";

/** One name that it does not know reportedly voids the whole file, so these are only documented ones. */
const EVENTS = {
  sessionStart: {},
  beforeSubmitPrompt: {},
  postToolUse: { matcher: "Read|Write|Shell" },
  postToolUseFailure: { matcher: "Shell" },
  afterFileEdit: {},
  preCompact: {},
  stop: {},
  sessionEnd: {},
};

export const cursor: Host = {
  name: "cursor",
  title: "Cursor",
  programs: ["cursor", "cursor-agent"],
  home: (_env, userHome) => join(userHome, ".cursor"),
  skills: { local: COMMON_SKILLS, user: "skills" },
  leftToDo: "Restart it, and enable the logbook MCP server in its settings.",
  isUntested: true,

  parts(launch) {
    const entries = Object.entries(EVENTS).map(([event, filter]) => ({
      event,
      entry: { command: launch.nativeHook("cursor", event), ...filter, timeout: HOOK_SECONDS },
    }));
    return [
      {
        what: "hooks",
        places: { local: ".cursor/hooks.json", user: "hooks.json" },
        content: { form: "hooks", entries, root: { version: 1 } },
      },
      mcpPart({ local: ".cursor/mcp.json", user: "mcp.json" }, mcpCommand(launch)),
    ];
  },

  borrowsHooks: ({ cursor_version }) => cursor_version !== undefined,

  readEvent(event, payload) {
    const ids = { conversation_id: text, generation_id: text, tool_use_id: text, hook_event_name: text };
    const fields = fieldsOf(payload, { ...ids, cwd: text, workspace_roots: anything });
    const [root] = Array.isArray(fields.workspace_roots) ? fields.workspace_roots : [];
    // On Windows a root reads `/c:/work`.
    const cwd = fields.cwd || (typeof root === "string" ? root.replace(/^\/(?=[a-z]:)/i, "") : undefined);
    const name = (fields.hook_event_name ?? event).toLowerCase();
    const call = name === "afterfileedit" ? undefined : (fields.tool_use_id ?? fields.generation_id);
    return eventOf({ session: fields.conversation_id, cwd, call }, happeningOf(name, payload));
  },

  reply: (_event, { context, request }) => ({ additional_context: context, followup_message: request }),
};

function happeningOf(event: string, payload: unknown): Happening | undefined {
  const shape = { prompt: text, file_path: text, reason: text, status: text, loop_count: number };
  const { prompt, file_path, reason = "", status = "completed", loop_count } = fieldsOf(payload, shape);
  switch (event) {
    case "sessionstart":
      return { kind: "start", source: "startup" };
    case "beforesubmitprompt":
    case "userpromptsubmit":
      return promptEvent(prompt);
    case "posttooluse":
    case "posttoolusefailure":
      return toolUse(payload);
    case "afterfileedit":
      return file_path ? { kind: "files", edited: [file_path], isDeaf: true } : undefined;
    case "precompact":
      return { kind: "compaction" };
    case "stop":
      return { kind: "stop", mayAsk: !loop_count && status === "completed" };
    case "sessionend":
      return { kind: "end", reason };
    default:
      return undefined;
  }
}

function toolUse(payload: unknown): Happening | undefined {
  const shape = { tool_name: text, tool_input: anything, tool_output: text, failure_type: text, is_interrupt: flag };
  const { tool_name, tool_input, tool_output = "", failure_type, is_interrupt } = fieldsOf(payload, shape);
  const { file_path, command } = fieldsOf(tool_input, { file_path: text, command: text });
  // afterFileEdit journals an edit, but only this event can carry notes back.
  if (tool_name !== "Shell") return failure_type ? undefined : fileEvent("read", file_path, partsIn(tool_input));
  if (failure_type) return failure_type === "error" && !is_interrupt ? commandEvent(command, 1) : undefined;
  const result = fieldsOf(parseJsonOrUndefined(tool_output), { exitCode: number, stdout: text, output: text });
  return commandEvent(command, result.exitCode, result.stdout ?? result.output);
}
