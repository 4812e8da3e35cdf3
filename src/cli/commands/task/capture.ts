import { usageError } from "../../../platform/errors.ts";
import { plural } from "../../../platform/text.ts";
import { capturePlan, noSteps } from "../../../tasks/capture/capture-plan.ts";
import type { Context } from "../../context.ts";
import { taskLines } from "../../render/tasks.ts";
import { readNamed } from "../../task-body.ts";
import { actorOfShell, taskStoreOf } from "../../task-context.ts";

interface Args {
  readonly file?: string;
  readonly tag?: string[];
  readonly priority?: string;
  readonly parent?: string;
}

export async function run(context: Context, { file, tag, priority, parent }: Args): Promise<void> {
  if (file === undefined && context.interactive)
    throw usageError("no-plan", "No plan was given.", "Name a Markdown file, or pipe one in.");
  const [store, markdown] = [taskStoreOf(context), await readNamed(context, file ?? "-")];
  const { added, steps } = await capturePlan(store, actorOfShell(), markdown, { tags: tag, priority, parent });
  if (steps === 0) throw noSteps();
  const earlier =
    steps > added.length ? `; ${plural(steps - added.length, "step was", "steps were")} captured before` : "";
  context.out.result(added, (style) => [
    `queued ${plural(added.length, "task")}${earlier}`,
    ...taskLines(added, style, context.out.width),
  ]);
}
