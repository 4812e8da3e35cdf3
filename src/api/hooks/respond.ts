// What each kind of event leads to. Most only add a line to the journal, so the rest is imported on demand.

import { locateRepository } from "../../git/repository.ts";
import type { Reply } from "../../hosts/events.ts";
import { asksForAnotherApproach, recordDesignTurn, signOfPlan } from "../../journal/design-turns.ts";
import { REQUEST_OPENING } from "../../journal/request-opening.ts";
import { countTurn, currentTurn, isFirstDelivery } from "../../journal/turns.ts";
import { hasSubject } from "../../recall/inject/has-subject.ts";
import { forgetSession } from "../../recall/inject/once-per-session.ts";
import { startFetchIfDue } from "../../setup/background.ts";
import { reminderAfterPush } from "./after-push.ts";
import { type Call, type CallInClone, inClone } from "./call.ts";
import { attempt, record } from "./record.ts";
import { briefAtStart, joined, oweBriefing, owedBriefing } from "./session-start.ts";
import { afterCommand, afterFiles, beforeCommand } from "./tool-use.ts";

export async function respond(call: Call): Promise<Reply> {
  const { event } = call;
  // These go to the repository of their files, wherever the session started.
  if (event.kind === "files") return { context: await afterFiles(call, event) };
  if (event.kind === "command")
    return { context: await afterCommand(call, event), toUser: reminderAfterPush(call, event) };
  if (event.kind === "before-command") return { denial: await beforeCommand(call, event.command) };
  const here = inClone(call, locateRepository(call.folder));
  if (!here) return {};
  switch (event.kind) {
    case "start":
      return atStart(here, event.source);
    case "prompt":
      return { context: await atPrompt(here, event.prompt) };
    case "subagent":
      return isFirst(here, "start") ? { context: await (await import("./notes.ts")).briefSubagent(here) } : {};
    case "stop":
      return { request: event.mayAsk ? await atStop(here) : undefined };
    case "compaction":
      forget(here);
      oweBriefing(here);
      return {};
    case "plan":
      attempt(here, () => recordDesignTurn(here.store, here.session, signOfPlan(event.markdown)));
      return (await import("./tasks.ts")).afterPlan(here, event.markdown);
    case "todos":
      return (await import("./tasks.ts")).afterTodos(here, event.todos);
    case "end":
      mark(here, "session_end", `Session ended${event.reason ? ` (${event.reason})` : ""}`);
      return {};
  }
}

function isFirst(here: CallInClone, name: string): boolean {
  const { store, recipient } = here;
  return (
    !recipient ||
    (attempt(here, () => isFirstDelivery(store, recipient, name.replace(/\W/g, "_").slice(0, 40))) ?? true)
  );
}

function forget(here: CallInClone): void {
  attempt(here, () => here.recipient && forgetSession(here.store, here.recipient));
}

/** With no prompt in between, a second end is a repeat of the first. */
function mark(here: CallInClone, event_type: "session_start" | "session_end", summary: string): void {
  record(here, [{ event_type, summary, call: `turn-${here.session && currentTurn(here.store, here.session)}` }]);
}

async function atStart(here: CallInClone, source: string): Promise<Reply> {
  if (!isFirst(here, `start-${source}`)) return {};
  if (source === "compact" || source === "clear") forget(here);
  if (source !== "compact") mark(here, "session_start", `Session started (${source})`);
  attempt(here, () => startFetchIfDue(here.store, here.launcher));
  if (!here.event.isDeaf) return briefAtStart(here, source);
  oweBriefing(here);
  return {};
}

async function atPrompt(here: CallInClone, prompt: string): Promise<string> {
  const { store, session, event } = here;
  if (prompt.startsWith(REQUEST_OPENING)) return "";
  // A host may give one id to all the prompts of a turn.
  const call = event.call && `${event.call}-${prompt.length}`;
  if (session) attempt(here, () => countTurn(store, session, call));
  if (asksForAnotherApproach(prompt)) attempt(here, () => recordDesignTurn(store, session, "rethink"));
  const notes = hasSubject(store.repo, prompt) ? await import("./notes.ts") : undefined;
  const digest = await notes?.digestFor(here, { prompt }, call);
  return joined(await owedBriefing(here), digest);
}

async function atStop(here: CallInClone): Promise<string | undefined> {
  const { store, session } = here;
  if (!session || !store.config.ask_for_reasons) return undefined;
  return (await import("./ask-for-reason.ts")).requestAtStop(here, session);
}
