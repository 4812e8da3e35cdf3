import { type Branch, type Jot, remarksOn, type Task } from "../../api/tasks/words.ts";
import { shorten } from "../../platform/text.ts";
import { widthOf } from "../fold.ts";
import type { Style } from "../style.ts";

/** One long slug must not push every title off the screen. */
const WIDEST_SLUG = 40;

/** A line for each task, in columns. `leads` come before the slugs. */
export function taskLines(
  tasks: readonly Task[],
  style: Style,
  width: number,
  leads: readonly string[] = [],
): string[] {
  let [slugWidth, statusWidth] = [0, 0];
  const widths = tasks.map(({ slug, status }, at) => {
    const taken = (leads[at]?.length ?? 0) + widthOf(slug);
    slugWidth = Math.max(slugWidth, Math.min(WIDEST_SLUG, taken));
    statusWidth = Math.max(statusWidth, status.length);
    return taken;
  });
  return tasks.map((task, at) => {
    const lead = leads[at] ?? "";
    const taken = widths[at] ?? 0;
    const slug = task.slug + " ".repeat(Math.max(0, slugWidth - taken));
    const status = paintOf(task, style)(task.status.padEnd(statusWidth));
    const room = Math.max(20, width - Math.max(slugWidth, taken) - statusWidth - 8);
    const title = shorten(task.title, room);
    const details = room - title.length > 10 ? tagsAndRemarks(task) : "";
    const after = details === "" ? "" : `  ${style.dim(shorten(details, room - title.length - 2))}`;
    return `${lead}${style.cyan(slug)}  P${task.priority}  ${status}  ${title}${after}`;
  });
}

function tagsAndRemarks(task: Task): string {
  const tags = task.tags.length > 0 ? `#${task.tags.join(" #")}` : "";
  // Most of a long list has nothing to remark on.
  if (task.not_ready === null && task.claim === null && task.assignee === null) return tags;
  const remarks = remarksOn(task).filter((remark) => remark !== task.status);
  return remarks.length > 0 ? `${tags} (${remarks.join("; ")})`.trimStart() : tags;
}

function paintOf({ closed, ready, kind }: Task, style: Style): (text: string) => string {
  if (!ready) return closed ? style.dim : style.yellow;
  return kind === "active" ? style.green : String;
}

export function treeLines(forest: readonly Branch[], style: Style, width: number): string[] {
  const [tasks, leads]: [Task[], string[]] = [[], []];
  const walk = (branch: Branch, lead: string, below: string): void => {
    tasks.push(branch);
    leads.push(lead);
    branch.children.forEach((child, at, { length }) => {
      const isLast = at === length - 1;
      walk(child, below + (isLast ? "└─ " : "├─ "), below + (isLast ? "   " : "│  "));
    });
  };
  for (const tree of forest) walk(tree, "", "");
  return taskLines(tasks, style, width, leads);
}

export function jotLines(jots: readonly Jot[], style: Style): string[] {
  const width = String(jots.at(-1)?.number).length;
  return jots.map(
    ({ number, text, time }) =>
      `${style.cyan(String(number).padStart(width))}  ${style.dim(time.slice(0, 10))}  ${text}`,
  );
}
