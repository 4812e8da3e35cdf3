import { serve } from "../../mcp/serve.ts";
import type { Definition } from "../define.ts";
import { option } from "../flags.ts";

export const command: Definition = {
  usage: "mcp",
  summary: "serve notes and tasks to an agent, over MCP on stdio",
  options: [
    option("--auto", "list the tools that the setting mcp_tools chooses, and none where Logbook is not set up"),
  ],
  examples: ["claude mcp add logbook -- logbook mcp", "logbook -C ~/shop mcp"],
  async run({ out, cwd, isNamed, interactive, launcher }, { auto = false }: { auto?: boolean }) {
    if (interactive)
      out.notice("Serving MCP on stdin and stdout; Ctrl-D ends it. `logbook setup` connects your agents.");
    serve({ cwd, isNamed, launcher, isAuto: auto });
  },
};
