// pi has no command hooks. A small extension passes its events on, and puts our answer where the model reads it.
import { join } from "node:path";
import { linesFrom, replacement } from "../journal/file-parts.ts";
import { commandEvent, eventOf, fileEvent, type Happening } from "./events.ts";
import { anything, fieldsOf, flag, listOf, number, text } from "./fields.ts";
import type { Host } from "./host.ts";
import { extensionText } from "./pi-extension.ts";
import { passedOn } from "./plugin.ts";
import { COMMON_SKILLS } from "./wiring.ts";

export const pi: Host = {
  name: "pi",
  title: "pi",
  programs: ["pi"],
  home: (env, userHome) => env.PI_CODING_AGENT_DIR || join(userHome, ".pi", "agent"),
  skills: { local: COMMON_SKILLS, user: "skills" },
  leftToDo: "Start a new session, and trust the project.",

  parts: (launch) => [
    {
      what: "hooks",
      places: { local: ".pi/extensions/logbook.js", user: "extensions/logbook.js" },
      content: { form: "file", text: extensionText(launch) },
    },
  ],

  readEvent(event, payload) {
    const { session, cwd, call, isNested } = fieldsOf(payload, {
      session: text,
      cwd: text,
      call: text,
      isNested: flag,
    });
    const happening = event === "tool" ? toolUse(payload) : passedOn(event, payload);
    return eventOf({ session, cwd, call }, happening && { ...happening, isDeaf: isNested });
  },

  reply: (_event, reply) => reply,
};

function toolUse(payload: unknown): Happening | undefined {
  const { tool, args, exit, output } = fieldsOf(payload, { tool: text, args: anything, exit: number, output: text });
  const input = fieldsOf(args, { path: text, offset: number, limit: number, edits: anything, command: text });
  // It reads a path with or without the mark of a mention.
  const file = input.path?.replace(/^@/, "");
  switch (tool) {
    case "read":
      return fileEvent("read", file, linesFrom(input.offset, input.limit));
    case "write":
      return fileEvent("written", file);
    case "edit": {
      const edits = listOf(input.edits, { oldText: text, newText: text });
      return fileEvent(
        "edited",
        file,
        edits.flatMap(({ oldText, newText }) => replacement(oldText, newText)),
      );
    }
    default:
      return commandEvent(input.command, exit, output);
  }
}
