// Lets the first hook after `setup`, `sync` or `note` find the lineage ready, since no hook works it out.
import { openIndex } from "../../index/open.ts";
import type { Database } from "../../index/sqlite.ts";
import { isWithin } from "../../store/paths/repo-path.ts";
import { type Store, writerOf } from "../../store/store.ts";
import { workTreeFiles } from "./read/files.ts";
import { projectFolders } from "./read/projects.ts";

/** A command waits this many milliseconds, and only for a project of this many files. */
const MOST = { work: 700, lock: 200, files: 600 };

/** False if there is work left for the background. It never fails, since the command's own work is done by then. */
export async function prepareLineage(store: Store): Promise<boolean> {
  let index: Database | undefined;
  try {
    const files = workTreeFiles(store.repo);
    const folders = projectFolders(files);
    if (!writerOf(store) || folders.length === 0) return true;
    const isRead = (path: string): boolean =>
      /\.(?:sql|ya?ml)$/.test(path) && folders.some((one) => isWithin(path, one));
    if (files.paths.filter(isRead).length > MOST.files) return false;
    const { followLineage } = await import("./follow.ts");
    index = await openIndex(store.dir, MOST.lock);
    followLineage({ ...store.repo, deadline: Date.now() + MOST.work }, index, files);
    return true;
  } catch {
    return false;
  } finally {
    index?.close();
  }
}
