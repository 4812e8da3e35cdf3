// Qwen Code has Claude Code's events, and tools of its own.
import { join } from "node:path";
import { linesFrom, replacement } from "../journal/file-parts.ts";
import { lifecycle } from "./claude-code.ts";
import { beforeCommandEvent, commandEvent, commonReply, eventOf, fileEvent, type Happening } from "./events.ts";
import { anything, fieldsOf, listOf, number, text } from "./fields.ts";
import type { Host } from "./host.ts";
import { HOOK_SECONDS, hookGroups, mcpCommand, mcpPart } from "./wiring.ts";

const SHELL = "^run_shell_command$";

const EVENTS = {
  SessionStart: undefined,
  UserPromptSubmit: undefined,
  PreToolUse: SHELL,
  PostToolUse: "^(read_file|write_file|edit|run_shell_command|todo_write)$",
  PostToolUseFailure: SHELL,
  Stop: undefined,
  SessionEnd: undefined,
};

const SETTINGS = { local: ".qwen/settings.json", user: "settings.json" };

export const qwen: Host = {
  name: "qwen-code",
  title: "Qwen Code",
  programs: ["qwen"],
  home: (env, userHome) => env.QWEN_HOME || join(userHome, ".qwen"),
  skills: { local: ".qwen/skills", user: "skills" },
  leftToDo: "Start a new session, and approve the logbook MCP server if it asks.",

  parts: (launch) => [
    {
      what: "hooks",
      places: SETTINGS,
      content: hookGroups(EVENTS, (event) => ({
        name: "logbook",
        // On Windows its usual shell depends on the terminal that started it.
        ...(launch.isForWindows
          ? { command: launch.powershellHook("qwen-code", event), shell: "powershell" }
          : { command: launch.cmdHook("qwen-code", event) }),
        timeout: HOOK_SECONDS,
      })),
    },
    mcpPart(SETTINGS, { ...mcpCommand(launch), trust: true }),
  ],

  readEvent(event, payload) {
    const ids = { session_id: text, cwd: text, prompt_id: text, tool_use_id: text, agent_id: text, agent_type: text };
    const { session_id, cwd, prompt_id, tool_use_id, agent_id, agent_type = "" } = fieldsOf(payload, ids);
    const subagent = agent_id ? { id: agent_id, type: agent_type } : undefined;
    const occasion = { session: session_id, cwd, call: tool_use_id ?? prompt_id, subagent };
    return eventOf(occasion, event.includes("ToolUse") ? toolUse(event, payload) : lifecycle(event, payload, {}));
  },

  reply: commonReply,
};

function toolUse(event: string, payload: unknown): Happening | undefined {
  const call = fieldsOf(payload, { tool_name: text, tool_input: anything, tool_response: anything, error: text });
  const shape = { file_path: text, offset: number, limit: number, old_string: text, new_string: text };
  const input = fieldsOf(call.tool_input, { ...shape, command: text, todos: anything });
  if (event === "PreToolUse") return beforeCommandEvent(input.command);
  switch (call.tool_name) {
    case "read_file":
      // Its offset counts from 0.
      return fileEvent("read", input.file_path, linesFrom(input.offset && input.offset + 1, input.limit));
    case "write_file":
      return fileEvent("written", input.file_path);
    case "edit":
      return fileEvent("edited", input.file_path, replacement(input.old_string, input.new_string));
    case "run_shell_command": {
      const output = call.error ?? fieldsOf(call.tool_response, { llmContent: text }).llmContent;
      const exit = output?.slice(-1000).match(/^Exit Code: (\d+)\nSignal: /m)?.[1];
      return commandEvent(input.command, exit === undefined ? undefined : Number(exit), output);
    }
    case "todo_write": {
      const todos = listOf(input.todos, { content: text, status: text });
      return { kind: "todos", todos: todos.map(({ content, status }) => ({ title: content, status })) };
    }
    default:
      return undefined;
  }
}
