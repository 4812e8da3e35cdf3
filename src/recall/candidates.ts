// The notes that a subject is about, in an order in which no one writer can crowd out the rest.
import type { Reader } from "../notes/reader.ts";
import { groupBy } from "../platform/lists.ts";
import { type IndexedNote, notesByIdPrefix, notesByKey } from "../store/index/note-queries.ts";
import { rankNotes, type Subject } from "./rank.ts";

export type Candidate = IndexedNote & { readonly score: number };

/** Among notes that fit about as well, a finding goes first. */
const FINDING_BONUS = 1.15;

/** A writer has this many turns before every other has had theirs. A digest has room for three notes at the least. */
const TURNS = 2;

/** What the parent was shown goes before the notes that are merely on the files at hand. */
const CARRIED_SCORE = 100;
const MOST_CARRIED = 30;

/** `unseen` counts the notes on the same files that were too many to look at. */
export function candidatesFor(reader: Reader, subject: Subject): { candidates: Candidate[]; unseen: number } {
  const load = ({ ranked }: ReturnType<typeof rankNotes>): Candidate[] => {
    const scores = new Map(ranked.map(({ key, score }) => [key, score]));
    const scoreOf = ({ key, note }: IndexedNote): number =>
      (scores.get(key) ?? 0) * (note.kind === "finding" ? FINDING_BONUS : 1);
    return notesByKey(reader.index, [...scores.keys()]).map((held) => ({ ...held, score: scoreOf(held) }));
  };
  const ranking = rankNotes(reader, subject);
  const found = load(ranking);
  const [loudest, second] = [...groupBy(found, ({ user }) => user).keys()];
  // Ranking looks at a bounded number of notes, all of which one writer can supply.
  const hasOthers =
    reader.trust.audience.users.some((user) => user !== loudest) || loudest !== reader.store.config.user;
  const others = found.length > TURNS && !second && hasOthers ? load(rankNotes(reader, subject, loudest)) : [];
  const carried = carriedNotes(reader, subject.carried ?? []);
  const rest = [...found, ...others].filter(({ key }) => !carried.some((held) => held.key === key));
  return { candidates: [...carried, ...rest], unseen: Math.max(0, ranking.unseen - others.length) };
}

function carriedNotes({ index }: Reader, names: readonly string[]): Candidate[] {
  return names.slice(-MOST_CARRIED).flatMap((name) => {
    const [, user, id] = name.match(/^([^-]+)-(.+)$/) ?? [];
    const notes = id ? notesByIdPrefix(index, id, 20) : [];
    return notes
      .filter((held) => held.user === user && held.note.id === id)
      .map((held) => ({ ...held, score: CARRIED_SCORE }));
  });
}

export function takingTurns<Note extends Candidate>(notes: readonly Note[], worth: (note: Note) => number): Note[] {
  const taken = new Map<string, number>();
  const inRounds = notes
    .toSorted((a, b) => worth(b) - worth(a) || b.note.created - a.note.created)
    .map((note) => {
      const turn = taken.get(note.user) ?? 0;
      taken.set(note.user, turn + 1);
      return { note, round: Math.floor(turn / TURNS) };
    });
  return inRounds.sort((a, b) => a.round - b.round).map(({ note }) => note);
}
