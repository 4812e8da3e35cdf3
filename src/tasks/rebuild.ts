// Apart from quick-reads.ts, so that a read from the cache loads none of the code that replays.
import type { Store } from "../store/store.ts";
import { replay } from "./backlog.ts";
import { deriveTasks } from "./derive.ts";
import { overviewOf } from "./overview.ts";
import { saveViews, type Views } from "./quick-reads.ts";
import { readSharedChanges } from "./shared-changes.ts";
import type { Sources } from "./sources.ts";
import type { Statuses } from "./statuses.ts";

export function rebuildViews(store: Store, sources: Sources, statuses: Statuses, key: string): Views {
  const world = replay(store, readSharedChanges(store, sources), statuses);
  const tasks = deriveTasks(world);
  return saveViews(world, key, tasks, overviewOf(world, tasks));
}
