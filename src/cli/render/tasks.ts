import type { Tree } from "../../api/tasks/list.ts";
import { type Jot, lineOf, type Task, type TaskLine } from "../../api/tasks/words.ts";
import { shorten } from "../../platform/text.ts";
import { widthOf } from "../fold.ts";
import type { Style } from "../style.ts";

/** One long slug must not push every title off the screen. */
const WIDEST_SLUG = 40;

/** A long list is joined in blocks as it is made, so that the pieces of its lines need not be kept. */
const BLOCK = 200;

export function taskLines(tasks: readonly Task[], style: Style, width: number): string[] {
  return inColumns(tasks.map(lineOf), style, width, { together: 1 });
}

/** A line for each task, and `together` lines to a text. `leads` come before the slugs. */
export function inColumns(
  tasks: readonly TaskLine[],
  style: Style,
  width: number,
  { leads = [], together = BLOCK }: { leads?: readonly string[]; together?: number } = {},
): string[] {
  let [slugWidth, statusWidth] = [0, 0];
  const widths = tasks.map(({ slug, status }, at) => {
    const taken = (leads[at]?.length ?? 0) + widthOf(slug);
    if (taken > slugWidth) slugWidth = Math.min(WIDEST_SLUG, taken);
    if (status.length > statusWidth) statusWidth = status.length;
    return taken;
  });
  const [stateOf, tagsOf] = [stateColumns(style, statusWidth), tagColumn(style)];
  const texts: string[] = [];
  let pieces: string[] = [];
  tasks.forEach((task, at) => {
    const taken = widths[at] ?? 0;
    const slug = style.cyan(taken < slugWidth ? task.slug + " ".repeat(slugWidth - taken) : task.slug);
    if (width === Number.POSITIVE_INFINITY && task.remarks.length === 0) {
      pieces.push(leads[at] ?? "", slug, stateOf(task), task.title, tagsOf(task), "\n");
    } else {
      const room = Math.max(20, width - Math.max(slugWidth, taken) - statusWidth - 8);
      const title = shorten(task.title, room);
      pieces.push(leads[at] ?? "", slug, stateOf(task), title, detailsOf(task, style, room - title.length), "\n");
    }
    if ((at + 1) % together > 0 && at + 1 < tasks.length) return;
    pieces.pop();
    texts.push(pieces.join(""));
    pieces = [];
  });
  return texts;
}

/** The priority and the status. Thousands of lines share a few of these, so each is made once. */
function stateColumns(style: Style, statusWidth: number): (task: TaskLine) => string {
  const byStatus = new Map<string, string[]>();
  return (task) => {
    const made = byStatus.get(task.status) ?? [];
    if (made.length === 0) byStatus.set(task.status, made);
    const at = 3 * task.priority + (task.ready ? 0 : task.closed ? 1 : 2);
    made[at] ??= `  P${task.priority}  ${paintOf(task, style)(task.status.padEnd(statusWidth))}  `;
    return made[at];
  };
}

/** The same for the end of a line that has no remarks and all the room it needs. */
function tagColumn(style: Style): (task: TaskLine) => string {
  const made = new Map<readonly string[], string>();
  return (task) => {
    const known = made.get(task.tags);
    const text = known ?? detailsOf(task, style, Number.POSITIVE_INFINITY);
    if (known === undefined) made.set(task.tags, text);
    return text;
  };
}

function detailsOf(task: TaskLine, style: Style, room: number): string {
  const details = room > 10 ? tagsAndRemarks(task) : "";
  return details && `  ${style.dim(shorten(details, room - 2))}`;
}

function tagsAndRemarks(task: TaskLine): string {
  const tags = task.tags.length > 0 ? `#${task.tags.length === 1 ? task.tags[0] : task.tags.join(" #")}` : "";
  // Most of a long list has nothing to remark on.
  if (task.remarks.length === 0) return tags;
  const remarks = task.remarks.filter((remark) => remark !== task.status);
  return remarks.length > 0 ? `${tags} (${remarks.join("; ")})`.trimStart() : tags;
}

function paintOf({ closed, ready, kind }: TaskLine, style: Style): (text: string) => string {
  if (!ready) return closed ? style.dim : style.yellow;
  return kind === "active" ? style.green : String;
}

export function treeLines(forest: readonly Tree<TaskLine>[], style: Style, width: number): string[] {
  const [tasks, leads]: [TaskLine[], string[]] = [[], []];
  const walk = (branch: Tree<TaskLine>, lead: string, below: string): void => {
    tasks.push(branch);
    leads.push(lead);
    let left = branch.children.length;
    if (left === 0) return;
    for (const child of branch.children) {
      const isLast = --left === 0;
      walk(child, below + (isLast ? "└─ " : "├─ "), below + (isLast ? "   " : "│  "));
    }
  };
  for (const tree of forest) walk(tree, "", "");
  return inColumns(tasks, style, width, { leads });
}

export function jotLines(jots: readonly Jot[], style: Style): string[] {
  const width = String(jots.at(-1)?.number).length;
  return jots.map(
    ({ number, text, time }) =>
      `${style.cyan(String(number).padStart(width))}  ${style.dim(time.slice(0, 10))}  ${text}`,
  );
}
