// The entry of the hooks. It prints nothing but its answer, and the launcher then exits 0 whatever happened.

import fs from "node:fs";
import { resolve } from "node:path";
import { afterFailedHook, afterHook } from "../api/hooks/after.ts";
import { respondInPlace } from "../api/hooks/places.ts";
import { callingHost } from "../hosts/registry.ts";
import { isObject } from "../platform/json.ts";
import type { Outcome } from "../platform/outcome.ts";
import { readPayload } from "./payload.ts";

interface Arguments {
  readonly agent: string;
  readonly event: string | undefined;
  readonly folder: string | undefined;
}

/** `launcher` is the path of bin/logbook.js. */
export async function main(args: readonly string[], launcher: string): Promise<Outcome> {
  let [folder, source] = [".", "unknown"];
  try {
    const given = parseArguments(args);
    folder = given.folder ?? folder;
    source = callingHost(given.agent, undefined).name;
    const payload = readPayload();
    const host = callingHost(given.agent, payload);
    const name = given.event ?? String(isObject(payload) && payload.hook_event_name);
    const event = host.readEvent(name, payload, process.env);
    if (!event) return "failed";
    if (event.cwd && !given.folder && fs.existsSync(event.cwd)) folder = event.cwd;
    // Several hosts set it.
    const started = process.env.CLAUDE_PROJECT_DIR;
    const respond = host.hearsLater ? (await import("../api/hooks/put-off.ts")).respondOrPutOff : respondInPlace;
    const reply = await respond({ launcher, host: host.name, event, folder: resolve(folder), started });
    const hasReply = Object.values(reply).some(Boolean);
    if (hasReply) fs.writeSync(1, `${JSON.stringify(host.reply(name, reply, payload))}\n`);
    afterHook(folder, host.name, name, launcher);
    return hasReply ? "done" : "nothing-to-say";
  } catch (error) {
    afterFailedHook(folder, source, args.join(" "), error);
    return "failed";
  }
}

/** `hook <agent> <event>`, or the Python tool's `capture --event <event> --agent <agent>`. */
function parseArguments(args: readonly string[]): Arguments {
  if (!args.some((arg) => arg.startsWith("-")))
    return { agent: args[1] ?? "claude-code", event: args[2], folder: undefined };
  const text = { type: "string" } as const;
  const options = { event: text, agent: text, folder: { ...text, short: "C" } };
  const { parseArgs } = process.getBuiltinModule("node:util");
  const { values, positionals } = parseArgs({ args: [...args], options, allowPositionals: true });
  return {
    agent: values.agent ?? positionals[1] ?? "claude-code",
    event: values.event ?? positionals[2],
    folder: values.folder,
  };
}
