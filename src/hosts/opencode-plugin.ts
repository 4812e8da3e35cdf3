import { pluginHead } from "./plugin.ts";
import type { Launch } from "./wiring.ts";

/** The module that OpenCode loads. */
export function pluginText(launch: Launch): string {
  return `${pluginHead(launch, "opencode")}
const TOOLS = ["read", "write", "edit", "multiedit", "apply_patch", "bash", "todowrite"];

export const Logbook = async ({ directory, client }) => {
  // The user's copy of this file and the project's are both loaded.
  const served = (globalThis.logbookClients ??= new WeakSet());
  if (served.has(client)) return {};
  served.add(client);
  const started = new Set();
  const ask = async (event, payload) => {
    const { context, toUser } = await hook(event, { cwd: directory, ...payload });
    if (toUser) client.tui.showToast({ body: { message: toUser, variant: "info" } }).catch(() => {});
    return context;
  };

  return {
    config: async (config) => {
      config.mcp = { logbook: { type: "local", command: ${JSON.stringify(launch.server)} }, ...config.mcp };
    },
    "shell.env": async ({ sessionID }, { env }) => {
      if (sessionID) env.OPENCODE_SESSION_ID = sessionID;
    },
    "chat.message": async ({ sessionID: session }, { message, parts }) => {
      const typed = parts.filter((part) => part.type === "text" && !part.synthetic);
      if (!typed[0]) return;
      const atStart = started.has(session) ? undefined : await ask("start", { session });
      started.add(session);
      const prompt = typed.map((part) => part.text).join("\\n");
      const text = [atStart, await ask("prompt", { session, call: message.id, prompt })].filter(Boolean).join("\\n");
      if (text) parts.push({ ...typed[0], id: \`\${parts.at(-1).id}l\`, text, synthetic: true });
    },
    "tool.execute.before": async ({ tool, sessionID: session, callID: call }, { args }) => {
      const denial = tool === "bash" && (await ask("before-command", { session, call, command: args.command }));
      if (denial) throw new Error(denial);
    },
    "tool.execute.after": async ({ tool, sessionID: session, callID: call, args }, result) => {
      if (!TOOLS.includes(tool)) return;
      const output = tool === "bash" ? result.output : "";
      const context = await ask("tool", { session, call, tool, args, exit: result.metadata?.exit, output });
      if (context) result.output += \`\\n\\n\${context}\`;
    },
    event: async ({ event }) => {
      if (event.type === "session.compacted") await ask("compaction", { session: event.properties.sessionID });
    },
  };
};
`;
}
