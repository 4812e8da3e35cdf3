// What a sync changed for the reader.

import {
  countUpkeepAfter,
  keysAfter,
  lastNoteKey,
  sharedNotesByUser,
  skippedRecords,
} from "../../index/queries/health.ts";
import { countNotes, notesByKey } from "../../index/queries/notes.ts";
import { copiesOfWithdrawn } from "../../index/queries/vouched.ts";
import { readTeam, type Team } from "../../index/refresh/follow-team.ts";
import type { Reader } from "../../notes/read/reader.ts";
import { conditionsOf } from "../../notes/read/state.ts";
import { type NoteView, viewsOf } from "../../notes/read/view.ts";
import { sum } from "../../platform/lists.ts";

export interface Inventory {
  readonly lastKey: number;
  readonly othersNotes: number;
  readonly team: Team | undefined;
}

export interface Arrivals {
  readonly count: number;
  /** The most recent of them. */
  readonly newest: readonly NoteView[];
  readonly withdrawn: number;
  /** Confirmations, moves and retirements. */
  readonly upkeep: number;
  /** The copies that this clone vouched for, and whose writers have withdrawn the original. */
  readonly disowned: readonly string[];
  readonly skipped: number;
  /** All shared notes, and the users who wrote them. */
  readonly entries: number;
  readonly writers: number;
}

const SHOWN = 10;
const PLACED_AT_ONCE = 500;

export function takeInventory({ index }: Reader): Inventory {
  return {
    lastKey: lastNoteKey(index),
    othersNotes: countNotes(index, { own: false }),
    team: readTeam(index),
  };
}

export function arrivalsSince(reader: Reader, before: Inventory): Arrivals {
  const { index } = reader;
  const keys = keysAfter(index, before.lastKey);
  // Placing them now spares the next prompt the search.
  conditionsOf(reader, notesByKey(index, keys.slice(0, PLACED_AT_ONCE)));
  const writers = sharedNotesByUser(index);
  return {
    count: keys.length,
    newest: viewsOf(reader, notesByKey(index, keys.slice(0, SHOWN))),
    withdrawn: Math.max(0, before.othersNotes + keys.length - countNotes(index, { own: false })),
    upkeep: countUpkeepAfter(index, before.lastKey),
    disowned: copiesOfWithdrawn(index),
    skipped: skippedRecords(index).length,
    entries: sum(writers.map(({ notes }) => notes)),
    writers: new Set(writers.map(({ user }) => user)).size,
  };
}
