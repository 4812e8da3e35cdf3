// VS Code's own agent. It loads Copilot CLI's hook file, but sends and reads other shapes.
import fs from "node:fs";
import { join } from "node:path";
import { type FilePart, linesBetween, replacement } from "../journal/file-parts.ts";
import { unique } from "../platform/lists.ts";
import { lifecycle } from "./claude-code.ts";
import { copilot, copilotHooks } from "./copilot.ts";
import { beforeCommandEvent, commonReply, eventOf, fileEvent, type Happening, patchEvent } from "./events.ts";
import { anything, fieldsOf, flag, listOf, number, text } from "./fields.ts";
import type { Host } from "./host.ts";
import { COMMON_SKILLS, mcpCommand } from "./wiring.ts";

/** Where Copilot CLI's name for an event differs by more than its first letter. */
const NAMES: Readonly<Record<string, string>> = { userPromptSubmitted: "UserPromptSubmit", agentStop: "Stop" };

function nameOf(event: string): string {
  return Object.hasOwn(NAMES, event) ? String(NAMES[event]) : event.replace(/^./, (first) => first.toUpperCase());
}

function userFolder(env: NodeJS.ProcessEnv, userHome: string): string {
  const onMac = process.platform === "darwin" && join(userHome, "Library", "Application Support");
  const desktop = join(onMac || env.APPDATA || env.XDG_CONFIG_HOME || join(userHome, ".config"), "Code", "User");
  // In a container, in WSL and over SSH.
  const remote = join(userHome, ".vscode-server", "data", "User");
  return !fs.existsSync(desktop) && fs.existsSync(remote) ? remote : desktop;
}

export const vscode: Host = {
  name: "vscode",
  title: "VS Code",
  programs: ["code", "code-insiders"],
  home: userFolder,
  skills: { local: COMMON_SKILLS, user: `~/${COMMON_SKILLS}` },
  leftToDo: "Open the folder, trust it, and start a new chat.",
  sharesHooks: true,

  parts(launch, { env }) {
    const hooks = copilotHooks(launch);
    const server = { path: ["servers", "logbook"], value: { type: "stdio", ...mcpCommand(launch) } };
    return [
      { ...hooks, places: { ...hooks.places, user: join(copilot.home(env, "~"), hooks.places.user) } },
      {
        what: "mcp",
        places: { local: ".vscode/mcp.json", user: "mcp.json" },
        content: { form: "json", settings: [server] },
      },
    ];
  },

  borrowsHooks({ transcript_path, hook_event_name, hookEventName, timestamp, tool_use_id }, installedFor) {
    if (/copilot-chat[\\/]/i.test(String(transcript_path)) || hookEventName !== undefined) return true;
    // Copilot CLI names an event in its payload only if the hook file spells it as Claude Code does.
    if (installedFor === copilot) return hook_event_name !== undefined && hook_event_name !== "PreCompact";
    return timestamp !== undefined && tool_use_id !== undefined && transcript_path === undefined;
  },

  readEvent(event, payload) {
    const ids = { session_id: text, sessionId: text, cwd: text, tool_use_id: text, timestamp: text };
    const { session_id, sessionId, cwd, tool_use_id, timestamp } = fieldsOf(payload, ids);
    return eventOf(
      { session: session_id ?? sessionId, cwd, call: tool_use_id ?? timestamp },
      happeningOf(nameOf(event), payload),
    );
  },

  reply(event, reply) {
    const hookEventName = nameOf(event);
    if (!reply.request) return commonReply(hookEventName, reply);
    return { hookSpecificOutput: { hookEventName, decision: "block", reason: reply.request } };
  },
};

function happeningOf(event: string, payload: unknown): Happening | undefined {
  if (event === "SessionStart") return { kind: "start", source: "startup" };
  if (event === "PreCompact") return { kind: "compaction" };
  // A subagent's later calls do not say whose they are, so it has no context of its own here.
  if (!event.endsWith("ToolUse")) return event === "SubagentStart" ? undefined : lifecycle(event, payload, {});
  const use = toolUse(payload);
  if (event === "PostToolUse") return use;
  if (use?.kind === "command") return beforeCommandEvent(use.command);
  // It does not wait for a hook after a tool, whose answer so comes a step late. A file's notes go with the call itself.
  if (use?.kind !== "files") return undefined;
  return { kind: "files", read: [use.read, use.written, use.edited].flatMap((files) => files ?? []), parts: use.parts };
}

const EDIT = { filePath: text, oldString: text, newString: text };

function toolUse(payload: unknown): Happening | undefined {
  const call = fieldsOf(payload, { tool_name: text, tool_input: anything, tool_response: text });
  const shape = {
    ...EDIT,
    startLine: number,
    endLine: number,
    replacements: anything,
    input: text,
    todoList: anything,
  };
  const input = fieldsOf(call.tool_input, shape);
  switch (call.tool_name) {
    case "read_file":
      return fileEvent("read", input.filePath, linesBetween(input.startLine, input.endLine));
    case "create_file":
      return fileEvent("written", input.filePath);
    case "replace_string_in_file":
    case "insert_edit_into_file":
    case "edit_notebook_file":
      return fileEvent("edited", input.filePath, replacement(input.oldString, input.newString));
    case "multi_replace_string_in_file":
      return severalEdits(input.replacements);
    case "apply_patch":
      return patchEvent(input.input);
    case "run_in_terminal":
      return terminalUse(call.tool_input, call.tool_response ?? "");
    case "manage_todo_list":
      return { kind: "todos", todos: listOf(input.todoList, { title: text, status: text }) };
    default:
      return undefined;
  }
}

function severalEdits(replacements: unknown): Happening {
  const edits = listOf(replacements, EDIT);
  const parts = edits.flatMap(({ filePath: file, oldString, newString }) =>
    file ? replacement(oldString, newString).map((part): FilePart & { file: string } => ({ ...part, file })) : [],
  );
  return { kind: "files", edited: unique(edits.flatMap(({ filePath }) => filePath ?? [])), parts };
}

/** Most versions do not say how a command ended, so its output must tell. */
function terminalUse(input: unknown, output: string): Happening | undefined {
  const { command, mode, isBackground } = fieldsOf(input, { command: text, mode: text, isBackground: flag });
  const exit = output.slice(-300).match(/^Command exited with code (\d+)$/m)?.[1];
  const hasEnded = mode !== "async" && !isBackground && !/\bterminal (?:execution )?ID\b/i.test(output);
  return command
    ? { kind: "command", command, exit: exit === undefined ? undefined : Number(exit), output, hasEnded }
    : undefined;
}
