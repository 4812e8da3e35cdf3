// Chooses the notes for one moment of an agent's session.
import { type Freshness, isStale } from "../anchors/freshness.ts";
import type { Reader } from "../notes/reader.ts";
import { type Standing, withStanding } from "../notes/standing.ts";
import { type NoteView, viewOf } from "../notes/view.ts";
import { batchesOf } from "../platform/lists.ts";
import { type Candidate, candidatesFor, takingTurns } from "./candidates.ts";
import { renderDigest, thatFit } from "./digest.ts";
import { barTo } from "./injectable.ts";
import type { Subject } from "./rank.ts";
import { commandFor } from "./rest.ts";
import { nameInSession, type SessionMemory, sessionMemory } from "./shown.ts";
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

/** Notes are placed this many at a time, and at most this many times, until there are enough. */
const PLACING = { batch: 6, batches: 6 };
const ENOUGH_FRESH = 4;

const FRESHNESS_WEIGHTS: Record<Freshness, number> = { unchanged: 1, moved: 1, unknown: 0.9, changed: 0.7, gone: 0.5 };

export function inject(reader: Reader, moment: Moment): Injection {
  const memory = sessionMemory(reader.store, moment.session);
  const subject = subjectAt(reader, moment);
  const { candidates, unseen } = candidatesFor(reader, subject, mostCandidates(memory));
  return injectFrom(reader, moment, memory, candidates, unseen);
}

export function subjectAt(reader: Reader, moment: Moment): Subject {
  return moment.isStart ? { ...moment, files: [...moment.files, ...workingSet(reader)] } : moment;
}

export function mostCandidates(memory: SessionMemory): number {
  return PLACING.batch * PLACING.batches + memory.size;
}

export function injectFrom(
  reader: Reader,
  { prompt, eventId }: Moment,
  memory: SessionMemory,
  candidates: readonly Candidate[],
  unseen: number,
): Injection {
  const unshown = takingTurns(
    candidates.filter((held) => !memory.has(nameInSession(held))),
    ({ score }) => score,
  );
  const { eligible, unplaced } = firstEligible(reader, unshown);
  if (eligible.length === 0 || (eventId && !memory.claim(`event-${eventId}`))) return NOTHING;
  const best = takingTurns(eligible, ({ score, condition }) => score * FRESHNESS_WEIGHTS[condition.freshness]);
  const fitting = thatFit(best.map(viewOf));
  const notes = fitting.filter(({ author, id }) => memory.claim(nameInSession({ user: author.user, note: { id } })));
  if (notes.length === 0) return NOTHING;
  const left = [...best.slice(fitting.length), ...unplaced];
  const count = left.length + unseen;
  return { digest: renderDigest(notes, { count, command: commandFor(left, count, prompt) }), notes };
}

/** Placing a note can take git processes, so it stops once a digest can be filled. */
function firstEligible(
  reader: Reader,
  candidates: readonly Candidate[],
): { eligible: (Candidate & Standing)[]; unplaced: Candidate[] } {
  const eligible: (Candidate & Standing)[] = [];
  let placed = 0;
  for (const batch of batchesOf(candidates, PLACING.batch).slice(0, PLACING.batches)) {
    eligible.push(...withStanding(reader, batch).filter((held) => !barTo(reader, held)));
    placed += batch.length;
    const fresh = eligible.filter(({ condition }) => !isStale(condition.freshness));
    if (fresh.length >= ENOUGH_FRESH || eligible.length >= 2 * PLACING.batch) break;
  }
  return { eligible, unplaced: candidates.slice(placed) };
}
