// The tasks' part of `status`.

import { DAY } from "../../platform/clock.ts";
import { errorCode, errorMessage } from "../../platform/errors.ts";
import { describeProblem } from "../../store/formats/problems.ts";
import type { Store } from "../../store/store.ts";
import { type Dashboard, LONG_BLOCK_DAYS } from "../model/results.ts";
import { BAD_STATUSES, readStatuses } from "../model/status-file.ts";
import { statusFor } from "../model/statuses.ts";
import type { Task } from "../model/task.ts";
import { readOverview } from "../storage/cached-views.ts";
import type { OverviewOptions } from "./overview.ts";

/** A broken list of statuses gives its error, so that the rest of `status` can still be shown. */
export async function readDashboard(
  store: Store,
  options: OverviewOptions = {},
): Promise<Dashboard | { error: string }> {
  try {
    const statuses = readStatuses(store.repo);
    const overview = await readOverview(store, { ...options, statuses });
    const { total, counts, active, blocked, next, inbox, unpublished, skipped } = overview;
    const paused = statusFor(statuses, "pause");
    const isLongBlocked = (task: Task): boolean =>
      task.not_ready === "blocked" &&
      paused !== undefined &&
      task.status !== paused &&
      Date.now() - Date.parse(task.blocked?.since ?? task.updated) > LONG_BLOCK_DAYS * DAY;
    return {
      ...{ total, counts, active: active.first, active_count: active.count },
      blocked: blocked.first.map((task) => ({ ...task, suggest_pause: isLongBlocked(task) })),
      blocked_count: blocked.count,
      next: next.first.slice(0, 3),
      inbox: inbox.count,
      unpublished: { ...unpublished, edited: unpublished.edited.first },
      skipped: skipped.first.map(({ source, name, problem }) => `${source}: ${name} ${describeProblem(problem)}`),
    };
  } catch (error) {
    if (errorCode(error) === BAD_STATUSES) return { error: errorMessage(error) };
    throw error;
  }
}
