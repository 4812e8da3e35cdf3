import { holdingNotices } from "../../../api/notices.ts";
import { decideOnTask } from "../../../api/tasks/decide.ts";
import { somePaths } from "../../../platform/some-paths.ts";
import type { Definition } from "../../define.ts";
import { option, repeatable } from "../../flags.ts";

export const command: Definition = {
  usage: "decide <slug> <decision...>",
  summary: "record a decision, as a note tied to the task",
  options: [
    option("--why <text>", "the reason"),
    option("--rationale <text>", "the same as --why").hideHelp(),
    repeatable("--path <path>", "a file or folder that it is about; by default, the task's files"),
  ],
  examples: ['logbook task decide retry "Retry three times" --why "The proxy drops one chunk in fifty"'],
  async run(context, args: { slug: string; decision: string[]; why?: string; rationale?: string; path?: string[] }) {
    const { out } = context;
    const rationale = args.why ?? args.rationale;
    const { caller, held } = holdingNotices(context, ["decision-paths"]);
    const task = await decideOnTask(caller, args.slug, {
      decision: args.decision.join(" "),
      rationale,
      paths: args.path,
    });
    if (!rationale?.trim())
      out.notice("With no --why, this decision can be searched but will not reach an agent unasked.");
    out.result(task, (style) => [
      ...[...held.values()].map(({ names = [] }) => style.dim(`decision on ${somePaths(names)}`)),
      `recorded ${style.cyan(task.decision)}, a decision on ${style.cyan(task.slug)} (private)`,
    ]);
  },
};
