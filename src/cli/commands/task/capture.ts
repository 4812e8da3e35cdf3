import { holdingNotices } from "../../../api/notices.ts";
import { captureTasks } from "../../../api/tasks/capture.ts";
import { usageError } from "../../../platform/errors.ts";
import { plural } from "../../../platform/text.ts";
import type { Definition } from "../../define.ts";
import { option, repeatable } from "../../flags.ts";
import { taskLines } from "../../render/tasks.ts";
import { readNamed } from "../../task-body.ts";

interface Args {
  readonly file?: string;
  readonly tag?: string[];
  readonly priority?: string;
  readonly parent?: string;
}

export const command: Definition = {
  usage: "capture [file]",
  summary: "queue the steps of a Markdown plan, from a file or stdin; none is added twice",
  options: [
    repeatable("--tag <tag>", "tag each new task"),
    option("--priority <priority>", "1 (highest) to 5, or high, medium or low"),
    option("--parent <slug>", "put them under this task"),
  ],
  examples: ["logbook task capture < plan.md", "logbook task capture docs/plan.md --tag uploads"],
  async run(context, { file, tag, priority, parent }: Args) {
    if (file === undefined && context.interactive)
      throw usageError("no-plan", "No plan was given.", "Name a Markdown file, or pipe one in.");
    const { caller, held } = holdingNotices(context, ["captured-before"]);
    // Spec Kit and OpenSpec keep a `tasks.md` in a folder that is named for the change.
    const title = file?.match(/(?:specs|changes)[\\/]([^\\/]+)[\\/]tasks\.md$/)?.[1]?.replaceAll("-", " ");
    const added = await captureTasks(caller, await readNamed(context, file ?? "-"), {
      tags: tag,
      priority,
      parent,
      title,
    });
    context.out.result(added, (style) => [
      [`queued ${plural(added.length, "task")}`, ...[...held.values()].map(({ message }) => message)].join("; "),
      ...taskLines(added, style, context.out.width),
    ]);
  },
};
