// The journal's sessions, what happened in each, and what agents were shown.

import { notesByIdPrefix } from "../../../index/queries/notes.ts";
import { digestsOf, type GivenDigest } from "../../../journal/digests.ts";
import type { SessionEvent } from "../../../journal/event.ts";
import { readJournal } from "../../../journal/read.ts";
import { listStreams } from "../../../journal/streams.ts";
import type { SessionSummary } from "../../../journal/summary.ts";
import { summariseSession } from "../../../journal/summary.ts";
import type { Reader } from "../../../notes/read/reader.ts";
import { parseTime } from "../../../platform/dates.ts";
import { stripInvisible } from "../../../platform/invisible.ts";
import { unique } from "../../../platform/lists.ts";
import { compareText } from "../../../platform/text.ts";
import { type Page, pageOf } from "../../../recall/browse/pages.ts";
import { listEvents } from "../../journal/read.ts";
import { type Use, useSince } from "../use.ts";
import type { ChangeWatch } from "./change-watch.ts";
import { type LabelledNote, labelledNotes } from "./notes.ts";

const SESSIONS_PAGE = 15;
const EVENTS_PAGE = 100;

/** The last active first. */
export function sessions({ store }: ChangeWatch, page: number): Page<SessionSummary> {
  const names = unique(listStreams(store).map((stream) => stream.session));
  return pageOf(names, page, SESSIONS_PAGE, (some) =>
    some.map((name) => summariseSession(name, readJournal(store, { session: name }))),
  );
}

export interface ShownDigest extends Pick<GivenDigest, "event" | "characters" | "subagent"> {
  /** As they are now, less any that have been deleted or withdrawn. */
  readonly notes: readonly LabelledNote[];
  readonly count: number;
}

export type Happening = { readonly id: string; readonly timestamp: string } & (
  | { readonly event: SessionEvent; readonly digest?: undefined }
  | { readonly event?: undefined; readonly digest: ShownDigest }
);

export interface Session extends Page<Happening> {
  readonly summary: SessionSummary;
  readonly digests: number;
  /** When the last thing on the page before happened, so that a day has its heading once. */
  readonly follows: string | null;
}

/** Its events and the digests that it was given, latest first. */
export async function session(watch: ChangeWatch, name: string, page: number): Promise<Session> {
  const events = await listEvents(watch.caller(), { session: name, all: true });
  const summary = summariseSession(events[0]?.session ?? name, events);
  const digests = digestsOf(watch.store, summary.session);
  const all = [
    ...events.map((event) => ({
      id: event.id,
      timestamp: event.timestamp,
      event: { ...event, summary: stripInvisible(event.summary) },
    })),
    ...digests.map((given, at) => ({ id: `digest-${at}`, timestamp: new Date(given.time).toISOString(), given })),
  ]
    .sort((a, b) => compareText(a.timestamp, b.timestamp))
    .reverse();
  const { items, ...extent } = pageOf(all, page, EVENTS_PAGE, (some) => some);
  const shown = items.flatMap((item) => ("given" in item ? item.given.notes : []));
  const notes = await watch.read((reader) => notesNamed(reader, shown));
  const present = (item: (typeof all)[number]): Happening => {
    if (!("given" in item)) return item;
    const { event, characters, subagent, notes: named } = item.given;
    const digest = {
      event,
      characters,
      subagent,
      count: named.length,
      notes: named.flatMap(({ id }) => notes.get(id) ?? []),
    };
    return { id: item.id, timestamp: item.timestamp, digest };
  };
  const follows = all[page * EVENTS_PAGE - 1]?.timestamp ?? null;
  return { ...extent, items: items.map(present), summary, digests: digests.length, follows };
}

function notesNamed(reader: Reader, named: readonly { readonly id: string }[]): Map<string, LabelledNote> {
  const held = unique(named.map(({ id }) => id)).flatMap((id) => notesByIdPrefix(reader.index, id, 1));
  const keys = held.map(({ key }) => key);
  return new Map(labelledNotes(reader, keys).map((note) => [note.id, note]));
}

export interface UseInFull extends Omit<Use, "notes" | "most_shown"> {
  readonly mostShown: readonly { readonly shown: number; readonly note: LabelledNote }[];
}

const MOST_SHOWN = 20;

/** What `stats` has under `recall`, without waiting for every note to be placed. */
export function use(watch: ChangeWatch, since: string | undefined): Promise<UseInFull> {
  return watch.read((reader) => {
    const { notes, most_shown: _topics, ...totals } = useSince(reader, since ? parseTime(since).start : undefined);
    const most = notes.slice(0, MOST_SHOWN);
    const views = notesNamed(reader, most);
    const mostShown = most.flatMap(({ id, shown }) => {
      const note = views.get(id);
      return note ? [{ shown, note }] : [];
    });
    return { ...totals, mostShown };
  });
}
