import { taskTree, taskTreeLines } from "../../../api/tasks/list.ts";
import type { Definition } from "../../define.ts";
import { option } from "../../flags.ts";
import { treeLines } from "../../render/tasks.ts";

export const command: Definition = {
  usage: "tree [slug]",
  summary: "show tasks under their parents",
  options: [option("-a, --all", "closed ones too")],
  async run(context, args: { slug?: string; all?: boolean }) {
    const { out } = context;
    const wanted = { root: args.slug, all: args.all };
    if (out.wantsJson) return out.result(await taskTree(context, wanted), () => []);
    const forest = await taskTreeLines(context, wanted);
    out.result(forest, (style) => treeLines(forest, style, out.width));
    if (forest.length === 0) out.notice("No task is open.");
  },
};
