// What this clone published and never purged, but its ref no longer holds. `git filter-repo --path` does that.
// It is only reported: the rewrite may have been meant to remove it, so publishing again takes a person's consent.
import { readAudit } from "../../store/audit-log.ts";
import { fileNameOf, shortId } from "../../store/formats/ids.ts";
import { idsOnShelf } from "../../store/private-log.ts";
import { holds, readOwnState } from "../../store/refs/own-state.ts";
import { type Store, writerOf } from "../../store/store.ts";
import { usableStatuses } from "../../tasks/model/status-file.ts";
import { withTasks } from "../../tasks/storage/cached-views.ts";
import { recordOfFileName } from "../../tasks/storage/record-format.ts";

/** Only those of which this clone still has its own copy. */
export interface Dropped {
  /** Short ids. */
  readonly notes: readonly string[];
  /** Slugs. */
  readonly tasks: readonly string[];
}

export async function droppedFromOwnRef(store: Store): Promise<Dropped> {
  const published = new Set<string>();
  for (const { action, id } of readAudit(store)) {
    if (action === "publish") published.add(id);
    if (action === "purge") published.delete(id);
  }
  if (published.size === 0 || !writerOf(store)) return { notes: [], tasks: [] };
  const state = readOwnState(store);
  const missing = new Set(
    [...published].filter(
      (id) => !(["entries", "tasks", "tombstones"] as const).some((folder) => holds(state, folder, id)),
    ),
  );
  if (missing.size === 0) return { notes: [], tasks: [] };
  const taskOf = (file: string): string[] | string => recordOfFileName(file)?.task ?? [];
  const gone = new Set([...missing].map(fileNameOf).flatMap(taskOf));
  // A task that is published again has new records.
  for (const task of [...state.files.tasks.keys()].flatMap(taskOf)) gone.delete(task);
  const tasks = await withTasks(store, { statuses: usableStatuses(store.repo) }, (all) => all.inListOrder([...gone]));
  return {
    notes: idsOnShelf(store, "private").flatMap((id) => (missing.has(id) ? shortId(id) : [])),
    tasks: tasks.map(({ slug }) => slug),
  };
}
