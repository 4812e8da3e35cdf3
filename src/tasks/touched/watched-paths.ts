// The paths that teammates' active tasks have touched, in one small file. It only tells the edit hook when to look closer.
import type { Store } from "../../store/store.ts";
import { readCache, writeCache } from "../storage/cache.ts";

const NAME = "watched.json";

/** By task id. */
type Watched = Record<string, readonly string[]>;

/** Puts these tasks' paths in the place of those that they had. */
export function saveWatchedPaths(store: Store, changed: ReadonlyMap<string, readonly string[]>): void {
  const earlier = readCache<Watched>(store, NAME, "") ?? {};
  const news = [...changed].filter(([id, paths]) => paths.length > 0 || earlier[id]);
  if (news.length === 0) return;
  const all = [...new Map([...Object.entries(earlier), ...news])].filter(([, paths]) => paths.length > 0);
  writeCache(store, NAME, "", Object.fromEntries(all));
}

export function watchedAmong(store: Store, paths: readonly string[]): string[] {
  const watched = Object.values((paths.length > 0 && readCache<Watched>(store, NAME, "")) || {}).flat();
  return paths.filter((path) => watched.includes(path));
}
