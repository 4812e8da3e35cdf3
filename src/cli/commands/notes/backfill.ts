import { type BackfillOptions, backfill } from "../../../api/notes/backfill.ts";
import { plural } from "../../../platform/text.ts";
import type { Definition } from "../../define.ts";
import { option } from "../../flags.ts";

export const command: Definition = {
  usage: "backfill [range]",
  summary: "copy old commits into private, inferred notes",
  options: [option("--mine", "only your own commits")],
  examples: ["logbook backfill", "logbook backfill v1.0.0..HEAD --mine"],
  async run(context, { range, mine }: BackfillOptions) {
    const { commits, created } = await backfill(context, { range, mine });
    context.out.result({ commits, created }, () => [
      `${plural(created, "inferred note")} written for ${plural(commits, "commit")}. They are private and searchable. Only those that give a reason are injected.`,
    ]);
  },
};
