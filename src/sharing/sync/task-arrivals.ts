// What a sync did to the tasks, and what a person must now settle.

import { errorCode, LogbookError } from "../../platform/errors.ts";
import { unique } from "../../platform/lists.ts";
import { type Store, writerOf } from "../../store/store.ts";
import { usableStatuses } from "../../tasks/model/status-file.ts";
import type { Task } from "../../tasks/model/task.ts";
import { withTasks } from "../../tasks/storage/cached-views.ts";
import type { Moment, Snapshot } from "../../tasks/storage/snapshot.ts";
import type { Traits } from "../../tasks/storage/stubs.ts";
import { recordTouchedFiles } from "../publish/task-files.ts";

/** The `tasks` key of `sync --json`. */
export interface TaskArrivals {
  readonly arrived: readonly string[];
  readonly changed: readonly string[];
  readonly withdrawn: number;
  readonly renamed: readonly { readonly from: string; readonly to: string }[];
  /** Tasks that two clones have claimed, with the users who did. The first holds it. */
  readonly clashes: readonly { readonly slug: string; readonly users: readonly string[] }[];
  readonly cycles: readonly (readonly string[])[];
  /** Edits of this clone that lost to a teammate's. */
  readonly overridden: readonly { readonly slug: string; readonly field: string }[];
  readonly skipped: number;
  /** How many tasks' changes of status and the like went out. */
  readonly sent: number;
  /** Why those could not go out. */
  readonly held: string | null;
  /** Shared tasks whose new text waits for `task publish`. */
  readonly waiting: number;
}

export type Sent = Pick<TaskArrivals, "sent" | "held">;

export const NOTHING_SENT: Sent = { sent: 0, held: null };

export function tasksNow(store: Store): Promise<Moment> {
  return withTasks(store, { statuses: usableStatuses(store.repo) }, (tasks) => tasks.moment());
}

/** A policy that forbids it stops only this, so that a purge can still be pushed. */
export async function sendWordless(store: Store): Promise<Sent> {
  const statuses = usableStatuses(store.repo);
  if (!writerOf(store)) return NOTHING_SENT;
  try {
    await recordTouchedFiles(store);
    if (await withTasks(store, { statuses }, ({ totals }) => totals.unsynced.length === 0)) return NOTHING_SENT;
    const { publishWordless } = await import("../publish/publish-tasks.ts");
    return { sent: await publishWordless(store, statuses), held: null };
  } catch (error) {
    const isPolicy = ["bad-policy", "publish-forbidden", "signature-required", "too-large"].includes(
      errorCode(error) ?? "",
    );
    if (isPolicy && error instanceof LogbookError) return { sent: 0, held: error.message };
    throw error;
  }
}

export function taskArrivalsSince(store: Store, before: Moment, sent: Sent): Promise<TaskArrivals> {
  return withTasks(store, { statuses: usableStatuses(store.repo) }, (tasks) => arrivalsIn(tasks, before, sent));
}

function arrivalsIn(tasks: Snapshot, before: Moment, sent: Sent): TaskArrivals {
  const earlier = tasks.changedSince(before);
  const after = tasks.inListOrder([...earlier.keys()]);
  const having = (trait: keyof Traits, value: unknown): Task[] =>
    tasks.inListOrder(tasks.stubs(trait).flatMap(({ id, traits }) => (traits[trait] === value ? id : [])));
  const pairs = after.flatMap((task) => {
    const old = earlier.get(task.id);
    return old ? [{ old, task }] : [];
  });
  const saying = ({ title, status, priority, position, tags, claim, updated }: Task): string =>
    JSON.stringify([title, status, priority, position, tags, claim?.user, updated]);
  return {
    arrived: after.filter(({ id }) => !earlier.get(id)).map(({ slug }) => slug),
    changed: pairs.filter(({ old, task }) => saying(old) !== saying(task)).map(({ task }) => task.slug),
    withdrawn: earlier.size - after.length,
    renamed: pairs.flatMap(({ old, task }) => (old.slug === task.slug ? [] : [{ from: old.slug, to: task.slug }])),
    clashes: having("rivals", true).flatMap(({ slug, claim }) =>
      claim?.rivals.length ? [{ slug, users: [claim.user, ...claim.rivals] }] : [],
    ),
    cycles: unique(having("trouble", "cycle").flatMap(({ cycle }) => cycle?.join(" ") ?? [])).map((cycle) =>
      cycle.split(" "),
    ),
    overridden: pairs.flatMap(({ old, task: { slug, overridden = [] } }) =>
      overridden.filter((field) => !old.overridden?.includes(field)).map((field) => ({ slug, field })),
    ),
    skipped: tasks.totals.skipped.count,
    ...sent,
    waiting: tasks.stubs("unpublished").length,
  };
}
