import { findTasks } from "../../../api/tasks/find.ts";
import { EXIT } from "../../../platform/errors.ts";
import type { Definition } from "../../define.ts";
import { option } from "../../flags.ts";
import { taskLines } from "../../render/tasks.ts";

export const command: Definition = {
  usage: "find <words...>",
  summary: "search titles, bodies, decisions, activity and links",
  options: [
    option("--status <statuses>", "only these"),
    option("--since <time>", "only those changed since, such as 7d"),
  ],
  async run(context, args: { words: string[]; status?: string; since?: string }) {
    const { out } = context;
    const found = await findTasks(context, args.words.join(" "), { status: args.status, since: args.since });
    const lines: Parameters<typeof out.result>[1] = (style) =>
      taskLines(found, style, out.width).flatMap((line, at) => {
        const match = found[at]?.match;
        return match && match.in !== "title" ? [line, style.dim(`  ${match.in}: ${match.text}`)] : [line];
      });
    out.result(found, lines, found.length > 0 ? EXIT.done : EXIT.noMatch);
    if (found.length === 0 && !out.wantsJson) out.notice("No task has all of those words.");
  },
};
