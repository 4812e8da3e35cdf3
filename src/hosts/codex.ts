import { join } from "node:path";
import { lifecycle } from "./claude-code.ts";
import { executionOf, isScripted, lastPlan } from "./codex-transcript.ts";
import {
  beforeCommandEvent,
  commandEvent,
  commonReply,
  eventOf,
  type Happening,
  patchEvent,
  planEvent,
} from "./events.ts";
import { anything, fieldsOf, listOf, text } from "./fields.ts";
import type { Host } from "./host.ts";
import { COMMON_SKILLS, HOOK_SECONDS, hookGroups, mcpCommand } from "./wiring.ts";

const EVENTS = {
  SessionStart: undefined,
  UserPromptSubmit: undefined,
  PostToolUse: "Bash|apply_patch|update_plan",
  SubagentStart: undefined,
  Stop: undefined,
  SessionEnd: undefined,
  PreToolUse: "Bash",
};

export const codex: Host = {
  name: "codex",
  title: "Codex",
  programs: ["codex"],
  home: (env, userHome) => env.CODEX_HOME || join(userHome, ".codex"),
  skills: { local: COMMON_SKILLS, user: "skills" },
  leftToDo:
    "Start it here, trust the folder, and approve Logbook's hooks (/hooks). Until then it skips them in silence.",

  parts: (launch) => [
    {
      what: "hooks",
      places: { local: ".codex/hooks.json", user: "hooks.json" },
      content: hookGroups(EVENTS, (event) => ({
        command: launch.nativeHook("codex", event),
        // Codex allows no longer at the end.
        timeout: event === "SessionEnd" ? 3 : HOOK_SECONDS,
      })),
    },
    {
      what: "mcp",
      isAlsoUsers: true,
      places: { local: ".codex/config.toml", user: "config.toml" },
      content: {
        form: "toml",
        table: ["mcp_servers", "logbook"],
        value: { ...mcpCommand(launch), default_tools_approval_mode: "approve" },
      },
    },
  ],

  borrowsHooks: ({ turn_id, transcript_path }) =>
    typeof turn_id === "string" || /[\\/]rollout-[^\\/]*\.jsonl$/.test(String(transcript_path)),

  readEvent(event, payload) {
    const ids = { session_id: text, turn_id: text, tool_use_id: text, agent_id: text, agent_type: text };
    const fields = fieldsOf(payload, {
      ...ids,
      cwd: text,
      transcript_path: text,
      tool_name: text,
      tool_input: anything,
    });
    const { session_id, cwd, turn_id, tool_use_id, agent_id, agent_type = "", transcript_path: transcript } = fields;
    const subagent = agent_id ? { id: agent_id, type: agent_type } : undefined;
    const occasion = { session: session_id, cwd, call: tool_use_id ?? turn_id, subagent };
    if (!event.endsWith("ToolUse")) return eventOf(occasion, withTranscript(lifecycle(event, payload, {}), transcript));

    const { command, plan } = fieldsOf(fields.tool_input, { command: text, plan: anything });
    if (event === "PreToolUse")
      return fields.tool_name === "Bash" ? eventOf(occasion, beforeCommandEvent(command)) : undefined;
    switch (fields.tool_name) {
      case "apply_patch":
        return eventOf(occasion, patchEvent(command));
      case "update_plan": {
        const todos = listOf(plan, { step: text, status: text }).map(({ step, status }) => ({ title: step, status }));
        return eventOf(occasion, { kind: "todos", todos });
      }
      case "Bash": {
        const execution = executionOf(transcript, tool_use_id);
        const output = fieldsOf(payload, { tool_response: text }).tool_response;
        return eventOf({ ...occasion, cwd: execution.cwd ?? cwd }, commandEvent(command, execution.exit, output));
      }
      default:
        return undefined;
    }
  },

  reply: commonReply,
};

function withTranscript(happening: Happening | undefined, transcript: string | undefined): Happening | undefined {
  // Approving a plan sends this prompt, and no tool event.
  if (happening?.kind === "prompt" && happening.prompt === "Implement the plan.")
    return planEvent(lastPlan(transcript));
  if (happening?.kind === "stop") return { kind: "stop", mayAsk: happening.mayAsk && !isScripted(transcript) };
  return happening;
}
