import { confirmNote } from "../../../api/notes/upkeep.ts";
import type { Definition } from "../../define.ts";
import { option } from "../../flags.ts";
import { upkeepLines } from "../../render/upkeep.ts";

export const command: Definition = {
  usage: "confirm <id>",
  summary: "say that a note still holds for the code as it is now",
  options: [option("--why <text>", "why it still holds")],
  examples: ["logbook confirm 7f3a9c01"],
  async run(context, { id, why }: { id: string; why?: string }) {
    const view = await confirmNote(context, id, { why });
    context.out.result(view, (style) => upkeepLines("confirmed", view, style));
  },
};
