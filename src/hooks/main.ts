// The entry of the hook bundle. It prints nothing but its answer, and the launcher then exits 0 whatever happened.
import fs from "node:fs";
import { resolve } from "node:path";
import { parseArgs } from "node:util";
import { locateRepository } from "../git/repository.ts";
import { requireHost } from "../hosts/registry.ts";
import { isObject } from "../platform/json.ts";
import { configPath } from "../store/config.ts";
import { recordHookError } from "../store/hook-log.ts";
import { storeDir } from "../store/store.ts";
import { answer } from "./answer.ts";
import { readPayload } from "./payload.ts";

interface Call {
  readonly agent: string;
  readonly event: string | undefined;
  readonly folder: string | undefined;
}

/** True if it injected anything. `launcher` is the path of bin/logbook.js. */
export async function main(args: readonly string[], launcher: string): Promise<boolean> {
  let folder = ".";
  try {
    const call = parseCall(args);
    folder = call.folder ?? folder;
    const payload = await readPayload();
    const host = requireHost(call.agent);
    const name = call.event ?? String(isObject(payload) && payload.hook_event_name);
    const event = host.readEvent(name, payload);
    if (event?.cwd && !call.folder && fs.existsSync(event.cwd)) folder = event.cwd;
    const digest = event && (await answer(resolve(folder), event, launcher));
    if (digest) fs.writeSync(1, `${host.reply(name, digest)}\n`);
    return Boolean(digest);
  } catch (error) {
    leaveForDoctor(folder, args, error);
    return false;
  }
}

/** `hook <agent> <event>`, or the Python tool's `capture --event <event> --agent <agent>`. */
function parseCall(args: readonly string[]): Call {
  if (!args.some((arg) => arg.startsWith("-")))
    return { agent: args[1] ?? "claude-code", event: args[2], folder: undefined };
  const text = { type: "string" } as const;
  const options = { event: text, agent: text, folder: { ...text, short: "C" } };
  const { values, positionals } = parseArgs({ args: [...args], options, allowPositionals: true });
  return {
    agent: values.agent ?? positionals[1] ?? "claude-code",
    event: values.event ?? positionals[2],
    folder: values.folder,
  };
}

function leaveForDoctor(folder: string, args: readonly string[], error: unknown): void {
  const repo = locateRepository(resolve(folder));
  if (repo && fs.existsSync(configPath(storeDir(repo)))) recordHookError(storeDir(repo), args.join(" "), error);
}
