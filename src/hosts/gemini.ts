import fs from "node:fs";
import { join } from "node:path";
import { linesBetween, replacement } from "../journal/file-parts.ts";
import { readText } from "../platform/files.ts";
import { LIMITS } from "../store/limits.ts";
import { hasAntigravity } from "./antigravity.ts";
import {
  beforeCommandEvent,
  commandEvent,
  commonReply,
  eventOf,
  fileEvent,
  type Happening,
  planEvent,
  promptEvent,
} from "./events.ts";
import { anything, fieldsOf, flag, listOf, number, text } from "./fields.ts";
import type { Host } from "./host.ts";
import { COMMON_SKILLS, HOOK_SECONDS, hookGroups, mcpCommand, mcpPart } from "./wiring.ts";

const EVENTS = {
  SessionStart: undefined,
  BeforeAgent: undefined,
  AfterTool: "^(read_file|write_file|replace|run_shell_command|exit_plan_mode|write_todos)$",
  // The `auto` trigger fires before every request, whether or not anything is compressed.
  PreCompress: "manual",
  AfterAgent: undefined,
  SessionEnd: undefined,
  BeforeTool: "^run_shell_command$",
};

const SETTINGS = { local: ".gemini/settings.json", user: "settings.json" };

/** Antigravity uses the same folder, and has none of these at its top. */
const OWN_FILES = ["settings.json", "projects.json", "trustedFolders.json", "google_accounts.json", "tmp"];

export const gemini: Host = {
  name: "gemini",
  title: "Gemini CLI",
  programs: ["gemini"],
  home: (env, userHome) => join(env.GEMINI_CLI_HOME || userHome, ".gemini"),
  hasBeenRun: (env, userHome) =>
    (hasAntigravity(userHome) ? OWN_FILES : [""]).some((name) => fs.existsSync(join(gemini.home(env, userHome), name))),
  skills: { local: COMMON_SKILLS, user: "skills" },
  leftToDo: "Start it at the top of the repository, and trust the folder. It warns once about the new hooks.",

  parts: (launch) => [
    {
      what: "hooks",
      places: SETTINGS,
      content: hookGroups(EVENTS, (event) => ({
        name: "logbook",
        command: launch.nativeHook("gemini", event),
        timeout: HOOK_SECONDS * 1000,
      })),
    },
    mcpPart(SETTINGS, { ...mcpCommand(launch), trust: true }),
  ],

  readEvent(event, payload) {
    const { session_id, cwd, timestamp } = fieldsOf(payload, { session_id: text, cwd: text, timestamp: text });
    const happening = event.endsWith("Tool") ? toolUse(event, payload) : lifecycle(event, payload);
    return eventOf({ session: session_id, cwd, call: timestamp }, happening);
  },

  reply: (event, reply) => ({
    ...(reply.denial ? { decision: "deny", reason: reply.denial } : commonReply(event, reply)),
    ...(reply.request ? { systemMessage: "Logbook asks the agent whether this work is worth a note." } : {}),
  }),
};

function lifecycle(event: string, payload: unknown): Happening | undefined {
  const shape = { source: text, prompt: text, trigger: text, reason: text, stop_hook_active: flag };
  const { source = "startup", prompt, trigger, reason = "", stop_hook_active } = fieldsOf(payload, shape);
  switch (event) {
    case "SessionStart":
      return { kind: "start", source, isDeaf: source === "clear" };
    case "BeforeAgent":
      // A headless prompt starts with what SessionStart injected.
      return promptEvent(prompt?.replace(/^<hook_context>[\s\S]*?<\/hook_context>\s*/, ""));
    case "PreCompress":
      return trigger === "manual" ? { kind: "compaction" } : undefined;
    case "AfterAgent":
      return { kind: "stop", mayAsk: !stop_hook_active };
    case "SessionEnd":
      return { kind: "end", reason };
    default:
      return undefined;
  }
}

function toolUse(event: string, payload: unknown): Happening | undefined {
  const call = fieldsOf(payload, { tool_name: text, tool_input: anything, tool_response: anything });
  const input = fieldsOf(call.tool_input, { file_path: text, command: text, is_background: flag, todos: anything });
  if (event === "BeforeTool") return beforeCommandEvent(input.command);
  const part = fieldsOf(call.tool_input, { start_line: number, end_line: number, old_string: text, new_string: text });
  const { llmContent, returnDisplay, error } = fieldsOf(call.tool_response, {
    llmContent: text,
    returnDisplay: anything,
    error: anything,
  });
  if (error) return undefined;
  // The input may say only `plan.md`, of a file outside the repository.
  const file = fieldsOf(returnDisplay, { filePath: text }).filePath ?? input.file_path;
  switch (call.tool_name) {
    case "read_file":
      return fileEvent("read", file, linesBetween(part.start_line, part.end_line));
    case "write_file":
      return fileEvent("written", file);
    case "replace":
      return fileEvent("edited", file, replacement(part.old_string, part.new_string));
    case "run_shell_command":
      return commandEvent(input.command, input.is_background ? undefined : exitOf(llmContent ?? ""), llmContent);
    case "exit_plan_mode":
      return planEvent(approvedPlan(String(returnDisplay)));
    case "write_todos": {
      const todos = listOf(input.todos, { description: text, status: text });
      return { kind: "todos", todos: todos.map(({ description, status }) => ({ title: description, status })) };
    }
    default:
      return undefined;
  }
}

/** The status stands after the output, and only if it is not 0. */
function exitOf(result: string): number | undefined {
  const ending = result.slice(-400);
  if (!result.includes("Output: ") || /^Signal: \w+$/m.test(ending)) return undefined;
  return Number(
    ending.match(
      /\nExit Code: (\d+)(?:\n(?:Background PIDs|Process Group PGID): .*)*(?:\n<\/untrusted_context>)?\s*$/,
    )?.[1] ?? 0,
  );
}

function approvedPlan(display: string): string | undefined {
  const path = display.match(/^Plan approved: (.+\.md)$/)?.[1];
  const stat = path ? fs.statSync(path, { throwIfNoEntry: false }) : undefined;
  return path && stat?.isFile() && stat.size <= LIMITS.inputBytes ? readText(path) : undefined;
}
