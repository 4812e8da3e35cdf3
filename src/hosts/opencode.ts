// OpenCode has no command hooks. A small plugin passes its events on, and puts our answer where the model reads it.
import { join } from "node:path";
import { linesFrom, replacement } from "../journal/file-parts.ts";
import { commandEvent, eventOf, fileEvent, type Happening, patchEvent } from "./events.ts";
import { anything, fieldsOf, listOf, number, text } from "./fields.ts";
import type { Host } from "./host.ts";
import { pluginText } from "./opencode-plugin.ts";
import { passedOn } from "./plugin.ts";
import { COMMON_SKILLS } from "./wiring.ts";

export const opencode: Host = {
  name: "opencode",
  title: "OpenCode",
  programs: ["opencode"],
  home: (env, userHome) => join(env.XDG_CONFIG_HOME || join(userHome, ".config"), "opencode"),
  skills: { local: COMMON_SKILLS, user: "skills" },
  leftToDo: "Start a new session.",

  parts: (launch) => [
    {
      what: "hooks",
      places: { local: ".opencode/plugins/logbook.js", user: "plugins/logbook.js" },
      content: { form: "file", text: pluginText(launch) },
    },
  ],

  readEvent(event, payload) {
    const { session, cwd, call } = fieldsOf(payload, { session: text, cwd: text, call: text });
    return eventOf({ session, cwd, call }, event === "tool" ? toolUse(payload) : passedOn(event, payload));
  },

  reply: (_event, { context, toUser, denial }) => ({ context: denial ?? context, toUser }),
};

function toolUse(payload: unknown): Happening | undefined {
  const { tool, args, exit, output } = fieldsOf(payload, { tool: text, args: anything, exit: number, output: text });
  const input = fieldsOf(args, { filePath: text, command: text, patchText: text, todos: anything });
  const part = fieldsOf(args, { offset: number, limit: number, oldString: text, newString: text });
  switch (tool) {
    case "read":
      return fileEvent("read", input.filePath, linesFrom(part.offset, part.limit));
    case "write":
      return fileEvent("written", input.filePath);
    case "edit":
    case "multiedit":
      return fileEvent("edited", input.filePath, replacement(part.oldString, part.newString));
    case "apply_patch":
      return patchEvent(input.patchText);
    case "bash":
      return commandEvent(input.command, exit, output);
    case "todowrite": {
      const todos = listOf(input.todos, { content: text, status: text });
      return { kind: "todos", todos: todos.map(({ content, status }) => ({ title: content, status })) };
    }
    default:
      return undefined;
  }
}
