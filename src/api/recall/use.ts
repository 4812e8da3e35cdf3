// What agents in this clone were shown.
import { notesByIdPrefix } from "../../index/queries/notes.ts";
import { digestsSince } from "../../journal/digests.ts";
import type { Reader } from "../../notes/read/reader.ts";
import { localSeconds, utcSeconds } from "../../platform/clock.ts";
import { countBy, groupBy, sum } from "../../platform/lists.ts";
import { sanitiseLine } from "../../trust/sanitise.ts";

export interface Use {
  /** Null for all that is kept, which is a year. */
  readonly since: string | null;
  /** Those that were shown anything. */
  readonly sessions: number;
  readonly digests: number;
  readonly characters: number;
  /** The local days on which anything was shown, oldest first, as `2026-12-01`. */
  readonly days: readonly { readonly day: string; readonly digests: number; readonly characters: number }[];
  /** How often a `note`, a `rule`, a `commit`'s message or a decision `record` was shown. */
  readonly sources: Readonly<Partial<Record<string, number>>>;
  /** Most shown first. */
  readonly notes: readonly { readonly id: string; readonly shown: number }[];
  /** The first few of those that still exist, with their topics. */
  readonly most_shown: readonly { readonly id: string; readonly shown: number; readonly topic: string }[];
}

const MOST_NAMED = 5;

export function useSince({ store, index }: Reader, since: number | undefined): Use {
  const sessions = digestsSince(store, since ?? 0);
  const digests = sessions.flat();
  const given = digests.flatMap(({ notes }) => notes);
  const notes = [...groupBy(given, ({ id }) => id)]
    .map(([id, { length }]) => ({ id, shown: length }))
    .sort((a, b) => b.shown - a.shown);
  return {
    since: since === undefined ? null : utcSeconds(since),
    sessions: sessions.length,
    digests: digests.length,
    characters: sum(digests.map(({ characters }) => characters)),
    days: [
      ...groupBy(
        digests.toSorted((a, b) => a.time - b.time),
        ({ time }) => localSeconds(time).slice(0, 10),
      ),
    ].map(([day, some]) => ({ day, digests: some.length, characters: sum(some.map(({ characters }) => characters)) })),
    sources: countBy(given, ({ source }) => source),
    notes,
    most_shown: notes
      .slice(0, MOST_NAMED)
      .flatMap((one) =>
        notesByIdPrefix(index, one.id, 1).map(({ note }) => ({ ...one, topic: sanitiseLine(note.topic) })),
      ),
  };
}
