// What a session is told unasked: the state of the backlog, and the notes on the current work.
import fs from "node:fs";
import { join } from "node:path";
import type { Reply } from "../../hosts/events.ts";
import { createOnce } from "../../platform/files.ts";
import { sha256 } from "../../platform/hash.ts";
import { sessionMemory } from "../../recall/inject/once-per-session.ts";
import { sessionFolder } from "../../store/sessions.ts";
import type { CallInClone } from "./call.ts";
import { attempt } from "./record.ts";

export function joined(...texts: readonly (string | undefined | false)[]): string {
  return texts.filter(Boolean).join("\n");
}

export async function briefAtStart(here: CallInClone, source: string): Promise<Reply> {
  const { briefingFor } = await import("./tasks.ts");
  const { notesAtStart } = await import("./notes.ts");
  const briefing = await briefingFor(here);
  const notes = await notesAtStart(here, briefing?.activeTitle ?? "", source !== "compact");
  // A resumed session still has what it was told.
  const isNews =
    briefing && sessionMemory(here.store, here.recipient).claim(`event-${sha256(briefing.context).slice(0, 16)}`);
  return {
    context: joined(isNews && briefing.context, notes.context, await adviceFor(here)),
    toUser: source === "compact" ? undefined : joined(briefing?.message, notes.toUser),
  };
}

function owedPath({ store, recipient }: CallInClone): string | undefined {
  return recipient && join(sessionFolder(store, recipient), "briefing-owed");
}

/** Some hosts take no context at the moment when they drop theirs, so the briefing comes with the next prompt. */
export function oweBriefing(here: CallInClone): void {
  const path = owedPath(here);
  if (path) attempt(here, () => createOnce(path));
}

export async function owedBriefing(here: CallInClone): Promise<string | undefined> {
  const path = owedPath(here);
  if (!path || !fs.existsSync(path)) return undefined;
  attempt(here, () => fs.rmSync(path, { force: true }));
  const { briefingFor } = await import("./tasks.ts");
  return joined(
    (await briefingFor(here))?.context,
    await (await import("./notes.ts")).owedRules(here),
    await adviceFor(here),
  );
}

async function adviceFor({ store, recipient }: CallInClone): Promise<string | false> {
  const isDue =
    store.config.throwaway && store.config.ask_for_reasons && sessionMemory(store, recipient).claim("event-throwaway");
  return isDue && (await import("./throwaway.ts")).THROWAWAY_ADVICE;
}
