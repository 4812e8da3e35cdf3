import { appendEvents } from "../../journal/append.ts";
import { requireWriter } from "../../store/store.ts";
import { changeTasks } from "../../tasks/edit/edit.ts";
import { addSummary } from "../../tasks/edit/jot-and-summary.ts";
import type { Summary } from "../../tasks/model/results.ts";
import { summariesOf } from "../../tasks/views/summaries.ts";
import type { Caller } from "../caller.ts";
import { plainStoreOf } from "../open.ts";

/** Keeps a summary for the next briefing, and closes the session, which leaves its claims free to be taken over. */
export async function endSession(caller: Caller, text?: string): Promise<{ summary: Summary | null }> {
  const store = await plainStoreOf(caller);
  requireWriter(store);
  const saved =
    text === undefined
      ? undefined
      : await changeTasks(store, caller, (edit) => {
          const added = addSummary(edit, { text });
          return summariesOf(edit).find(({ id }) => id === added);
        });
  const { session, agent = "" } = caller;
  if (session) appendEvents(store, session, [{ event_type: "session_end", agent, summary: text ?? "Session ended" }]);
  return { summary: saved ?? null };
}
