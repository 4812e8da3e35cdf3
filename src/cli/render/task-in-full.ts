import { shortId } from "../../api/notes/words.ts";
import {
  describeActivity,
  describeAssignee,
  describeClaim,
  type Relative,
  type TaskInFull,
  whyNotReady,
} from "../../api/tasks/words.ts";
import { describeAge } from "../../platform/clock.ts";
import { plural } from "../../platform/text.ts";
import type { Style } from "../style.ts";
import { labelled } from "./layout.ts";

const MOST_ACTIVITY = 15;

export function taskInFull(task: TaskInFull, style: Style, width: number): string[] {
  const age = (time: string): string => describeAge(Date.parse(time));
  const list = <Item>(items: readonly Item[], line: (item: Item) => string): string => items.map(line).join("\n");
  const relatives = (tasks: readonly Relative[]): string =>
    list(tasks, ({ slug, title, status }) => `${slug}  ${title} (${status})`);
  const waiting =
    task.unpublished > 0
      ? `; ${plural(task.unpublished, "change waits", "changes wait")} for \`logbook task publish ${task.slug}\``
      : "";
  const older = task.activity.length - MOST_ACTIVITY;
  const head = [
    ["Status", `${task.status}${task.claim ? `, ${describeClaim(task.claim)}` : ""}`],
    [
      "Not ready",
      whyNotReady(task) === task.status
        ? ""
        : whyNotReady(task) + (task.blocked ? ` (blocked ${age(task.blocked.since)})` : ""),
    ],
    ["Assignee", describeAssignee(task)],
    ["Priority", String(task.priority)],
    ["Tags", task.tags.map((tag) => `#${tag}`).join(" ")],
    ["Parent", task.parent ?? ""],
    ["Source", task.source],
    ["Scope", task.scope + waiting],
    ["Ignored", task.ignored > 0 ? `${plural(task.ignored, "change")} by writers whom you do not trust` : ""],
    [
      "Overridden",
      list(task.overridden ?? [], (field) => `your edit of the ${field}: \`logbook task history ${task.slug}\``),
    ],
  ] as const;
  const tail = [
    ["Blockers", relatives(task.blockers)],
    ["Blocks", relatives(task.blocks)],
    ["Subtasks", relatives(task.subtasks)],
    ["Links", list(task.links, ({ url, label }) => `${url}${label ? `  ${label}` : ""}`)],
    [
      "Decisions",
      list(
        task.decisions,
        ({ id, decision, rationale }) =>
          `${shortId(id)}  ${decision}${rationale ? `\n          why: ${rationale}` : ""}`,
      ),
    ],
    ["Commits", list(task.commits, ({ commit, subject }) => `${commit.slice(0, 8)}  ${subject}`)],
    ["Notes", list(task.notes, ({ short_id, topic }) => `${short_id}  ${topic}`)],
    [
      "Activity",
      list(
        task.activity.slice(0, MOST_ACTIVITY),
        (one) => `${age(one.time)}${one.own ? "" : `, ${one.user}`}: ${describeActivity(one)}`,
      ) + (older > 0 ? `\nand ${plural(older, "older entry", "older entries")}` : ""),
    ],
  ] as const;
  return [
    `${style.cyan(task.slug)}  ${style.bold(task.title)}`,
    ...labelled(head, style.dim, width),
    ...(task.body ? ["", ...task.body.split("\n").map((line) => `  ${line}`.trimEnd()), ""] : []),
    ...labelled(tail, style.dim, width),
  ];
}
