import { join, resolve } from "node:path";
import { type ExportedTasks, updateBacklog, writeBacklog } from "../../importers/state-folders/write.ts";
import { readBacklog } from "../../tasks/storage/backlog.ts";
import { withTasks } from "../../tasks/storage/cached-views.ts";
import type { Caller } from "../caller.ts";
import { plainStoreOf } from "../open.ts";

export type { ExportedTasks };

/** Writes the tasks as Markdown files. With `shared`, only what is published, as a teammate sees it. */
export async function exportTasks(
  caller: Caller,
  options: { dir?: string; shared?: boolean } = {},
): Promise<ExportedTasks> {
  const store = await plainStoreOf(caller);
  const dir = options.dir === undefined ? join(store.repo.root, "logbook-tasks") : resolve(caller.cwd, options.dir);
  if (options.shared) return writeBacklog(await readBacklog(store, { sharedOnly: true }), dir);
  const exported = await withTasks(store, {}, (backlog) => updateBacklog(backlog, dir));
  const message = "The files hold private text, unmasked. To commit them, export with --shared.";
  caller.notify({ code: "private-text", message, follows: true });
  return exported;
}
