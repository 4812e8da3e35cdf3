// Copilot CLI also runs the project's Claude Code hooks, with Claude's names and its own fields. Both forms are read here.
import { join } from "node:path";
import { linesBetween, replacement } from "../journal/file-parts.ts";
import { parseJsonOrUndefined } from "../platform/json.ts";
import {
  beforeCommandEvent,
  commandEvent,
  commonReply,
  eventOf,
  fileEvent,
  type Happening,
  patchEvent,
  promptEvent,
} from "./events.ts";
import { anything, fieldsOf, flag, text } from "./fields.ts";
import type { Host } from "./host.ts";
import { linesAt } from "./transcript.ts";
import { COMMON_SKILLS, HOOK_SECONDS, type Launch, mcpCommand, mcpPart, type Part } from "./wiring.ts";

const EVENTS = [
  "sessionStart",
  "userPromptSubmitted",
  "postToolUse",
  // VS Code knows this one only by its other spelling.
  "PreCompact",
  "agentStop",
  "sessionEnd",
  "preToolUse",
];

export const copilot: Host = {
  name: "copilot",
  title: "Copilot CLI",
  programs: ["copilot"],
  home: (env, userHome) => env.COPILOT_HOME || join(userHome, ".copilot"),
  skills: { local: COMMON_SKILLS, user: "skills" },
  leftToDo: "Start a new session, and trust the folder.",

  parts: (launch) => [
    copilotHooks(launch),
    mcpPart({ local: ".mcp.json", user: "mcp-config.json" }, mcpCommand(launch)),
  ],

  borrowsHooks: ({ timestamp, prompt_id, transcript_path }) =>
    timestamp !== undefined && prompt_id === undefined && !/\.claude[\\/]/.test(String(transcript_path)),

  readEvent(event, payload) {
    const ids = { sessionId: text, session_id: text, cwd: text, timestamp: anything };
    const { sessionId, session_id, cwd, timestamp } = fieldsOf(payload, ids);
    // One event has the same instant in both forms: as a number in one, and as text in the other.
    const call =
      timestamp === undefined ? undefined : String(typeof timestamp === "string" ? Date.parse(timestamp) : timestamp);
    return eventOf({ session: sessionId ?? session_id, cwd, call }, happeningOf(event.toLowerCase(), payload));
  },

  // It has no line for the person.
  reply: (event, { context, request, denial }) => ({
    ...(request || /^[A-Z]/.test(event) ? commonReply(event, { context, request, denial }) : {}),
    ...(denial ? { permissionDecision: "deny", permissionDecisionReason: denial } : {}),
    additionalContext: context,
  }),
};

/** VS Code loads the same file. */
export function copilotHooks(launch: Launch): Part {
  const hookFor = (event: string): object => ({
    type: "command",
    bash: launch.hook("copilot", event),
    powershell: launch.powershellHook("copilot", event),
    timeoutSec: HOOK_SECONDS,
  });
  return {
    what: "hooks",
    places: { local: ".github/hooks/logbook.json", user: "hooks/logbook.json" },
    content: {
      form: "hooks",
      entries: EVENTS.map((event) => ({ event, entry: hookFor(event) })),
      root: { version: 1 },
    },
  };
}

function happeningOf(event: string, payload: unknown): Happening | undefined {
  const shape = { source: text, prompt: text, reason: text, stop_hook_active: flag };
  const { source, prompt, reason = "", stop_hook_active } = fieldsOf(payload, shape);
  switch (event) {
    case "sessionstart":
      return { kind: "start", source: source === "resume" ? source : "startup" };
    case "userpromptsubmitted":
    case "userpromptsubmit":
      return promptEvent(prompt);
    case "posttooluse":
      return toolUse(payload);
    case "pretooluse": {
      const use = toolUse(payload);
      return use?.kind === "command" ? beforeCommandEvent(use.command) : undefined;
    }
    case "precompact":
      return { kind: "compaction" };
    case "agentstop":
    case "stop":
      return { kind: "stop", mayAsk: !stop_hook_active && !isScripted(payload) };
    case "sessionend":
      return { kind: "end", reason };
    default:
      return undefined;
  }
}

/** Only the system prompt in its transcript tells `copilot -p` from a session with a person. */
function isScripted(payload: unknown): boolean {
  const { transcriptPath, transcript_path } = fieldsOf(payload, { transcriptPath: text, transcript_path: text });
  return linesAt("start", transcriptPath ?? transcript_path).some(
    (line) => line.includes('"type":"system.message"') && line.includes("running in non-interactive mode"),
  );
}

function toolUse(payload: unknown): Happening | undefined {
  const own = fieldsOf(payload, { toolName: text, toolArgs: anything, toolResult: anything });
  const borrowed = fieldsOf(payload, { tool_name: text, tool_input: anything, tool_result: anything });
  const args = own.toolArgs ?? borrowed.tool_input;
  if (typeof args === "string" && args.startsWith("*** Begin Patch")) return patchEvent(args);
  const input = typeof args === "string" ? parseJsonOrUndefined(args) : args;
  const { path, command, input: patch } = fieldsOf(input, { path: text, command: text, input: text });
  const { view_range, old_str, new_str } = fieldsOf(input, { view_range: anything, old_str: text, new_str: text });
  const [start, end] = Array.isArray(view_range) ? view_range.filter(Number.isInteger) : [];
  switch ((own.toolName ?? borrowed.tool_name)?.toLowerCase()) {
    case "view":
    case "read":
      return fileEvent("read", path, linesBetween(start, end));
    case "create":
    case "write":
      return fileEvent("written", path);
    case "edit":
    case "apply_patch":
      return path ? fileEvent("edited", path, replacement(old_str, new_str)) : patchEvent(patch);
    case "bash":
    case "powershell": {
      const result = fieldsOf(own.toolResult ?? borrowed.tool_result, {
        textResultForLlm: text,
        text_result_for_llm: text,
      });
      const output = result.textResultForLlm ?? result.text_result_for_llm;
      const exit = output?.slice(-100).match(/with exit code (\d+)>\s*$/)?.[1];
      return commandEvent(command, exit === undefined ? undefined : Number(exit), output);
    }
    default:
      return undefined;
  }
}
