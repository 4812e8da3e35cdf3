import { why } from "../../../api/recall/why.ts";
import { matchHeading } from "../../../api/recall/words.ts";
import { EXIT } from "../../../platform/errors.ts";
import type { Definition } from "../../define.ts";
import { amount } from "../../flags.ts";
import { noteList, sections } from "../../render/notes.ts";

export const command: Definition = {
  usage: "why <target>",
  summary: "the notes behind a file or a line, surest first",
  options: amount(),
  examples: ["logbook why models/marts/fct_revenue.sql:12", "logbook why src/retry.ts:10-20"],
  async run(context, { target, limit, all }: { target: string; limit: number; all?: boolean }) {
    const { out } = context;
    const views = await why(context, target, { limit, all });
    const file = target.replace(/^(\.\.?\/)+|:[\d-]+$/g, "");
    out.result(
      views,
      (style) => sections(views, matchHeading, style, (group) => noteList(group, style, out.width, file)),
      views.length > 0 ? EXIT.done : EXIT.noMatch,
    );
  },
};
