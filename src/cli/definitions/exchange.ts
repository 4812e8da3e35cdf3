import { type Definition, option, repeatable } from "../define.ts";

export const EXCHANGE_COMMANDS: readonly Definition[] = [
  {
    usage: "mcp",
    summary: "serve notes and tasks to an agent, over MCP on stdio",
    examples: ["claude mcp add logbook -- logbook mcp", "logbook -C ~/shop mcp"],
    load: () => import("../commands/mcp.ts"),
  },
  {
    usage: "import [path]",
    summary: "bring in a Markdown backlog, worklog, a Director Mode changelog or an export",
    options: [option("-y, --yes", "do not ask"), option("--dry-run", "only show what it would add")],
    examples: ["logbook import", "logbook import ../old/.worklog/tasks.db --yes", "logbook import backup.jsonl"],
    load: () => import("../commands/import.ts"),
  },
  {
    usage: "export [file]",
    summary: "back up this clone's notes, tasks and journal as JSON Lines, unmasked",
    examples: ["logbook export ~/shop-logbook.jsonl", "logbook export | gzip > backup.jsonl.gz"],
    load: () => import("../commands/export.ts"),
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
  {
    usage: "export",
    summary: "write the tasks as Markdown files, by status, with an index",
    options: [
      option("--dir <folder>", "where to (default: logbook-tasks at the top of the repository)"),
      option("--shared", "only what is published, as a teammate sees it"),
    ],
    examples: ["logbook task export", "logbook task export --shared --dir docs/tasks"],
    load: () => import("../commands/task/export.ts"),
  },
];
