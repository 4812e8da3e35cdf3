// The task records of one ref. Anyone may have written them, so sizes are checked before anything is read.

import { changedEntries, describeObjects } from "../../git/objects/read-objects.ts";
import type { Problem } from "../../store/formats/problems.ts";
import { LIMITS } from "../../store/limits.ts";
import { filesIn, readRecords, tombstonesIn } from "../../store/refs/writer-tree.ts";
import type { Store } from "../../store/store.ts";
import { pruneCache, readCacheEntry, writeCache } from "./cache.ts";
import { decodeRecord, type RecordedChange, type RecordName, recordOfFileName } from "./record-format.ts";
import type { TaskSource } from "./sources.ts";

export interface RefRecord extends RecordName {
  readonly blob: string;
  /** Absent in a ref that is not trusted: its records are never read. */
  readonly content?: readonly RecordedChange[] | Problem;
}

export interface RefRecords {
  readonly records: readonly RefRecord[];
  readonly tombstones: readonly string[];
  /** How much of the ref's budget has been used. */
  readonly bytes: number;
}

function cacheName({ name }: TaskSource): string {
  return `ref-${name.replace(/[^\w-]/g, "_").slice(-120)}.json`;
}

/** So that no purged text outlives its ref. */
export function forgetOtherRefs(store: Store, sources: readonly TaskSource[]): void {
  const wanted = new Set(sources.map(cacheName));
  pruneCache(store, (name) => name.startsWith("ref-") && !wanted.has(name));
}

/** With `unread`, only their names. */
export function readRefRecords(store: Store, source: TaskSource, unread: boolean): RefRecords {
  const key = [source.tasks, source.tombstones, unread].join(" ");
  const cached = readCacheEntry<RefRecords>(store, cacheName(source));
  if (cached?.key === key) return cached.value;
  const listed = filesIn(store.repo, source.tasks).flatMap(({ path, oid }) => named(path, oid));
  const read = unread ? { records: listed, bytes: 0 } : withContent(store, listed, cached?.value.records ?? [], 0);
  const value = { ...read, tombstones: tombstonesIn(store.repo, source.tombstones) };
  // A partial clone may get the missing ones later.
  const isWhole = read.records.every((record) => !("content" in record) || record.content !== "missing");
  writeCache(store, cacheName(source), isWhole ? key : "", value);
  return value;
}

/** Those that a ref has gained since it had the tree `from`. Undefined if it has lost or changed any. */
export function readAddedRecords(
  store: Store,
  source: TaskSource,
  from: { readonly tasks: string | undefined; readonly bytes: number },
): RefRecords | undefined {
  const entries = changedEntries(store.repo, from.tasks, source.tasks);
  if (!entries.every(({ isNew }) => isNew)) return undefined;
  const listed = entries.flatMap(({ name, blob = "" }) => named(name, blob));
  const read = source.trusted ? withContent(store, listed, [], from.bytes) : { records: listed, bytes: 0 };
  return { ...read, tombstones: [] };
}

function named(file: string, blob: string): RefRecord[] {
  const name = recordOfFileName(file);
  return name ? [{ ...name, blob }] : [];
}

function withContent(
  store: Store,
  listed: readonly RefRecord[],
  earlier: readonly RefRecord[],
  used: number,
): Omit<RefRecords, "tombstones"> {
  const nameOf = ({ task, id, blob }: RefRecord): string => task + id + blob;
  const known = new Map(earlier.filter(({ content }) => typeof content === "object").map((one) => [nameOf(one), one]));
  const objects = describeObjects(
    store.repo,
    listed.map(({ blob }) => blob),
  );
  let total = used;
  const budgeted = listed.map((record): RefRecord => {
    const size = objects.get(record.blob)?.size;
    if (size === undefined || size > LIMITS.fetchedRecordBytes) return record;
    total += size;
    return total > LIMITS.taskBytesPerRef
      ? { ...record, content: "over-budget" }
      : (known.get(nameOf(record)) ?? record);
  });
  const wanted = budgeted.flatMap(({ blob, content }) => (content ? [] : [blob]));
  const bytesOf = readRecords(store.repo, wanted);
  const records = budgeted.map((record) => {
    if (record.content) return record;
    const bytes = bytesOf(record.blob);
    return { ...record, content: typeof bytes === "string" ? bytes : decodeRecord(bytes, record) };
  });
  return { records, bytes: total };
}
