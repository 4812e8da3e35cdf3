import { type Definition, option, repeatable } from "../define.ts";

export const EXCHANGE_COMMANDS: readonly Definition[] = [
  {
    usage: "mcp",
    summary: "serve notes and tasks to an agent, over MCP on stdio",
    examples: ["claude mcp add logbook -- logbook mcp", "logbook -C ~/shop mcp"],
    load: () => import("../commands/mcp.ts"),
  },
];

/** These join the `task` family. */
export const exchangeTaskCommands: readonly Definition[] = [
  {
    usage: "capture [file]",
    summary: "queue the steps of a Markdown plan, from a file or stdin; none is added twice",
    options: [
      repeatable("--tag <tag>", "tag each new task"),
      option("--priority <priority>", "1 (highest) to 5, or high, medium or low"),
      option("--parent <slug>", "put them under this task"),
    ],
    examples: ["logbook task capture < plan.md", "logbook task capture docs/plan.md --tag uploads"],
    load: () => import("../commands/task/capture.ts"),
  },
];
