// Written from Antigravity's documents and its users' reports. It has never been run against the client.
import fs from "node:fs";
import { join } from "node:path";
import { linesBetween } from "../journal/file-parts.ts";
import { sha256 } from "../platform/hash.ts";
import { parseJsonOrUndefined } from "../platform/json.ts";
import { commandEvent, eventOf, fileEvent, type Happening, promptEvent } from "./events.ts";
import { anything, fieldsOf, flag, listOf, number, text } from "./fields.ts";
import type { Host } from "./host.ts";
import { linesAt } from "./transcript.ts";
import { COMMON_SKILLS, HOOK_SECONDS, mcpCommand, mcpPart } from "./wiring.ts";

/** Not PreToolUse, where a hook must approve a call or deny it, and Logbook approves none. */
const EVENTS = ["SessionStart", "PreInvocation", "PostToolUse", "Stop"];
const TOOLS = "view_file|write_to_file|replace_file_content|multi_replace_file_content|run_command";

/** Its app, its editor and its command line each keep a folder in Gemini CLI's. */
export function hasAntigravity(userHome: string): boolean {
  const names = ["antigravity", "antigravity-ide", "antigravity-cli", "config"];
  return names.some((name) => fs.existsSync(join(userHome, ".gemini", name)));
}

export const antigravity: Host = {
  name: "antigravity",
  title: "Antigravity",
  programs: ["agy", "antigravity"],
  home: (_env, userHome) => join(userHome, ".gemini", "config"),
  hasBeenRun: (_env, userHome) => hasAntigravity(userHome),
  skills: { local: COMMON_SKILLS, user: "skills" },
  leftToDo: "Start a new conversation, and trust the folder.",
  isUntested: true,
  hearsLater: true,

  parts(launch) {
    const entries = EVENTS.map((event) => {
      const hook = { type: "command", command: launch.cmdHook("antigravity", event), timeout: HOOK_SECONDS };
      return { event, entry: event === "PostToolUse" ? { matcher: TOOLS, hooks: [hook] } : hook };
    });
    return [
      {
        what: "hooks",
        places: { local: ".agents/hooks.json", user: "hooks.json" },
        content: { form: "hooks", entries, key: "logbook" },
      },
      mcpPart({ local: ".agents/mcp_config.json", user: "mcp_config.json" }, mcpCommand(launch)),
    ];
  },

  readEvent(event, payload) {
    const shape = { conversationId: text, cwd: text, workspacePaths: anything, stepIdx: number, toolCall: anything };
    const { conversationId, cwd, workspacePaths, stepIdx, toolCall } = fieldsOf(payload, shape);
    const [root] = Array.isArray(workspacePaths) ? workspacePaths.filter((path) => typeof path === "string") : [];
    const { Cwd } = fieldsOf(fieldsOf(toolCall, { args: anything }).args, { Cwd: text });
    const happening = happeningOf(event, payload);
    // The prompt comes again with each step of its turn.
    const call = happening?.kind === "prompt" ? sha256(happening.prompt).slice(0, 16) : stepIdx?.toString();
    return eventOf({ session: conversationId, cwd: Cwd || cwd || root, call }, happening);
  },

  reply(event, { context, request }, payload) {
    if (request) return { decision: "continue", reason: request };
    // A version that does not send the prompt fails on a system message, and keeps the other kind for one turn.
    const isRecent = event === "SessionStart" || fieldsOf(payload, { lastUserInput: text }).lastUserInput !== undefined;
    const step = isRecent ? { systemMessage: { systemMessage: context } } : { ephemeralMessage: context };
    return context ? { injectSteps: [step] } : {};
  },
};

function happeningOf(event: string, payload: unknown): Happening | undefined {
  const shape = { invocationNum: number, terminationReason: text, fullyIdle: flag, continuationActive: flag };
  const { invocationNum = 0, terminationReason = "", fullyIdle, continuationActive } = fieldsOf(payload, shape);
  switch (event) {
    case "SessionStart":
      return { kind: "start", source: "startup" };
    case "PreInvocation":
      // It runs before each request to the model, and brings the notes on what the tools have touched since.
      return (invocationNum <= 1 && promptEvent(promptIn(payload))) || { kind: "files" };
    case "PostToolUse": {
      const use = toolUse(payload);
      return use && { ...use, isDeaf: true };
    }
    case "Stop": {
      const wasCutShort = /error|cancel|max_/i.test(terminationReason);
      return { kind: "stop", mayAsk: !wasCutShort && !continuationActive && fullyIdle !== false };
    }
    default:
      return undefined;
  }
}

/** The content of the last step in the transcript whose line matches. */
function stepIn(payload: unknown, line: RegExp): string | undefined {
  const found = linesAt("end", fieldsOf(payload, { transcriptPath: text }).transcriptPath).findLast((one) =>
    line.test(one),
  );
  return fieldsOf(parseJsonOrUndefined(found ?? ""), { content: text }).content;
}

function promptIn(payload: unknown): string | undefined {
  const input = fieldsOf(payload, { lastUserInput: text }).lastUserInput ?? stepIn(payload, /"type": ?"USER_INPUT"/);
  return input
    ?.replace(/^\s*<USER_REQUEST>/, "")
    .split("</USER_REQUEST>")[0]
    ?.trim();
}

const LINES = { StartLine: number, EndLine: number };

function toolUse(payload: unknown): Happening | undefined {
  const { toolCall, stepIdx, error } = fieldsOf(payload, { toolCall: anything, stepIdx: number, error: text });
  const { name, args } = fieldsOf(toolCall, { name: text, args: anything });
  const input = fieldsOf(args, {
    AbsolutePath: text,
    TargetFile: text,
    CommandLine: text,
    ReplacementChunks: anything,
  });
  if (name === "run_command") {
    // A command that fails need not be an error of the tool's, so no error is no pass.
    const output = stepIn(payload, new RegExp(`"step_index": ?${Math.trunc(stepIdx ?? -1)}\\b`)) ?? "";
    const exit = (error?.match(/exit status (\d+)/) ?? output.match(/^\s*The command exited with code (\d+)/m))?.[1];
    return commandEvent(input.CommandLine, exit === undefined ? undefined : Number(exit), output);
  }
  if (error) return undefined;
  const lines = listOf(input.ReplacementChunks ?? [args], LINES).flatMap((one) =>
    linesBetween(one.StartLine, one.EndLine),
  );
  if (name === "view_file") return fileEvent("read", input.AbsolutePath, lines);
  if (name === "write_to_file") return fileEvent("written", input.TargetFile);
  return name?.endsWith("replace_file_content") ? fileEvent("edited", input.TargetFile, lines) : undefined;
}
