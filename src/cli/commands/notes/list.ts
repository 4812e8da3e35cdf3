import { type ListOptions, listNotes } from "../../../api/notes/list.ts";
import { holdingNotices } from "../../../api/notices.ts";
import type { Definition } from "../../define.ts";
import { amount, filters, option } from "../../flags.ts";
import { noteList } from "../../render/notes.ts";

export const command: Definition = {
  usage: "list",
  summary: "list notes, recent first",
  options: [
    ...amount(),
    option("--stale", "only notes whose code has changed or gone, or whose commit cannot be found"),
    option("--no-inferred", "leave out the notes copied from commits"),
    ...filters(),
  ],
  examples: ["logbook list --scope private", "logbook list --path models/marts --since 30d"],
  async run(context, options: ListOptions) {
    const { out } = context;
    const views = await listNotes(holdingNotices(context, out.wantsJson ? ["no-match"] : []).caller, options);
    out.result(views, (style) => noteList(views, style, out.width));
  },
};
