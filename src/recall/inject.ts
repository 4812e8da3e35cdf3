// Chooses the notes for one moment of an agent's session.
import type { Reader } from "../notes/reader.ts";
import { type NoteView, viewsOf } from "../notes/view.ts";
import { batchesOf, groupBy } from "../platform/lists.ts";
import { type IndexedNote, notesByKey } from "../store/index/note-queries.ts";
import { mayInject } from "../trust/trust.ts";
import { renderDigest, thatFit } from "./digest.ts";
import { rankNotes, type Subject } from "./rank.ts";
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

/** Among notes that fit about as well, a finding goes first. */
const FINDING_BONUS = 1.15;

export function inject(reader: Reader, moment: Moment): Injection {
  const files = moment.isStart ? [...moment.files, ...workingSet(reader)] : moment.files;
  const { ranked, unseen } = rankNotes(reader, { prompt: moment.prompt, files });
  if (ranked.length === 0) return NOTHING;
  const memory = sessionMemory(reader.store, moment.session);
  const scores = new Map(ranked.map(({ key, score }) => [key, score]));
  const scoreOf = ({ key, note }: IndexedNote): number =>
    (scores.get(key) ?? 0) * (note.kind === "finding" ? FINDING_BONUS : 1);
  const candidates = notesByKey(reader.index, [...scores.keys()])
    .filter(({ user, note }) => !memory.has(`${user}-${note.id}`))
    .sort((a, b) => scoreOf(b) - scoreOf(a) || b.note.created - a.note.created);

  const eligible: NoteView[] = [];
  let lookedAt = 0;
  for (const batch of batchesOf(candidates, PLACING.batch).slice(0, PLACING.batches)) {
    eligible.push(...viewsOf(reader, batch).filter(isInjectable));
    lookedAt += batch.length;
    if (eligible.length >= MOST_NOTES) break;
  }
  if (eligible.length === 0 || (moment.eventId && !memory.claim(`event-${moment.eventId}`))) return NOTHING;
  const notes = thatFit(eligible.slice(0, MOST_NOTES)).filter(({ author, id }) => memory.claim(`${author.user}-${id}`));
  const count = unseen + (candidates.length - lookedAt) + (eligible.length - notes.length);
  return notes.length > 0 ? { digest: renderDigest(notes, { count, path: commonPath(candidates) }), notes } : NOTHING;
}

function isInjectable(view: NoteView): boolean {
  return mayInject(view.author.trust);
}

function commonPath(candidates: readonly IndexedNote[]): string | undefined {
  const byPath = groupBy(
    candidates.flatMap(({ note }) => note.anchor.paths),
    (path) => path,
  );
  const [commonest] = [...byPath.values()].sort((a, b) => b.length - a.length);
  return commonest && commonest.length > candidates.length / 2 ? commonest[0] : undefined;
}
