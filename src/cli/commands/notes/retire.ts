import { retireNote } from "../../../api/notes/upkeep.ts";
import type { Definition } from "../../define.ts";
import { option } from "../../flags.ts";
import { upkeepLines } from "../../render/upkeep.ts";

export const command: Definition = {
  usage: "retire <id>",
  summary: "say that a note no longer holds",
  options: [option("--why <text>", "the reason; required")],
  examples: ['logbook retire 7f3a9c01 --why "The vendor fixed it in v3"'],
  async run(context, { id, why = "" }: { id: string; why?: string }) {
    const view = await retireNote(context, id, { why });
    context.out.result(view, (style) => upkeepLines("retired", view, style));
  },
};
