// What the front ends share to word tasks. It loads nothing heavy, and runs in a browser too.
import { describeAge } from "../../platform/clock.ts";
import { oneLine, plural, shorten } from "../../platform/text.ts";
import { type Activity, type Briefing, DORMANT_DAYS } from "../../tasks/model/results.ts";
import { remarksOn, type Task } from "../../tasks/model/task.ts";

export * from "../../tasks/model/inputs.ts";
export * from "../../tasks/model/results.ts";
export { headingOf } from "../../tasks/model/statuses.ts";
export { describeAssignee, describeClaim, remarksOn, type Task, whyNotReady } from "../../tasks/model/task.ts";

export function describeActivity({ kind, text }: Activity): string {
  if (kind === "created" && text === "") return "created";
  return kind === "status" ? `moved to ${text}` : text;
}

/** As Markdown. */
export function briefingLines({ summary, sections, activity, inbox, dormant }: Briefing): string[] {
  const taskLine = (task: Task): string => {
    const remarks = shorten(remarksOn(task).join("; "), 200);
    return `- ${task.slug} (P${task.priority}): ${task.title}${remarks ? ` — ${remarks}` : ""}`;
  };
  const activityLine = (one: Activity): string =>
    `- ${describeAge(Date.parse(one.time))}, ${one.task ?? "project"}: ${shorten(oneLine(describeActivity(one)), 200)}`;
  const blocks = [
    summary ? [`Last session (${describeAge(Date.parse(summary.time))}): ${summary.text}`] : [],
    sections.length + dormant === 0 ? ["No task is open."] : [],
    ...sections.map(({ heading, count, tasks }) => [
      `## ${heading}`,
      ...tasks.map(taskLine),
      ...(count > tasks.length ? [`- and ${plural(count - tasks.length, "other")}`] : []),
    ]),
    dormant > 0 ? [`Untouched for ${DORMANT_DAYS} days: ${plural(dormant, "task")} (\`logbook triage\`).`] : [],
    activity.length > 0 ? ["## Recent activity", ...activity.map(activityLine)] : [],
    inbox > 0 ? [`The inbox has ${plural(inbox, "line")} to triage.`] : [],
  ];
  return blocks.filter((block) => block.length > 0).flatMap((block, at) => (at > 0 ? ["", ...block] : block));
}
export { lineOf, type TaskLine } from "../../tasks/model/task.ts";
