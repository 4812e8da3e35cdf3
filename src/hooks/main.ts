// The entry of the hooks. It prints nothing but its answer, and the launcher then exits 0 whatever happened.
import fs from "node:fs";
import { resolve } from "node:path";
import { locateRepository } from "../git/repository.ts";
import { callingHost } from "../hosts/registry.ts";
import { isObject } from "../platform/json.ts";
import { configPath } from "../store/config.ts";
import { recordHookError, recordHookRun } from "../store/hook-log.ts";
import { storeDir } from "../store/store.ts";
import { readPayload } from "./payload.ts";
import { respond } from "./respond.ts";
import type { Runtime } from "./runtime.ts";

interface Arguments {
  readonly agent: string;
  readonly event: string | undefined;
  readonly folder: string | undefined;
}

/** True if it had an event to deal with. */
export async function main(args: readonly string[], runtime: Runtime): Promise<boolean> {
  let [folder, source] = [".", "unknown"];
  try {
    const given = parseArguments(args);
    folder = given.folder ?? folder;
    source = callingHost(given.agent, undefined).name;
    const payload = await readPayload();
    const host = callingHost(given.agent, payload);
    const name = given.event ?? String(isObject(payload) && payload.hook_event_name);
    const event = host.readEvent(name, payload, process.env);
    if (!event) return false;
    if (event.cwd && !given.folder && fs.existsSync(event.cwd)) folder = event.cwd;
    const reply = await respond({ ...runtime, host: host.name, event, folder: resolve(folder) });
    if (Object.values(reply).some(Boolean)) fs.writeSync(1, `${JSON.stringify(host.reply(name, reply))}\n`);
    inStore(folder, (dir) => recordHookRun(dir, host.name, name));
    return true;
  } catch (error) {
    inStore(folder, (dir) => recordHookError(dir, source, args.join(" "), error));
    return false;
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

function inStore(folder: string, write: (dir: string) => void): void {
  const repo = locateRepository(resolve(folder));
  if (repo && fs.existsSync(configPath(storeDir(repo)))) write(storeDir(repo));
}
