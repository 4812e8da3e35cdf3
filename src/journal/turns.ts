// Counts a session's prompts, without keeping them, and knows an event that two hooks deliver.
import fs from "node:fs";
import { join } from "node:path";
import { createOnce, makeFolder, readLines } from "../platform/files.ts";
import { sessionFolder } from "../store/sessions.ts";
import type { Store } from "../store/store.ts";

export function turnsPath(store: Store, session: string): string {
  return join(sessionFolder(store, session), "turns");
}

/** `call` names the prompt, so that two deliveries count once. */
export function countTurn(store: Store, session: string, call: string | undefined): void {
  makeFolder(sessionFolder(store, session));
  fs.appendFileSync(turnsPath(store, session), `${call ?? Math.random()}\n`);
}

/** Null before the first prompt. */
export function currentTurn(store: Store, session: string): number | null {
  return new Set(readLines(turnsPath(store, session))).size || null;
}

/** Two hooks for one event start within this time of each other. */
const SAME_MOMENT = 3000;

/** For an event that has no id, and may rightly come again later. */
export function isFirstDelivery(store: Store, session: string, name: string): boolean {
  const path = join(sessionFolder(store, session), `${name}-${currentTurn(store, session) ?? 0}`);
  if (createOnce(path)) return true;
  if (Date.now() - fs.statSync(path).mtimeMs < SAME_MOMENT) return false;
  fs.utimesSync(path, new Date(), new Date());
  return true;
}
