import { shortId } from "../../../api/notes/words.ts";
import type { StatsOptions } from "../../../api/recall/stats.ts";
import { stats as readStats } from "../../../api/recall/stats.ts";
import { groupDigits, plural } from "../../../platform/text.ts";
import type { Definition } from "../../define.ts";
import { option } from "../../flags.ts";
import { labelled, tally } from "../../render/layout.ts";

const BAR_WIDTH = 30;

export const command: Definition = {
  usage: "stats",
  summary: "how much of the history has a reason, and what agents were shown",
  options: [option("--since <date>", "count what agents were shown from then on: 7d, yesterday, 2026-12-01")],
  examples: ["logbook stats --since 7d"],
  async run(context, options: StatsOptions) {
    const { out } = context;
    const stats = await readStats(context, options);
    const { commits, coverage, notes, recall } = stats;
    // Nearly all is not all.
    const percent = Math.min(Math.round(coverage * 100), coverage < 1 ? 99 : 100);
    const bar = "█".repeat(Math.ceil(coverage * BAR_WIDTH)).padEnd(BAR_WIDTH, "░");
    const rows = [
      [
        "Commits",
        tally({
          "with a reason": commits.with_reason,
          "with a note but no reason": commits.with_note - commits.with_reason,
          "inferred only": commits.inferred_only,
          "with no note": commits.total - commits.with_note - commits.inferred_only,
        }),
      ],
      ["Messages", tally({ "with a reason of their own": commits.reason_in_message })],
      ["Notes", tally({ ...stats.kinds, inferred: notes.inferred })],
      ["Placement", tally(stats.states)],
      ["Freshness", tally(stats.freshness)],
      [
        "Shown",
        `${plural(recall.digests, "digest")} in ${plural(recall.sessions, "session")}, ${plural(recall.characters, "character")}`,
      ],
      ["By source", tally(recall.sources)],
      ["Most shown", recall.most_shown.map(({ id, shown, topic }) => `${shortId(id)} ${shown}× ${topic}`).join("\n")],
    ] as const;
    const headline = `${groupDigits(commits.with_reason)} of ${plural(commits.total, "commit")} (${percent}%) have a note with a reason`;
    out.result(stats, (style) => [`${style.green(bar)} ${headline}`, "", ...labelled(rows, style.bold, out.width)]);
  },
};
