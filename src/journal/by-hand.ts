// An event that a person or a script logs.
import { usageError } from "../platform/errors.ts";
import { codePointCount, snakeCase } from "../platform/text.ts";
import { sessionName } from "../store/sessions.ts";
import { requireWriter, type Store } from "../store/store.ts";
import { appendEvents } from "./append.ts";
import { EVENT_LIMITS, EVENT_TYPES } from "./event.ts";
import { maskSecrets } from "./mask.ts";
import type { SessionEvent } from "./read.ts";
import { MANUAL_SESSION } from "./streams.ts";
import { currentTurn } from "./turns.ts";

export interface HandEvent {
  readonly type: string | undefined;
  readonly summary: string;
  readonly files: readonly string[];
  readonly agent: string;
  readonly iteration: number | undefined;
  readonly session: string | undefined;
}

const EXAMPLE = 'For example: logbook journal add --type test_pass "Checked the upload by hand"';

export async function logByHand(store: Store, given: HandEvent): Promise<SessionEvent> {
  requireWriter(store);
  const { files, agent, session = MANUAL_SESSION } = given;
  const event_type = snakeCase(given.type ?? "manual");
  if (!/^[a-z][a-z\d_]{0,39}$/.test(event_type))
    throw usageError(
      "bad-type",
      `"${given.type}" is no event type.`,
      `Use a word of your own, or one of: ${EVENT_TYPES.join(", ")}.`,
    );
  if (given.summary.trim() === "") throw usageError("no-summary", "Say what happened.", EXAMPLE);
  if (codePointCount(given.summary) > EVENT_LIMITS.summary || files.length > EVENT_LIMITS.files) {
    const limits = `An event holds at most ${EVENT_LIMITS.summary} characters and ${EVENT_LIMITS.files} files.`;
    throw usageError("too-long", limits, "Shorten it, or record the rest with `logbook note`.");
  }
  const summary = await maskSecrets(given.summary, store.config.deny);
  const iteration = given.iteration ?? currentTurn(store, session);
  const [stored] = appendEvents(store, session, [{ event_type, agent, iteration, summary, files }], { flush: true });
  if (!stored) throw new Error("the event was taken for a repeat");
  return { ...stored, session: sessionName(session) };
}
