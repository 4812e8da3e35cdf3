// Keeps a shared task's new text out of reviews. Text that is written later is offered as usual.
import type { Store } from "../../store/store.ts";
import { changeTasks } from "../../tasks/edit/edit.ts";
import { usableStatuses } from "../../tasks/model/status-file.ts";
import { withTasks } from "../../tasks/storage/cached-views.ts";
import { unpublishedChanges } from "../../tasks/storage/unpublished.ts";

/** Gives the ids of its unpublished decisions, which are notes. Undefined if no shared task has that id. */
export async function keepTaskText(store: Store, id: string): Promise<string[] | undefined> {
  const statuses = usableStatuses(store.repo);
  const changes = await withTasks(store, { statuses }, ({ table }) => {
    const task = table.find(id);
    return task?.isShared ? unpublishedChanges(task) : undefined;
  });
  if (!changes) return undefined;
  await changeTasks(store, { statuses }, (edit) => edit.write(edit.names.require(id), { kept: true }));
  return changes.flatMap(({ field, item, value }) => (field === "decision" && value ? item : []));
}
