// The paths that teammates' active tasks have touched, in one small file. It only tells the edit hook when to look closer.
import type { Store } from "../../store/store.ts";
import { readCache, writeCache } from "../storage/cache.ts";

const NAME = "watched.json";

export function saveWatchedPaths(store: Store, paths: readonly string[]): void {
  if (paths.length > 0) writeCache(store, NAME, "", [...new Set(paths)]);
}

export function watchedAmong(store: Store, paths: readonly string[]): string[] {
  const watched = (paths.length > 0 && readCache<string[]>(store, NAME, "")) || [];
  return paths.filter((path) => watched.includes(path));
}
