// The viewer's board of tasks.
import { groupBy, unique } from "../../../platform/lists.ts";
import { type Markup, markupOf } from "../../../recall/browse/markup.ts";
import { type Page, pageOf } from "../../../recall/browse/pages.ts";
import type { TaskInFull } from "../../../tasks/model/results.ts";
import { headingOf, kindOf, type StatusKind } from "../../../tasks/model/statuses.ts";
import type { Task } from "../../../tasks/model/task.ts";
import { type Backlog, readBacklog } from "../../../tasks/storage/backlog.ts";
import { readContents } from "../../../tasks/views/detail.ts";
import { showTask } from "../../tasks/show.ts";
import { describeActivity } from "../../tasks/words.ts";
import type { ChangeWatch } from "./change-watch.ts";

export type { Markup };

export interface TaskCard extends Task {
  readonly decisions: readonly string[];
}

export interface Column {
  readonly status: string;
  readonly heading: string;
  readonly kind: StatusKind | null;
  readonly total: number;
  readonly tasks: readonly TaskCard[];
}

const PAGE = 30;

async function cardsOf(backlog: Backlog, some: readonly Task[]): Promise<TaskCard[]> {
  const contents = await readContents(backlog, some);
  return some.map((one, at) => ({ ...one, decisions: contents[at]?.decisions.map(({ decision }) => decision) ?? [] }));
}

/** Open tasks in list order, and closed ones latest first. */
function byStatus({ tasks: all }: Backlog): Map<string, Task[]> {
  const closedAt = ({ closed }: Task): number => (closed ? Date.parse(closed) : 0);
  return groupBy(
    all.toSorted((a, b) => closedAt(b) - closedAt(a)),
    ({ status }) => status,
  );
}

export async function board({ store }: ChangeWatch): Promise<{ columns: Column[] }> {
  const backlog = await readBacklog(store);
  const groups = byStatus(backlog);
  const columns: Column[] = [];
  for (const status of unique([...backlog.statuses.map(({ name }) => name), ...groups.keys()])) {
    const all = groups.get(status) ?? [];
    const about = { status, heading: headingOf(status), kind: kindOf(backlog.statuses, status) ?? null };
    columns.push({ ...about, total: all.length, tasks: await cardsOf(backlog, all.slice(0, PAGE)) });
  }
  return { columns };
}

/** The whole of one column. */
export async function tasks({ store }: ChangeWatch, status: string, page: number): Promise<Page<TaskCard>> {
  const backlog = await readBacklog(store);
  const found = pageOf(byStatus(backlog).get(status) ?? [], page, PAGE, (some) => some);
  return { ...found, items: await cardsOf(backlog, found.items) };
}

/** As `task show --json` has it, but each entry of its activity is in words, and its body is parsed. */
export async function task(watch: ChangeWatch, name: string): Promise<TaskInFull & { markup: Markup[] }> {
  const found = await showTask(watch.caller(), name);
  const activity = found.activity.map((entry) => ({ ...entry, text: describeActivity(entry) }));
  return { ...found, activity, markup: markupOf(found.body) };
}
