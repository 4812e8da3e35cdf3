import { holdingNotices } from "../../../api/notices.ts";
import { listTasks } from "../../../api/tasks/list.ts";
import type { TaskFilter } from "../../../api/tasks/words.ts";
import type { Definition } from "../../define.ts";
import { option, repeatable } from "../../flags.ts";
import { taskLines } from "../../render/tasks.ts";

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
    const tasks = await listTasks(caller, { ...filter, tags: tag });
    out.result(tasks, (style) => taskLines(tasks, style, out.width));
  },
};
