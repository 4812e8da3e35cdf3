import type { Definition } from "../define.ts";

export const EXCHANGE_COMMANDS: readonly Definition[] = [
  {
    usage: "mcp",
    summary: "serve notes and tasks to an agent, over MCP on stdio",
    examples: ["claude mcp add logbook -- logbook mcp", "logbook -C ~/shop mcp"],
    load: () => import("../commands/mcp.ts"),
  },
];

/** These join the `task` family. */
export const exchangeTaskCommands: readonly Definition[] = [];
