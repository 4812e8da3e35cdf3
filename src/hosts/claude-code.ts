import { join } from "node:path";
import { type FilePart, linesFrom, replacement } from "../journal/file-parts.ts";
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
import { HOOK_SECONDS, hookGroups, mcpCommand, mcpPart } from "./wiring.ts";

const EDITS = "Edit|Write|MultiEdit|NotebookEdit";
const SHELLS = "Bash|PowerShell";

const EVENTS = {
  SessionStart: undefined,
  UserPromptSubmit: undefined,
  PostToolUse: `Read|${EDITS}|${SHELLS}|ExitPlanMode|TodoWrite|TaskCreate|TaskUpdate`,
  PostToolUseFailure: SHELLS,
  SubagentStart: undefined,
  Stop: undefined,
  SessionEnd: undefined,
};

const LOCAL = ".claude/settings.local.json";

export const claudeCode: Host = {
  name: "claude-code",
  title: "Claude Code",
  programs: ["claude"],
  home: (env, userHome) => env.CLAUDE_CONFIG_DIR || join(userHome, ".claude"),
  skills: { local: ".claude/skills", user: "skills" },
  leftToDo: "Start a new session.",

  parts: (launch, { env, beforeEdits }) => [
    {
      what: "hooks",
      places: { local: LOCAL, shared: ".claude/settings.json", user: "settings.json" },
      content: hookGroups({ ...EVENTS, PreToolUse: beforeEdits ? `${EDITS}|${SHELLS}` : SHELLS }, (event) => ({
        command: launch.hook("claude-code", event),
        timeout: HOOK_SECONDS,
      })),
    },
    mcpPart(
      { local: ".mcp.json", user: env.CLAUDE_CONFIG_DIR ? ".claude.json" : "../.claude.json" },
      mcpCommand(launch),
    ),
    {
      what: "mcp",
      // A permission is each person's own to give.
      isPersonal: true,
      places: { local: LOCAL, user: "settings.json" },
      content: {
        form: "json",
        settings: [
          { path: ["enabledMcpjsonServers"], value: "logbook", isItem: true },
          { path: ["permissions", "allow"], value: "mcp__logbook", isItem: true },
        ],
      },
    },
  ],

  readEvent(event, payload, env) {
    const ids = { session_id: text, cwd: text, prompt_id: text, tool_use_id: text, agent_id: text, agent_type: text };
    const { session_id, cwd, prompt_id, tool_use_id, agent_id, agent_type = "" } = fieldsOf(payload, ids);
    const subagent = agent_id ? { id: agent_id, type: agent_type } : undefined;
    const occasion = { session: session_id, cwd, call: tool_use_id ?? prompt_id, subagent };
    return eventOf(occasion, event.includes("ToolUse") ? toolUse(event, payload) : lifecycle(event, payload, env));
  },

  // At Stop, context continues the turn with a neutral line, where `decision: block` shows an error.
  reply: (event, reply) => commonReply(event, reply.request ? { context: reply.request } : reply),
};

/** As under `claude -p`, where nobody sees a hook's line. */
export function isUnattended(env: NodeJS.ProcessEnv): boolean {
  return env.CLAUDE_CODE_SESSION_ATTENDED === "0" || Boolean(env.CLAUDE_CODE_ENTRYPOINT?.startsWith("sdk"));
}

/** Codex names and shapes these events the same way. */
export function lifecycle(event: string, payload: unknown, env: NodeJS.ProcessEnv): Happening | undefined {
  const shape = { source: text, prompt: text, reason: text, stop_hook_active: flag, background_tasks: anything };
  const { source = "startup", prompt, reason = "", stop_hook_active, background_tasks } = fieldsOf(payload, shape);
  switch (event) {
    case "SessionStart":
      return { kind: "start", source };
    case "UserPromptSubmit":
      // Nobody typed a notification: it reports a background job.
      return prompt?.startsWith("<task-notification>") ? undefined : promptEvent(prompt);
    case "SubagentStart":
      return { kind: "subagent" };
    case "Stop": {
      const isStillWorking = Array.isArray(background_tasks) && background_tasks.length > 0;
      return { kind: "stop", mayAsk: !stop_hook_active && !isUnattended(env) && !isStillWorking };
    }
    case "SessionEnd":
      return { kind: "end", reason };
    default:
      return undefined;
  }
}

function toolUse(event: string, payload: unknown): Happening | undefined {
  const shape = { tool_name: text, tool_input: anything, tool_response: anything, error: text, is_interrupt: flag };
  const { tool_name, tool_input, tool_response, error, is_interrupt } = fieldsOf(payload, shape);
  const { file_path, notebook_path, command } = fieldsOf(tool_input, {
    file_path: text,
    notebook_path: text,
    command: text,
  });
  const file = file_path ?? notebook_path;
  if (event === "PreToolUse") return fileEvent("read", file, partsIn(tool_input)) ?? beforeCommandEvent(command);
  if (event === "PostToolUseFailure") {
    const exit = is_interrupt ? undefined : error?.match(/^Exit code (\d+)/)?.[1];
    return commandEvent(command, exit === undefined ? undefined : Number(exit), error);
  }
  switch (tool_name) {
    case "Read":
      return fileEvent("read", file, partsIn(tool_input));
    case "Write":
      return fileEvent("written", file);
    case "Bash":
    case "PowerShell": {
      const result = fieldsOf(tool_response, { stdout: text, backgroundTaskId: text, interrupted: flag });
      return commandEvent(command, result.backgroundTaskId || result.interrupted ? undefined : 0, result.stdout);
    }
    case "ExitPlanMode":
      return planEvent(fieldsOf(tool_response, { plan: text }).plan ?? fieldsOf(tool_input, { plan: text }).plan);
    case "TodoWrite":
    case "TaskCreate":
    case "TaskUpdate":
      return todoUse(tool_input, tool_response);
    default:
      return EDITS.split("|").includes(tool_name ?? "") ? fileEvent("edited", file, partsIn(tool_input)) : undefined;
  }
}

/** Cursor gives its tools' arguments the same names. */
export function partsIn(input: unknown): FilePart[] {
  const { offset, limit, edits } = fieldsOf(input, { offset: number, limit: number, edits: anything });
  const changes = listOf(edits ?? [input], { old_string: text, new_string: text });
  return [...linesFrom(offset, limit), ...changes.flatMap((edit) => replacement(edit.old_string, edit.new_string))];
}

function todoUse(input: unknown, response: unknown): Happening {
  const { todos, taskId, subject, status } = fieldsOf(input, {
    todos: anything,
    taskId: text,
    subject: text,
    status: text,
  });
  const listed = listOf(todos, { content: text, status: text }).map((todo) => ({
    title: todo.content,
    status: todo.status,
  }));
  const id = taskId ?? fieldsOf(fieldsOf(response, { task: anything }).task, { id: text }).id;
  return { kind: "todos", todos: id ? [{ id, title: subject, status }] : listed };
}
