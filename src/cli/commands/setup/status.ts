import { type Status, status } from "../../../api/setup/status.ts";
import { describeHeldBack } from "../../../api/sharing/words.ts";
import { groupDigits, plural } from "../../../platform/text.ts";
import type { Definition } from "../../define.ts";
import { repeatable } from "../../flags.ts";
import { dashboardRows } from "../../render/dashboard.ts";
import { labelled } from "../../render/layout.ts";
import { writerLine } from "../../render/writers.ts";

const MOST_WRITERS = 12;

export const command: Definition = {
  usage: "status",
  summary: "show what is private, shared and waiting",
  options: [repeatable("-t, --tag <tag>", "count only the tasks and inbox lines with this tag")],
  async run(context, { tag }: { tag?: string[] }) {
    const { out } = context;
    const result = await status(context, { tags: tag });
    out.result(result, (style) => [
      ...labelled(dashboardRows(result.tasks), style.bold, out.width),
      "",
      ...labelled(rowsOf(result), style.bold, out.width),
    ]);
  },
};

function rowsOf({ initialised, user, device, remote, notes, rules, unpushed, writers }: Status): [string, string][] {
  const counted = (count: number, text: string): string => (count > 0 ? text.replace("#", groupDigits(count)) : "");
  const writerLines = writers.slice(0, MOST_WRITERS).map(writerLine);
  const heldBack = writers.flatMap(describeHeldBack);
  const capped = (lines: readonly string[], total: number): string =>
    [...lines, counted(total - MOST_WRITERS, "and # more: `logbook trust`")].join("\n").trimEnd();
  return [
    [
      "You",
      initialised
        ? `user ${user}, device ${device}`
        : "not set up; run `logbook setup`, or `logbook init` for the commands alone",
    ],
    ["Remote", remote ? `${remote.name} (${remote.url})` : "none, so notes stay in this clone"],
    [
      "Private",
      plural(notes.private, "note") +
        counted(notes.pending, ", # waiting for a commit") +
        counted(notes.private, " (`logbook review`)") +
        counted(notes.inferred, "; # inferred from commits"),
    ],
    ["Shared", plural(notes.shared, "note") + counted(notes.published, ", # from this clone")],
    ["Upkeep", notes.upkeep > 0 ? `${plural(notes.upkeep, "private record")} (\`logbook publish --all\`)` : ""],
    [
      "Unplaced",
      notes.unplaced > 0 ? `${plural(notes.unplaced, "note")} with no commit here (\`logbook list --stale\`)` : "",
    ],
    [
      "Rules",
      counted(rules.shown, "# at the start of each session") +
        counted(
          rules.overflow,
          "; # more overflow the cap, and are left out. Shorten or retire some (`logbook list --kind rule`)",
        ),
    ],
    ["Unpushed", unpushed ? "published changes wait for `logbook sync`" : ""],
    ["Skipped", notes.skipped > 0 ? `${plural(notes.skipped, "record")}; \`logbook doctor\` says why` : ""],
    ["Writers", capped(writerLines, writers.length)],
    ["Held back", capped(heldBack.slice(0, MOST_WRITERS), heldBack.length)],
  ];
}
