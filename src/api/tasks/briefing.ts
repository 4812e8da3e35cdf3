import { groupBy } from "../../platform/lists.ts";
import { inboxOf } from "../../tasks/inbox/inbox.ts";
import type { Briefing, Section } from "../../tasks/model/results.ts";
import { headingOf } from "../../tasks/model/statuses.ts";
import { firstIds, isDormant, isOpen } from "../../tasks/storage/stubs.ts";
import { recentActivity } from "../../tasks/views/activity.ts";
import { summariesOf } from "../../tasks/views/summaries.ts";
import type { Caller } from "../caller.ts";
import { readingTasks } from "./read.ts";

/** Tells where the work stands. `limit` is how many tasks of each section, and how many lines of activity. */
export async function getBriefing(caller: Caller, { limit = 10 }: { limit?: number } = {}): Promise<Briefing> {
  return readingTasks(caller, (backlog) => {
    const [now, known] = [Date.now(), new Set(["", ...backlog.statuses.map(({ name }) => name)])];
    // A plan is told by its steps.
    const open = backlog.stubs().filter((stub) => isOpen(stub) && !stub.traits.outline);
    const awake = open.filter((stub) => !isDormant(stub, now));
    const groups = groupBy(awake, ({ group, status }) => (group === 0 || !known.has(status) ? status : ""));
    const section = (heading: string, name: string): Section[] => {
      const all = groups.get(name) ?? [];
      return all.length > 0 ? [{ heading, count: all.length, tasks: backlog.inListOrder(firstIds(all, limit)) }] : [];
    };
    const named = (kind: string): string[] => backlog.statuses.flatMap((one) => (one.kind === kind ? [one.name] : []));
    const strays = [...groups.keys()].filter((status) => !known.has(status)).sort();
    return {
      summary: summariesOf(backlog).at(-1) ?? null,
      sections: [
        ...[...named("active"), ...named("open")].flatMap((name) => section(headingOf(name), name)),
        ...section("Blocked", ""),
        ...strays.flatMap((name) => section(`${headingOf(name)} (not in config)`, name)),
      ],
      activity: recentActivity(backlog, limit),
      dormant: open.length - awake.length,
      inbox: inboxOf(backlog).length,
    };
  });
}
