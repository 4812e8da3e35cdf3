// Chooses the notes for one moment of an agent's session.

import { posix } from "node:path";
import { readWorkFile } from "../../anchors/fingerprints/edits.ts";
import type { FileRuns } from "../../anchors/fingerprints/runs.ts";
import type { Freshness } from "../../anchors/freshness-levels.ts";
import type { Reader } from "../../notes/read/reader.ts";
import { type NoteState, withState } from "../../notes/read/state.ts";
import { type NoteView, viewOf } from "../../notes/read/view.ts";
import { existsInWorkTree } from "../../notes/typed-paths.ts";
import { compareRanks } from "../../platform/lists.ts";
import { isWithin } from "../../store/paths/repo-path.ts";
import { type Candidate, type Nearness, takingTurns } from "../rank/candidates.ts";
import { type Entry, MOST_NOTES, NOTES, renderDigest, thatFit } from "./digest.ts";
import { whyNotInjected } from "./injectable.ts";
import { candidatesAt, type Moment, type MomentsCandidates } from "./moment.ts";
import { commandFor } from "./more-command.ts";
import { nameInSession, type SessionMemory, sessionMemory } from "./once-per-session.ts";
import { type Spent, worthSaying } from "./say-less.ts";
import { rememberPrompt } from "./session-prompts.ts";

export interface Injection {
  /** Empty when nothing fits. */
  readonly digest: string;
  readonly notes: readonly NoteView[];
}

const NOTHING: Injection = { digest: "", notes: [] };

/** Notes are placed this many at a time, and at most this many times, until there are enough. */
const PLACING = { batch: MOST_NOTES, batches: 7 };

/** When this many would stay ahead of the next candidate even if it were fresh, the rest are not placed. */
const SURELY_AHEAD = 2;

/** More than any difference of scores, so that a nearer note always goes first. */
const TIER = 1000;

const FRESHNESS_WEIGHTS: Record<Freshness, number> = { unchanged: 1, moved: 1, unknown: 0.9, changed: 0.7, gone: 0.5 };

export function inject(reader: Reader, moment: Moment): Injection {
  const memory = sessionMemory(reader.store, moment.session);
  const found = candidatesAt(reader, moment, mostCandidates(memory));
  if (moment.session && found.prompt) rememberPrompt(reader.store, moment.session, found.prompt);
  return injectFrom(reader, moment, memory, found);
}

export function mostCandidates(memory: SessionMemory): number {
  return PLACING.batch * PLACING.batches + memory.size;
}

type Eligible = Candidate & NoteState;

export function injectFrom(
  given: Reader,
  moment: Moment,
  memory: SessionMemory,
  { candidates, unseen, before }: MomentsCandidates,
): Injection {
  const { prompt, eventId, spent = { notes: 0, characters: 0 } } = moment;
  const readFile = (path: string): FileRuns | undefined => before.get(path) ?? readWorkFile(given.store.repo, path);
  const reader = before.size > 0 ? { ...given, readFile } : given;
  const notYetGiven = takingTurns(
    candidates.filter(
      (held) => !memory.has(nameInSession(held)) && !(held.ground && memory.has(toldName(held.note.anchor.sha))),
    ),
    (held) => worthOf(held),
  );
  const { eligible, unplaced } = firstEligible(reader, moment, notYetGiven, spent);
  const told = new Set(eligible.map(commitTold));
  const best = worthSaying(
    takingTurns(
      eligible.filter(({ ground, note }) => !(ground && told.has(note.anchor.sha))),
      worthOf,
    ),
    spent,
  );
  if (best.length === 0 || (eventId && !memory.claim(`event-${eventId}`))) return NOTHING;
  const fitting = thatFit(
    best.slice(0, MOST_NOTES).map((held) => ({ ...entryOf(held, prompt), held })),
    NOTES,
  );
  const entries = fitting.filter(({ held }) => memory.claim(nameInSession(held)));
  if (entries.length === 0) return NOTHING;
  for (const commit of entries.flatMap(({ held }) => commitTold(held) ?? [])) memory.claim(toldName(commit));
  // What can wait is not pointed to, and no list has the messages.
  const left = [...best.slice(fitting.length), ...unplaced].filter(({ canWait, isDerived }) => !canWait && !isDerived);
  const count = left.length > 0 ? left.length + unseen : 0;
  const inOrder = entries.toSorted((a, b) => compareRanks(orderOf(a.held), orderOf(b.held)));
  const digest = renderDigest(
    entries,
    inOrder,
    { count, command: count > 0 ? commandFor(left, count, prompt) : "" },
    NOTES,
  );
  return { digest, notes: entries.map(({ view }) => view) };
}

function entryOf(held: Eligible, prompt: string): Entry {
  const view = viewOf(held);
  const isNamed = (path: string): boolean => prompt.includes(posix.basename(path));
  const file = view.now.paths.find((path) => (held.file ? isWithin(held.file, path) : isNamed(path)));
  return { view, file, isBrief: held.canWait, via: held.via };
}

function orderOf({ nearness, note, ground, via }: Eligible): number[] {
  return [via?.distance ?? 0, tierOf(nearness), Number(note.kind !== "finding"), Number(ground !== undefined)];
}

/** From 0 for the nearest. Lines that were seen rank with those that were changed, whose score is higher. */
function tierOf(nearness: Nearness | undefined): number {
  return nearness === undefined ? 2 : Number(nearness === "function");
}

/** The commit whose message a note makes needless. */
function commitTold({ ground, note, placement }: Eligible): string | undefined {
  return !ground && (note.kind === "change" || note.anchor.prints.length > 0)
    ? (placement.commit ?? undefined)
    : undefined;
}

function toldName(commit: string): string {
  return `event-told-${commit}`;
}

function worthOf({ score, nearness, condition }: Candidate & Partial<NoteState>): number {
  return Math.log(score * FRESHNESS_WEIGHTS[condition?.freshness ?? "unchanged"]) - TIER * tierOf(nearness);
}

/** Placing a note reads its files and can take git processes, so it stops once the rest could change little. */
function firstEligible(
  reader: Reader,
  { prompt }: Moment,
  candidates: readonly Candidate[],
  spent: Spent,
): { eligible: Eligible[]; unplaced: Candidate[] } {
  // A call that has just deleted the file is the very one to hear of its notes.
  const isForFileAlone = ({ file, rank }: Candidate): boolean =>
    file !== undefined ? existsInWorkTree(reader.store.repo, file) : prompt === "" && Boolean(rank?.named);
  const eligible: Eligible[] = [];
  let rest = [...candidates];
  const wanted = (): Candidate[] =>
    worthSaying<Candidate>([...eligible, ...rest], spent).filter((held) => rest.includes(held));
  for (let round = 0; round < PLACING.batches; round++) {
    const batch = wanted().slice(0, PLACING.batch);
    if (batch.length === 0) break;
    rest = rest.filter((held) => !batch.includes(held));
    const placed = withState(reader, batch).filter(
      (held) => held.condition.freshness !== "gone" || held.condition.revertedBy || !isForFileAlone(held),
    );
    eligible.push(...placed.filter((held) => !whyNotInjected(reader, held)));
    const next = rest[0] ? worthOf(rest[0]) : Number.NEGATIVE_INFINITY;
    const areAhead = eligible.filter((held) => worthOf(held) >= next).length;
    if (eligible.length >= 2 * PLACING.batch || (areAhead >= SURELY_AHEAD && eligible.length >= MOST_NOTES)) break;
  }
  return { eligible, unplaced: wanted() };
}
