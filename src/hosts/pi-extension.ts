import { pluginHead } from "./plugin.ts";
import { type Launch, mcpCommand } from "./wiring.ts";

/** The module that pi loads. */
export function extensionText(launch: Launch): string {
  return `${pluginHead(launch, "pi")}
const SHELLS = ["bash", "powershell"];

export default function logbook(pi) {
  // The user's copy of this file and the project's are both loaded.
  if (pi.getMcpServers?.().some(({ name }) => name === "logbook")) return;
  pi.registerMcpServer?.("logbook", ${JSON.stringify({ ...mcpCommand(launch), exposure: "direct" })});

  const ask = async (event, ctx, payload) => {
    const reply = await hook(event, { cwd: ctx.cwd, session: ctx.sessionManager.getSessionId(), ...payload });
    if (reply.toUser && ctx.hasUI) ctx.ui.notify(reply.toUser, "info");
    return reply;
  };
  const message = (content) => ({ customType: "logbook", content, display: false });
  let source;

  // What a start brings can be given only with a prompt.
  pi.on("session_start", ({ reason }) => {
    source = reason === "resume" || reason === "reload" ? "resume" : "startup";
  });
  pi.on("before_agent_start", async ({ prompt }, ctx) => {
    const atStart = source && (await ask("start", ctx, { source })).context;
    source = undefined;
    const text = [atStart, (await ask("prompt", ctx, { prompt })).context].filter(Boolean).join("\\n");
    if (text) return { message: message(text) };
  });
  pi.on("tool_call", async ({ toolName, toolCallId: call, input }, ctx) => {
    const { denial } = SHELLS.includes(toolName) ? await ask("before-command", ctx, { call, command: input.command }) : {};
    if (denial) return { block: true, reason: denial };
  });
  pi.on("tool_result", async (event, ctx) => {
    const { toolName: tool, toolCallId: call, input: args, content, structuredContent } = event;
    const isShell = SHELLS.includes(tool);
    if (!isShell && (event.isError || !["read", "write", "edit"].includes(tool))) return;
    const output = isShell ? content.map(({ text }) => text ?? "").join("\\n") : "";
    // The model does not see the result of a call that a script of its own has made.
    const isNested = event.parentToolCallId !== undefined;
    const { context } = await ask("tool", ctx, { call, tool, args, exit: structuredContent?.exit_code, output, isNested });
    if (context) return { content: [...content, { type: "text", text: context }], structuredContent };
  });
  pi.on("agent_before_settle", async ({ entries }, ctx) => {
    const { request } = ctx.hasUI ? await ask("stop", ctx, { mayAsk: true }) : {};
    if (request) return { entries: [...entries, { type: "custom_message", ...message(request) }], continue: true };
  });
  pi.on("session_compact", async (_event, ctx) => void (await ask("compaction", ctx)));
  pi.on("session_shutdown", async ({ reason }, ctx) => void (source || (await ask("end", ctx, { reason }))));
}
`;
}
