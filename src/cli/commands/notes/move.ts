import { moveNote } from "../../../api/notes/upkeep.ts";
import type { Definition } from "../../define.ts";
import { option, repeatable } from "../../flags.ts";
import { upkeepLines } from "../../render/upkeep.ts";

export const command: Definition = {
  usage: "move <id>",
  summary: "say that a note is about other code now",
  options: [
    repeatable("--paths <paths...>", "files, folders and globs, or file:10-12 for lines"),
    option("--why <text>", "the reason"),
  ],
  examples: ["logbook move 7f3a9c01 --paths src/retry.ts:10-12"],
  async run(context, { id, paths = [], why }: { id: string; paths?: string[]; why?: string }) {
    const view = await moveNote(context, id, { paths, why });
    context.out.result(view, (style) => upkeepLines("moved", view, style));
  },
};
