import { sep } from "node:path";
import { type SourceReport, STATUSES_PATH } from "../../api/setup/import-export.ts";
import { oneLine, plural, shorten } from "../../platform/text.ts";
import type { Style } from "../style.ts";

const TITLES: Record<SourceReport["format"], string> = {
  "markdown-backlog": "Markdown backlog",
  beads: "beads",
  "backlog-md": "Backlog.md",
  github: "GitHub Issues",
  "claude-memory": "Claude Code memory",
  worklog: "worklog",
  changelog: "Director Mode changelog",
  logbook: "Logbook export",
};

const NOUNS: readonly (readonly [item: keyof SourceReport["added"], one: string, many?: string])[] = [
  ["notes", "note"],
  ["tasks", "task"],
  ["task_changes", "change to tasks", "changes to tasks"],
  ["dependencies", "dependency", "dependencies"],
  ["parents", "tie to a parent", "ties to a parent"],
  ["links", "link"],
  ["decisions", "decision"],
  ["entries", "activity entry", "activity entries"],
  ["summaries", "session summary", "session summaries"],
  ["inbox_lines", "inbox line"],
  ["journal_events", "journal event"],
];

const MOST_TASKS = 20;
const MOST_PROBLEMS = 50;

export function countsText(counts: SourceReport["added"]): string {
  return NOUNS.flatMap(([item, one, many]) => (counts[item] ? [plural(counts[item], one, many)] : [])).join(", ");
}

export function reportLines(reports: readonly SourceReport[], cwd: string, style: Style): string[] {
  const near = (text: string): string => oneLine(text.replaceAll(cwd + sep, ""));
  return reports.flatMap(({ format, path, added, present, new_tasks, brings_statuses, remarks, problems }) => {
    const tasks = new_tasks.slice(0, MOST_TASKS);
    const widest = (key: "slug" | "status"): number => Math.min(40, Math.max(...tasks.map((task) => task[key].length)));
    const gravestFirst = problems.toSorted((a, b) => Number(b.skipped) - Number(a.skipped));
    const more = (count: number): string[] =>
      count > 0 ? [style.dim(`and ${count} more; --json lists them all`)] : [];
    const lines = [
      `new: ${countsText(added) || "nothing"}`,
      ...tasks.map(
        ({ slug, status, title }) =>
          `  ${style.cyan(slug.padEnd(widest("slug")))}  ${status.padEnd(widest("status"))}  ${shorten(title, 60)}`,
      ),
      ...more(new_tasks.length - MOST_TASKS).map((line) => `  ${line}`),
      ...(countsText(present) ? [style.dim(`here already: ${countsText(present)}`)] : []),
      ...(brings_statuses ? [`its statuses go to ${STATUSES_PATH}, a new file`] : []),
      ...remarks,
      ...gravestFirst
        .slice(0, MOST_PROBLEMS)
        .map(
          ({ where, message, skipped }) =>
            `${skipped ? style.red("left out:") : style.yellow("warning:")} ${near(`${where}: ${message}`)}`,
        ),
      ...more(problems.length - MOST_PROBLEMS),
    ];
    return [`${style.bold(TITLES[format])}  ${near(path)}`, ...lines.map((line) => `  ${line}`), ""];
  });
}
