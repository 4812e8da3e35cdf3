import fs from "node:fs";
import { sessionMemory } from "../../recall/inject/once-per-session.ts";
import { type CallInClone, wayTo } from "./call.ts";

/** A session that started outside a clone gets its rules when it first touches one of its files. */
export async function rulesOnArrival(here: CallInClone): Promise<string | undefined> {
  const { store, recipient, started, folder, event } = here;
  const origin = started && fs.existsSync(started) ? started : folder;
  if (!recipient || event.isDeaf || !wayTo(store.repo, origin)) return undefined;
  const isFirst = sessionMemory(store, recipient).claim("event-arrived");
  return isFirst ? (await import("./notes.ts")).owedRules(here) : undefined;
}
