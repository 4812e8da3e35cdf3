// Closes the tasks that a commit on the default branch says it closes.
import { timeOfId } from "../../store/formats/ids.ts";
import type { Edit } from "../edit/edit.ts";
import { setStatus } from "../edit/set-status.ts";
import type { Cells } from "../model/cells.ts";
import { isClosed, type World } from "../model/derive.ts";
import { HIGHEST_TICK } from "../model/fields.ts";
import { kindOf, statusFor } from "../model/statuses.ts";
import type { Closing } from "./closings.ts";

export function followCommits(edit: Edit): void {
  const { sources, totals, statuses } = edit;
  const followed = sources.closings.findIndex(({ commit }) => commit === totals.closedThrough);
  const done = statusFor(statuses, "done");
  for (const closing of sources.closings.slice(0, followed === -1 ? undefined : followed)) {
    for (const task of tasksNamedBy(edit, closing))
      if (done && isDue(edit, task, closing)) setStatus(edit, task, done, { commit: closing.commit });
  }
  totals.closedThrough = sources.closings[0]?.commit;
}

/** By slug, or by an id that only one imported task had. */
export function tasksNamedBy({ names }: World, closing: Closing): Cells[] {
  return closing.names.flatMap((name) => {
    const [task, rival] = names.has(name) ? [names.withSlug(name)] : names.withFormerId(name);
    return task && !rival ? task : [];
  });
}

/** Not if the task is newer than the commit, or has been closed since and opened again. */
export function isDue(world: World, task: Cells, { commit, committed }: Closing): boolean {
  const after = committed + 1000;
  if (isClosed(world, task) || timeOfId(task.id) >= after || (task.latest?.tick ?? 0) >= HIGHEST_TICK) return false;
  return !task.history.some(
    ({ field, value, at }) =>
      (field === "commit" && value === commit) ||
      (field === "status" && at >= after && kindOf(world.statuses, String(value)) === "closed"),
  );
}
