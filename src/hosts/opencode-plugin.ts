import { HOOK_SECONDS, type Launch } from "./wiring.ts";

/** The module that OpenCode loads. It holds no logic of ours, so it need not change when Logbook does. */
export function pluginText({ argv, server }: Launch): string {
  return `// Written by \`logbook setup\`. It passes OpenCode's events to \`logbook hook opencode <event>\`.
import { execFile } from "node:child_process";

const LOGBOOK = ${JSON.stringify(argv)};
const TOOLS = ["read", "write", "edit", "multiedit", "apply_patch", "bash", "todowrite"];

export const Logbook = async ({ directory, client }) => {
  // The user's copy of this file and the project's are both loaded.
  const served = (globalThis.logbookClients ??= new WeakSet());
  if (served.has(client)) return {};
  served.add(client);
  const started = new Set();
  const ask = (event, payload) =>
    new Promise((resolve) => {
      const args = [...LOGBOOK.slice(1), "hook", "opencode", event];
      const child = execFile(LOGBOOK[0], args, { cwd: directory, timeout: ${HOOK_SECONDS * 1000} }, (_error, stdout) => resolve(stdout));
      child.stdin.on("error", () => {}).end(JSON.stringify({ cwd: directory, ...payload }));
    })
      .then((stdout) => {
        const { context, toUser } = JSON.parse(stdout);
        if (toUser) client.tui.showToast({ body: { message: toUser, variant: "info" } }).catch(() => {});
        return context;
      })
      .catch(() => undefined);

  return {
    config: async (config) => {
      config.mcp = { logbook: { type: "local", command: ${JSON.stringify(server)} }, ...config.mcp };
    },
    "shell.env": async ({ sessionID }, { env }) => {
      if (sessionID) env.OPENCODE_SESSION_ID = sessionID;
    },
    "chat.message": async ({ sessionID: session }, { message, parts }) => {
      const typed = parts.filter((part) => part.type === "text" && !part.synthetic);
      const atStart = started.has(session) ? undefined : await ask("start", { session });
      started.add(session);
      const prompt = typed.map((part) => part.text).join("\\n");
      const text = [atStart, await ask("prompt", { session, call: message.id, prompt })].filter(Boolean).join("\\n");
      if (text && typed[0]) parts.push({ ...typed[0], id: \`\${parts.at(-1).id}l\`, text, synthetic: true });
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
