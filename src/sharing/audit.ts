// What left this clone, when, and where to.
import { readBlobs } from "../git/objects.ts";
import { type LoggedEvent, readAudit } from "../store/audit-log.ts";
import { fileNameOf } from "../store/ids.ts";
import { LIMITS } from "../store/limits.ts";
import { decodeNote } from "../store/note-format.ts";
import { ownRef } from "../store/ref-names.ts";
import { type Store, writerOf } from "../store/store.ts";

export interface AuditEntry {
  readonly time: string;
  readonly action: "publish" | "purge";
  readonly id: string;
  readonly ref: string;
  /** As published; null once it is purged. */
  readonly topic: string | null;
  /** The first push to each remote that carried it. Empty while it has not left. */
  readonly pushes: readonly Pick<LoggedEvent, "time" | "ref" | "remote" | "url">[];
}

/** Oldest first. */
export function auditTrail(store: Store): AuditEntry[] {
  const writer = writerOf(store);
  const events = readAudit(store);
  const spec = (id: string): string => `${writer && ownRef(writer)}:entries/${fileNameOf(id)}`;
  const blobs = readBlobs(
    store.repo,
    events.filter(({ action }) => action === "publish").map(({ id }) => spec(id)),
    LIMITS.fetchedRecordBytes,
  );
  const entries: AuditEntry[] = [];
  // Going backwards, this holds the next push to each destination, and for each id those as of its purge.
  const nextPushes = new Map<string, LoggedEvent>();
  const afterPurge = new Map<string, LoggedEvent[]>();
  for (const event of events.toReversed()) {
    const { time, action, id, ref } = event;
    if (action === "push") {
      nextPushes.set(`${event.remote} ${event.url}`, event);
      continue;
    }
    // A note that was purged before the next push never left.
    const pushes = [...nextPushes.values()].filter((push) => action === "purge" || !afterPurge.get(id)?.includes(push));
    if (action === "purge") afterPurge.set(id, pushes);
    const note = decodeNote(blobs.get(spec(id)) ?? Buffer.alloc(0), id);
    const topic = typeof note === "object" ? note.topic : null;
    entries.push({
      time,
      action,
      id,
      ref,
      topic,
      pushes: pushes.map(({ action: _push, id: _commit, ...push }) => push),
    });
  }
  return entries.reverse();
}
