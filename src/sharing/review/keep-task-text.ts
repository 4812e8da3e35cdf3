// Keeps a shared task's new text out of reviews. Text that is written later is offered as usual.
import type { Store } from "../../store/store.ts";
import { changeTasks } from "../../tasks/edit/edit.ts";
import { usableStatuses } from "../../tasks/model/status-file.ts";
import { withTasks } from "../../tasks/storage/cached-views.ts";

/** False if no shared task has that id. */
export async function keepTaskText(store: Store, id: string): Promise<boolean> {
  const statuses = usableStatuses(store.repo);
  if (!(await withTasks(store, { statuses }, ({ table }) => table.find(id)?.isShared))) return false;
  await changeTasks(store, { statuses }, (edit) => edit.write(edit.names.require(id), { kept: true }));
  return true;
}
