// Reads the tree of a writer's ref. Anyone may have made it, so sizes are checked before content is read.
import { changedEntries, describeObjects, type EntryChange } from "../git/objects.ts";
import type { Repository } from "../git/repository.ts";
import { LIMITS } from "./limits.ts";
import type { Problem } from "./problems.ts";

export const RECORD_FOLDERS = ["entries", "tombstones", "tasks"] as const;
export type RecordFolder = (typeof RECORD_FOLDERS)[number];

/** The tree of each folder that the commit has. */
export type WriterTree = { readonly [Folder in RecordFolder]?: string };

export type TreeChanges = Readonly<Record<Exclude<RecordFolder, "tasks">, readonly EntryChange[]>>;

const LARGEST_ROOT = 64 * 1024;

export function readWriterTrees(repo: Repository, tips: readonly string[]): Map<string, WriterTree | Problem> {
  const rootOf = (tip: string): string => `${tip}^{tree}`;
  const roots = describeObjects(repo, tips.map(rootOf));
  const modest = tips.filter((tip) => (roots.get(rootOf(tip))?.size ?? 0) <= LARGEST_ROOT);
  const folders = describeObjects(
    repo,
    modest.flatMap((tip) => RECORD_FOLDERS.map((folder) => `${tip}:${folder}`)),
  );
  const treeOf = (tip: string): WriterTree | Problem => {
    if (!roots.has(rootOf(tip))) return "missing";
    const present = RECORD_FOLDERS.flatMap((folder) => {
      const info = folders.get(`${tip}:${folder}`);
      return info?.type === "tree" ? [{ folder, ...info }] : [];
    });
    // A tree entry is `100644 <id>.json\0` and a binary object id.
    const largestFolder = LIMITS.recordsPerRef * (33 + tip.length / 2);
    if (!modest.includes(tip) || present.some(({ size }) => size > largestFolder)) return "too-many";
    return Object.fromEntries(present.map(({ folder, oid }) => [folder, oid]));
  };
  return new Map(tips.map((tip) => [tip, treeOf(tip)]));
}

export function changesBetweenTrees(repo: Repository, from: WriterTree, to: WriterTree): TreeChanges {
  return {
    entries: changedEntries(repo, from.entries, to.entries),
    tombstones: changedEntries(repo, from.tombstones, to.tombstones),
  };
}
