import { endSession } from "../../tasks/end-session.ts";
import type { Context } from "../context.ts";
import { readNamed } from "../task-body.ts";
import { actorOfShell, taskStoreOf } from "../task-context.ts";

export async function run(context: Context, args: { summary?: string }): Promise<void> {
  const text = args.summary === "-" ? await readNamed(context, "-") : args.summary;
  const summary = await endSession(taskStoreOf(context), actorOfShell(), text);
  context.out.result({ summary }, () => [
    summary
      ? "Saved. The next session's briefing starts with this summary."
      : "The session is closed, with no summary.",
  ]);
}
