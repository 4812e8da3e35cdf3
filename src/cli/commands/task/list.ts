import { holdingNotices } from "../../../api/notices.ts";
import { listTaskLines, listTasks } from "../../../api/tasks/list.ts";
import type { TaskFilter } from "../../../api/tasks/words.ts";
import type { Definition } from "../../define.ts";
import { option, repeatable } from "../../flags.ts";
import { inColumns } from "../../render/tasks.ts";

export const command: Definition = {
  usage: "list",
  summary: "list open tasks, the ready ones first",
  options: [
    option("-a, --all", "closed ones too"),
    option("--status <statuses>", "only these, split by commas"),
    repeatable("-t, --tag <tag>", "only those with this tag"),
    option("--assignee <who>", "only theirs: me, none, an e-mail address, a user id or a name"),
    option("--parent <slug>", "only its subtasks"),
  ],
  async run(context, { tag, ...filter }: TaskFilter & { tag?: string[] }) {
    const { out } = context;
    const { caller } = holdingNotices(context, out.wantsJson ? ["no-tasks"] : []);
    const wanted = { ...filter, tags: tag };
    if (out.wantsJson) return out.result(await listTasks(caller, wanted), () => []);
    const lines = await listTaskLines(caller, wanted);
    out.result(lines, (style) => inColumns(lines, style, out.width));
  },
};
