// Chooses the notes for one moment of an agent's session.
import { type Freshness, isStale } from "../anchors/freshness.ts";
import { hasLanded } from "../anchors/placement.ts";
import type { Reader } from "../notes/reader.ts";
import { type Standing, type StandingNote, withStanding } from "../notes/standing.ts";
import { type NoteView, viewOf } from "../notes/view.ts";
import { batchesOf, groupBy } from "../platform/lists.ts";
import type { IndexedNote } from "../store/index/note-queries.ts";
import { isTrusted } from "../trust/trust.ts";
import { type Candidate, candidatesFor, takingTurns } from "./candidates.ts";
import { renderDigest, thatFit } from "./digest.ts";
import type { Subject } from "./rank.ts";
import { sessionMemory } from "./shown.ts";
import { workingSet } from "./working-set.ts";

export interface Moment extends Subject {
  readonly session: string | undefined;
  /** The session is starting, so the subject is whatever is being worked on. */
  readonly isStart: boolean;
  /** Names this event, where the host does, so that one that arrives twice is answered once. */
  readonly eventId?: string;
}

export interface Injection {
  /** Empty when nothing fits. */
  readonly digest: string;
  readonly notes: readonly NoteView[];
}

const NOTHING: Injection = { digest: "", notes: [] };

/** No digest has room for more. */
const MOST_NOTES = 5;

/** Notes are placed this many at a time, and at most this many times, until there are enough. */
const PLACING = { batch: 6, batches: 6 };
const ENOUGH_FRESH = 4;

const FRESHNESS_WEIGHTS: Record<Freshness, number> = { unchanged: 1, moved: 1, unknown: 0.9, changed: 0.7, gone: 0.5 };

export function inject(reader: Reader, moment: Moment): Injection {
  const files = moment.isStart ? [...moment.files, ...workingSet(reader)] : moment.files;
  const { candidates: all, unseen } = candidatesFor(reader, { ...moment, files });
  if (all.length === 0) return NOTHING;
  const memory = sessionMemory(reader.store, moment.session);
  const candidates = takingTurns(
    all.filter(({ user, note }) => !memory.has(`${user}-${note.id}`)),
    ({ score }) => score,
  );

  const eligible: (Candidate & Standing)[] = [];
  let lookedAt = 0;
  for (const batch of batchesOf(candidates, PLACING.batch).slice(0, PLACING.batches)) {
    eligible.push(...withStanding(reader, batch).filter((held) => isInjectable(reader, held)));
    lookedAt += batch.length;
    const fresh = eligible.filter(({ condition }) => !isStale(condition.freshness));
    if (fresh.length >= ENOUGH_FRESH || eligible.length >= 2 * PLACING.batch) break;
  }
  const best = takingTurns(eligible, ({ score, condition }) => score * FRESHNESS_WEIGHTS[condition.freshness]).slice(
    0,
    MOST_NOTES,
  );
  if (eligible.length === 0 || (moment.eventId && !memory.claim(`event-${moment.eventId}`))) return NOTHING;
  const notes = thatFit(best.map(viewOf)).filter(({ author, id }) => memory.claim(`${author.user}-${id}`));
  const count = unseen + (candidates.length - lookedAt) + (eligible.length - notes.length);
  return notes.length > 0 ? { digest: renderDigest(notes, { count, path: commonPath(candidates) }), notes } : NOTHING;
}

function isInjectable(
  { checkout }: Reader,
  { note, own, trust, supersededBy, placement, condition }: StandingNote,
): boolean {
  if (!isTrusted(trust) || supersededBy.length > 0) return false;
  if (note.kind !== "change" || hasLanded(placement)) return true;
  // A change that is not in this history would mislead, unless it is the work at hand or is on its way here.
  const isOfThisBranch = note.anchor.branch === checkout.branch;
  switch (placement.state) {
    case "pending":
      // If its lines are no longer in the work tree, the work was dropped or redone.
      return own && isOfThisBranch && (note.anchor.watch.length === 0 || condition.freshness !== "unknown");
    case "unknown":
      return (
        (isOfThisBranch && !note.anchor.uncommitted) ||
        (condition.lines.length > 0 && !isStale(condition.freshness) && condition.freshness !== "unknown")
      );
    default:
      return placement.state === "unanchored" || (isOfThisBranch && !own);
  }
}

function commonPath(candidates: readonly IndexedNote[]): string | undefined {
  const byPath = groupBy(
    candidates.flatMap(({ note }) => note.anchor.paths),
    (path) => path,
  );
  const [commonest] = [...byPath.values()].sort((a, b) => b.length - a.length);
  return commonest && commonest.length > candidates.length / 2 ? commonest[0] : undefined;
}
