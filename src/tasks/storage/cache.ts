// Derived files. Each carries the key of what it was made from, so a stale, damaged or missing one is just made again.
import fs from "node:fs";
import { dirname, join } from "node:path";
import { ifWritable, listFolder, makeFolder } from "../../platform/files.ts";
import type { Store } from "../../store/store.ts";

/** Raise it with any change to what a cached file holds. */
const CACHE_VERSION = 7;

export function cachePath(store: Store, name = ""): string {
  return join(store.dir, "task-cache", name);
}

/** Whatever the key: for a file of which parts stay good. */
export function readCacheEntry<Value>(store: Store, name: string): { key: string; value: Value } | undefined {
  try {
    const { version, key, value } = JSON.parse(fs.readFileSync(cachePath(store, name), "utf8"));
    return version === CACHE_VERSION && value ? { key, value } : undefined;
  } catch {
    return undefined;
  }
}

export function readCache<Value>(store: Store, name: string, key: string | undefined): Value | undefined {
  const entry = key === undefined ? undefined : readCacheEntry<Value>(store, name);
  return entry?.key === key ? entry?.value : undefined;
}

export function writeCache(store: Store, name: string, key: string | undefined, value: object): void {
  // Looking into a repository that has nothing of ours leaves nothing behind.
  if (key === undefined || !fs.existsSync(store.dir)) return;
  ifWritable(() => replaceFile(cachePath(store, name), JSON.stringify({ version: CACHE_VERSION, key, value })));
}

/** A reader may see none or a part of it. Some file systems flush a file that is written over, so the old one is removed. */
export function replaceFile(path: string, text: string): void {
  makeFolder(dirname(path));
  fs.rmSync(path, { force: true, recursive: true });
  fs.writeFileSync(path, text, { mode: 0o600, flag: "wx" });
}

export function pruneCache(store: Store, isUnwanted: (name: string) => boolean): void {
  ifWritable(() => {
    for (const name of listFolder(cachePath(store)).filter(isUnwanted))
      fs.rmSync(cachePath(store, name), { force: true, recursive: true });
  });
}
