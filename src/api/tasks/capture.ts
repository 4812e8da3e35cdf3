import { EXIT, LogbookError } from "../../platform/errors.ts";
import { plural } from "../../platform/text.ts";
import { capturePlan } from "../../tasks/capture/capture-plan.ts";
import type { CaptureOptions } from "../../tasks/model/inputs.ts";
import type { Task } from "../../tasks/model/task.ts";
import type { Caller } from "../caller.ts";
import { plainStoreOf } from "../open.ts";

/** Queues the steps of a Markdown plan as tasks, none of them twice. Gives those that are new. */
export async function captureTasks(
  caller: Caller,
  plan: string,
  options: CaptureOptions = {},
): Promise<readonly Task[]> {
  const { added, steps } = await capturePlan(await plainStoreOf(caller), caller, plan, options);
  if (steps === 0) {
    throw new LogbookError("no-steps", "The plan has no steps that are left to do.", {
      hint: "Give them as a numbered list, a checklist, or headings such as `## Step 1: Add the route`.",
      exit: EXIT.noMatch,
    });
  }
  const count = steps - added.filter(({ outline }) => !outline).length;
  const message = `${plural(count, "step was", "steps were")} captured before`;
  if (count > 0) caller.notify({ code: "captured-before", message, count });
  return added;
}
