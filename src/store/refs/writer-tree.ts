// Reads writers' refs, for notes and tasks alike. Anyone may have made one, so sizes are checked before content is read.

import {
  changedEntries,
  describeObjects,
  type EntryChange,
  listTree,
  readBlobs,
  type TreeEntry,
  treesOfCommits,
} from "../../git/objects/read-objects.ts";
import { memoryOf } from "../../git/objects/remembered.ts";
import type { Ref } from "../../git/refs.ts";
import type { Repository } from "../../git/repository.ts";
import { idOfFileName } from "../formats/ids.ts";
import type { Problem } from "../formats/problems.ts";
import { LIMITS } from "../limits.ts";
import { type Store, type Writer, writerOf } from "../store.ts";
import { ownRef, writerOfRef } from "./ref-names.ts";

export const RECORD_FOLDERS = ["entries", "tombstones", "tasks"] as const;
export type RecordFolder = (typeof RECORD_FOLDERS)[number];

/** The tree of each folder that the commit has. */
export type WriterTree = { readonly [Folder in RecordFolder]?: string };

export type TreeChanges = Readonly<Record<Exclude<RecordFolder, "tasks">, readonly EntryChange[]>>;

export interface WriterRef extends Writer, Ref {
  /** It is this clone's own ref, and no fetched copy of it. */
  readonly own: boolean;
}

/** Those of `refs` whose names are writers'. */
export function writerRefs(store: Store, refs: readonly Ref[]): WriterRef[] {
  const self = writerOf(store);
  return refs.flatMap((ref) => {
    const writer = writerOfRef(ref.name);
    return writer ? [{ ...writer, ...ref, own: self !== undefined && ref.name === ownRef(self) }] : [];
  });
}

/** Leaves out those that have no sound tree. */
export function withTrees(repo: Repository, refs: readonly WriterRef[]): (WriterRef & { tree: WriterTree })[] {
  const tips = refs.flatMap(({ oid, isCommit }) => (isCommit ? [oid] : []));
  const trees = readWriterTrees(repo, tips);
  return refs.flatMap((ref) => {
    const tree = trees.get(ref.oid);
    return typeof tree === "object" ? [{ ...ref, tree }] : [];
  });
}

/** The regular files in one folder's tree. */
export function filesIn(repo: Repository, tree: string | undefined): TreeEntry[] {
  return tree ? listTree(repo, tree).filter(({ mode }) => mode.startsWith("100")) : [];
}

export function tombstonesIn(repo: Repository, tree: string | undefined): string[] {
  return filesIn(repo, tree).flatMap(({ path }) => idOfFileName(path) ?? []);
}

/** Gives, for each of `blobs`, the record's bytes or why they cannot be had. */
export function readRecords(repo: Repository, blobs: readonly string[]): (blob: string) => Buffer | Problem {
  const read = readBlobs(repo, blobs, LIMITS.fetchedRecordBytes);
  const unread = blobs.filter((blob) => !read.has(blob));
  const present = describeObjects(repo, unread);
  return (blob) => read.get(blob) ?? (present.has(blob) ? "too-large" : "missing");
}

const soundTrees = memoryOf<WriterTree>();

/** For a commit that this process has made. */
export function rememberWriterTree(repo: Repository, tip: string, root: readonly TreeEntry[]): void {
  const folders = root.filter(({ path, type }) => type === "tree" && RECORD_FOLDERS.some((folder) => folder === path));
  soundTrees.set(repo, tip, Object.fromEntries(folders.map(({ path, oid }) => [path, oid])));
}

export function readWriterTrees(repo: Repository, tips: readonly string[]): Map<string, WriterTree | Problem> {
  const known = tips.flatMap((tip) => {
    const tree = soundTrees.get(repo, tip);
    return tree ? [[tip, tree] as const] : [];
  });
  const read = readTrees(
    repo,
    tips.filter((tip) => !soundTrees.get(repo, tip)),
  );
  for (const [tip, tree] of read) if (typeof tree === "object") soundTrees.set(repo, tip, tree);
  return new Map([...known, ...read]);
}

function readTrees(repo: Repository, tips: readonly string[]): Map<string, WriterTree | Problem> {
  const roots = treesOfCommits(repo, tips, LIMITS.fetchedRecordBytes);
  const sizes = describeObjects(repo, [...tips, ...roots.values()]);
  const faultOf = (tip: string): Problem | undefined => {
    const size = sizes.get(roots.get(tip) ?? tip)?.size;
    if (size === undefined) return "missing";
    return size > LIMITS.fetchedRecordBytes ? "huge-tip" : undefined;
  };
  const folders = describeObjects(
    repo,
    tips.flatMap((tip) => (faultOf(tip) ? [] : RECORD_FOLDERS.map((folder) => `${tip}:${folder}`))),
  );
  const treeOf = (tip: string): WriterTree | Problem => {
    const present = RECORD_FOLDERS.flatMap((folder) => {
      const info = folders.get(`${tip}:${folder}`);
      return info?.type === "tree" ? [{ folder, ...info }] : [];
    });
    if (present.some(({ folder, size, oid }) => size > largestTree(folder, oid.length / 2))) return "too-many";
    return Object.fromEntries(present.map(({ folder, oid }) => [folder, oid]));
  };
  return new Map(tips.map((tip) => [tip, faultOf(tip) ?? treeOf(tip)]));
}

/** A tree entry is `100644 <id>.json\0` and a binary object id. A task record's name has two ids. */
function largestTree(folder: RecordFolder, idBytes: number): number {
  return folder === "tasks" ? LIMITS.taskRecordsPerRef * (54 + idBytes) : LIMITS.recordsPerRef * (33 + idBytes);
}

export function changesBetweenTrees(repo: Repository, from: WriterTree, to: WriterTree): TreeChanges {
  return {
    entries: changedEntries(repo, from.entries, to.entries),
    tombstones: changedEntries(repo, from.tombstones, to.tombstones),
  };
}
