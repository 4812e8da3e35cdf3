// Finds tasks by their words, wherever those are: title, body, decisions, activity or link addresses.

import { parseTime } from "../../platform/dates.ts";
import { label } from "../../tasks/model/labels.ts";
import type { Task } from "../../tasks/model/task.ts";
import { readDecisions } from "../../tasks/views/decisions.ts";
import { searchTexts } from "../../tasks/views/search.ts";
import { selectTasks } from "../../tasks/views/select.ts";
import type { Caller } from "../caller.ts";
import { readingTasks } from "./read.ts";

export interface TaskSearch {
  readonly status?: string;
  /** Only those changed since a date, or an age such as `7d`. */
  readonly since?: string;
  readonly hasDecisions?: boolean;
}

export interface FoundTask extends Task {
  /** The place with most of the words. Null with no query. */
  readonly match: { readonly in: string; readonly text: string } | null;
}

/** Finds the tasks, closed ones too, that have every word in some form. Matches in a title come first. */
export async function findTasks(caller: Caller, query = "", options: TaskSearch = {}): Promise<FoundTask[]> {
  const { status, since, hasDecisions } = options;
  const from = since === undefined ? 0 : parseTime(since).start;
  return readingTasks(caller, async (backlog) => {
    const words = query.toLowerCase().split(/\s+/).filter(Boolean);
    const decisions = await readDecisions(backlog, backlog.table.labelled(label("decided")));
    const matches = words.length > 0 ? searchTexts(backlog, words, decisions) : undefined;
    // A status that has left the list is known only by the tasks that have it.
    const all = matches && !status ? backlog.inListOrder([...matches.keys()]) : backlog.tasks({ closed: true });
    const found = selectTasks(all, backlog.statuses, { all: true, status })
      .filter(({ id, updated }) => (!matches || matches.has(id)) && Date.parse(updated) + 999 >= from)
      .filter(({ id }) => hasDecisions === undefined || hasDecisions === Boolean(decisions.get(id)?.length))
      .map((task) => ({ ...task, match: matches?.get(task.id) ?? null }));
    return found.sort((a, b) => Number(b.match?.in === "title") - Number(a.match?.in === "title"));
  });
}
