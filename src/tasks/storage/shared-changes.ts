// The published changes that count: those of trusted writers, less what tombstones withdraw.
import { compareText } from "../../platform/text.ts";
import { openPurgedLog } from "../../store/refs/purged-log.ts";
import { isBelieved, VERDICTS } from "../../store/refs/verdict.ts";
import type { Store } from "../../store/store.ts";
import type { Change } from "../model/fields.ts";
import type { Skipped } from "./event-log.ts";
import { stemOf } from "./record-format.ts";
import { forgetOtherRefs, readRefRecords } from "./ref-records.ts";
import type { Sources, TaskSource } from "./sources.ts";

export interface SharedChanges {
  readonly changes: readonly Change[];
  /** For each task, how many records of untrusted writers were passed over. */
  readonly ignored: ReadonlyMap<string, number>;
  readonly skipped: readonly Skipped[];
}

export function readSharedChanges(store: Store, { refs }: Sources): SharedChanges {
  const [changes, skipped, ignored]: [Change[], Skipped[], Map<string, number>] = [[], [], new Map()];
  forgetOtherRefs(store, refs);
  // What the remote has of our own ref is mostly that ref again.
  const sources = refs.toSorted(byPrecedence).filter((source, at, all) => {
    return !all.slice(0, at).some((other) => isSameContent(other, source) && other.device === source.device);
  });
  const held = sources.map((source) => ({ source, ...readRefRecords(store, source, !source.trusted) }));
  const honoured = held.filter(({ source }) => source.own || isBelieved(source.verdict));
  const withdrawn = new Set(honoured.flatMap(({ source, tombstones }) => tombstones.map((id) => source.user + id)));
  const purged = openPurgedLog(store);
  purged.remember(
    honoured.flatMap(({ source, tombstones }) => (source.own ? [] : tombstones.map((id) => ({ ...source, id })))),
  );
  const taken = new Set<string>();
  for (const { source, records } of held) {
    const { user, device, own, verdict } = source;
    for (const { task, id, content } of records) {
      // Nothing fetched can withdraw what this clone itself has published.
      if (!own && (withdrawn.has(user + id) || purged.covers({ user, device, verdict, id }))) continue;
      if (taken.has(user + task + id)) continue;
      taken.add(user + task + id);
      if (content === undefined) ignored.set(task, (ignored.get(task) ?? 0) + 1);
      else if (typeof content === "string")
        skipped.push({ source: source.name, name: `tasks/${stemOf({ task, id })}.json`, problem: content });
      else
        for (const { field, item, value, tick, at, event, seen } of content)
          changes.push({ task, field, item, value, tick, at, event, user, own, seen, record: id });
    }
  }
  return { changes, ignored, skipped };
}

function isSameContent(a: TaskSource, b: TaskSource): boolean {
  return a.user === b.user && a.tasks === b.tasks && a.tombstones === b.tombstones;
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
