// The published changes that count: those of trusted writers, less what tombstones withdraw.
import { compareText } from "../../platform/text.ts";
import { openPurgedLog } from "../../store/refs/purged-log.ts";
import { isBelieved, VERDICTS } from "../../store/refs/verdict.ts";
import { tombstonesIn } from "../../store/refs/writer-tree.ts";
import type { Store } from "../../store/store.ts";
import type { Change } from "../model/fields.ts";
import type { Skipped } from "./event-log.ts";
import { stemOf } from "./record-format.ts";
import { forgetOtherRefs, type RefRecord, readAddedRecords, readRefRecords } from "./ref-records.ts";
import type { Sources, TaskSource } from "./sources.ts";

/** The copy of a record that was taken. Of several, one with a higher standing is. */
export type Copy = readonly [userAndId: string, blob: string, standing: number];

const STANDING = { ignored: 0, trusted: 1, own: 2 };

/** A ref as it was when it was read. */
export interface ReadRef extends TaskSource {
  readonly bytes: number;
}

export interface SharedChanges {
  readonly changes: readonly Change[];
  /** By task, for those that have a new one: all that were taken. */
  readonly copies: ReadonlyMap<string, readonly Copy[]>;
  readonly skipped: readonly Skipped[];
  readonly refs: readonly ReadRef[];
}

interface Held {
  readonly source: TaskSource;
  readonly records: readonly RefRecord[];
  readonly tombstones: readonly string[];
}

/** How many are of writers who are not trusted. */
export function countIgnored(copies: readonly Copy[] = []): number {
  return copies.filter(([, , standing]) => standing === STANDING.ignored).length;
}

export function readSharedChanges(store: Store, { refs }: Sources): SharedChanges {
  forgetOtherRefs(store, refs);
  // One ref may have been fetched from several remotes.
  const sources = refs
    .toSorted(byPrecedence)
    .filter((source, at, all) => !all.slice(0, at).some((other) => isSameContent(other, source)));
  const held = sources.map((source) => ({ source, ...readRefRecords(store, source, !source.trusted) }));
  const bytesOf = (ref: TaskSource): number => held.find(({ source }) => isSameContent(source, ref))?.bytes ?? 0;
  return { ...take(store, held, () => []), refs: refs.map((ref) => ({ ...ref, bytes: bytesOf(ref) })) };
}

export function areSameRefs(read: readonly ReadRef[], { refs }: Sources): boolean {
  return (
    read.length === refs.length &&
    refs.every((ref) => read.some((one) => isSameButForTasks(one, ref) && one.tasks === ref.tasks))
  );
}

/**
 * What the refs have gained since they were read. Undefined if they have done more than gain sound records: a purge, a
 * change of trust or a rival copy can take changes away, and only a replay can do that.
 */
export function readAddedChanges(
  store: Store,
  { refs }: Sources,
  read: readonly ReadRef[],
  copiesOf: (task: string) => readonly Copy[],
): SharedChanges | undefined {
  const earlier = (ref: TaskSource): ReadRef | undefined => read.find(({ name }) => name === ref.name);
  const isKept = (one: ReadRef): boolean => refs.some((ref) => isSameButForTasks(one, ref));
  if (!read.every(isKept) || refs.some((ref) => ref.tombstones && !earlier(ref))) return undefined;
  const moved = refs.filter((ref) => ref.tasks !== earlier(ref)?.tasks);
  const held: (Held & { bytes: number })[] = [];
  for (const source of refs.filter(({ user }) => moved.some((ref) => ref.user === user)).sort(byPrecedence)) {
    const added = readAddedRecords(store, source, earlier(source) ?? { tasks: undefined, bytes: 0 });
    if (!added) return undefined;
    held.push({ source, ...added, tombstones: tombstonesIn(store.repo, source.tombstones) });
  }
  const { hasRivals, ...taken } = take(store, held, copiesOf);
  if (hasRivals || taken.skipped.length > 0) return undefined;
  const bytesOf = (ref: TaskSource): number => (held.find(({ source }) => source === ref) ?? earlier(ref))?.bytes ?? 0;
  return { ...taken, refs: refs.map((ref) => ({ ...ref, bytes: bytesOf(ref) })) };
}

/** `hasRivals`: a record was passed over for a copy that it may outrank, or that says something else. */
function take(
  store: Store,
  held: readonly Held[],
  copiesOf: (task: string) => readonly Copy[],
): Omit<SharedChanges, "refs"> & { hasRivals: boolean } {
  const [changes, skipped, copies]: [Change[], Skipped[], Map<string, Copy[]>] = [[], [], new Map()];
  const honoured = held.filter(({ source }) => source.own || isBelieved(source.verdict));
  const withdrawn = new Set(honoured.flatMap(({ source, tombstones }) => tombstones.map((id) => source.user + id)));
  const purged = openPurgedLog(store);
  purged.remember(
    honoured.flatMap(({ source, tombstones }) => (source.own ? [] : tombstones.map((id) => ({ ...source, id })))),
  );
  const taken = new Map<string, Copy>();
  let hasRivals = false;
  for (const { source, records } of held) {
    const { user, device, own, verdict } = source;
    const standing = STANDING[own ? "own" : source.trusted ? "trusted" : "ignored"];
    for (const { task, id, blob, content } of records) {
      // Nothing fetched can withdraw what this clone itself has published.
      if (!own && (withdrawn.has(user + id) || purged.covers({ user, device, verdict, id }))) continue;
      const ofTask = copies.get(task) ?? [...copiesOf(task)];
      if (!copies.has(task)) for (const copy of ofTask) taken.set(task + copy[0], copy);
      copies.set(task, ofTask);
      const [copy, other] = [[user + id, blob, standing] as const, taken.get(task + user + id)];
      if (other) {
        hasRivals ||= other[2] < standing || (other[2] === standing && other[1] !== blob);
        continue;
      }
      taken.set(task + user + id, copy);
      ofTask.push(copy);
      if (typeof content === "string")
        skipped.push({ source: source.name, name: `tasks/${stemOf({ task, id })}.json`, problem: content });
      else
        for (const { field, item, value, tick, at, event, seen } of content ?? [])
          changes.push({ task, field, item, value, tick, at, event, user, own, seen, record: id });
    }
  }
  return { changes, copies, skipped, hasRivals };
}

/** The own ref is believed whatever its verdict. */
function isSameButForTasks(a: TaskSource, b: TaskSource): boolean {
  const isBelievedAlike = a.own === b.own && a.trusted === b.trusted && (a.own || a.verdict === b.verdict);
  return a.name === b.name && a.tombstones === b.tombstones && isBelievedAlike;
}

function isSameContent(a: TaskSource, b: TaskSource): boolean {
  return a.user === b.user && a.device === b.device && a.tasks === b.tasks && a.tombstones === b.tombstones;
}

/** Which copy of a record is read. It does not depend on the order in which they arrived. */
function byPrecedence(a: TaskSource, b: TaskSource): number {
  return (
    Number(b.own) - Number(a.own) ||
    Number(b.trusted) - Number(a.trusted) ||
    VERDICTS.indexOf(a.verdict) - VERDICTS.indexOf(b.verdict) ||
    compareText(a.device, b.device) ||
    compareText(a.name, b.name)
  );
}
