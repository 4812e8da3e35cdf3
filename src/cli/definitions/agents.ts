import { CATCH_UP_COMMAND } from "../../setup/catch-up.ts";
import { type Definition, option } from "../define.ts";

export const AGENT_COMMANDS: readonly Definition[] = [
  {
    usage: "install",
    summary: "add Logbook's hooks to an agent's settings",
    options: [
      option("--agent <name>", "the agent").default("claude-code"),
      option("--write", "change the file; without this, only show the difference"),
      option("--remove", "take the hooks out"),
      option("--pretool", "also inject the notes on a file when the agent edits it"),
      option("--path <file>", "the settings file, in place of the agent's usual one"),
    ],
    examples: ["logbook install --agent claude-code --write", "logbook install --agent claude-code --remove --write"],
    load: () => import("../commands/install.ts"),
  },
  {
    usage: "snippet",
    summary: "print text for a rules file such as AGENTS.md",
    examples: ["logbook snippet >> AGENTS.md"],
    load: () => import("../commands/snippet.ts"),
  },
  {
    usage: "hook <agent> <event>",
    summary: "answer an agent's hook: reads its JSON on stdin, and always exits 0",
    examples: ["logbook hook claude-code UserPromptSubmit < payload.json"],
    load: () => import("../commands/hook.ts"),
  },
  {
    usage: CATCH_UP_COMMAND,
    summary: "finish the indexing that a hook had no time for",
    hidden: true,
    load: () => import("../commands/catch-up.ts"),
  },
];
