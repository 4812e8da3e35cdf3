// The little that `status`, `task next` and a session's start need. It counts stubs, and reads few tasks.
import { firstInOrder, sum } from "../../platform/lists.ts";
import { parseTags } from "../edit/input.ts";
import { inboxOf } from "../inbox/inbox.ts";
import { freeForUs } from "../model/assignees.ts";
import { inListOrder } from "../model/derive.ts";
import type { Jot, Summary } from "../model/results.ts";
import type { Task } from "../model/task.ts";
import type { Skipped } from "../storage/event-log.ts";
import type { Snapshot } from "../storage/snapshot.ts";
import { isDormant, isOffered, isOpen, type Stub } from "../storage/stubs.ts";
import { summariesOf } from "./summaries.ts";

export interface OverviewOptions {
  /** Only the tasks and inbox lines that have each. */
  readonly tags?: readonly string[];
  /** Leave dormant tasks out of the lists. */
  readonly folds?: boolean;
  /** A task that is assigned to it is ours. */
  readonly agent?: string;
}

export interface Some<Item> {
  readonly count: number;
  readonly first: readonly Item[];
}

export interface Overview {
  readonly total: number;
  /** By status: those of the list in its order, then any that have left it. */
  readonly counts: Readonly<Record<string, number>>;
  /** Started, and not held up. */
  readonly active: Some<Task>;
  /** Ready, not started, and not assigned to someone else. */
  readonly next: Some<Task>;
  /** Those with a reason or a cycle come first. */
  readonly blocked: Some<Task>;
  readonly dormant: number;
  readonly injectsOthers: boolean;
  readonly inbox: Some<Jot>;
  readonly unpublished: {
    /** Tasks that were never published, and are not closed. */
    readonly private: number;
    /** Shared tasks with new text, which waits for `task publish`. */
    readonly edited: Some<string>;
    readonly changes: number;
    /** Shared tasks with changes that the next sync sends. */
    readonly unsynced: number;
  };
  readonly summary: Summary | null;
  readonly skipped: Some<Skipped>;
}

const KEPT = 20;

export function overviewOf(snapshot: Snapshot, { tags = [], folds, agent }: OverviewOptions = {}): Overview {
  const wanted = parseTags(tags).map((tag) => tag.toLowerCase());
  const stubs = snapshot.stubs().filter((stub) => wanted.every((tag) => stub.tags.includes(` ${tag} `)));
  const counts = new Map(snapshot.statuses.map(({ name }) => [name, 0]));
  for (const { status } of stubs) counts.set(status, (counts.get(status) ?? 0) + 1);
  const [now, open, isFree] = [Date.now(), stubs.filter(isOpen), freeForUs(snapshot.store, agent)];
  const awake = open.filter((stub) => !isDormant(stub, now));
  const some = (among: readonly Stub[], weight: (stub: Stub) => number = () => 0): Some<Task> => ({
    count: among.length,
    first: firstInOrder(among, KEPT, (a, b) => weight(b) - weight(a) || inListOrder(a, b)).flatMap(
      ({ id }) => snapshot.task(id) ?? [],
    ),
  });
  const listed = folds ? awake : open;
  const urgency = ({ traits: { trouble, claim } }: Stub): number =>
    trouble === "cycle" ? 3 : trouble ? 2 : claim ? 1 : 0;
  const edited = stubs.filter(({ traits }) => traits.unpublished);
  const lines = inboxOf(snapshot).filter((jot) =>
    wanted.every((tag) => jot.tags.some((one) => one.toLowerCase() === tag)),
  );
  return {
    total: stubs.length,
    counts: Object.fromEntries(counts),
    active: some(
      listed.filter(({ group, traits }) => group === 0 && traits.started),
      ({ traits }) => Number(traits.claim === "own"),
    ),
    next: some(listed.filter((stub) => !stub.traits.started && isOffered(stub, isFree))),
    blocked: some(
      listed.filter(({ group }) => group === 1),
      urgency,
    ),
    dormant: open.length - awake.length,
    injectsOthers: snapshot.sources.injectsOthers,
    inbox: { count: lines.length, first: lines.slice(0, KEPT) },
    unpublished: {
      private: open.filter(({ isPrivate }) => isPrivate).length,
      edited: { count: edited.length, first: some(edited).first.map(({ slug }) => slug) },
      changes: sum(edited.map(({ traits }) => traits.unpublished ?? 0)),
      unsynced: snapshot.totals.unsynced.length,
    },
    summary: summariesOf(snapshot).at(-1) ?? null,
    skipped: snapshot.totals.skipped,
  };
}

/** The first that are ready, less those that are assigned to someone else. */
export function firstOffered(
  snapshot: Snapshot,
  count: number,
  { agent, unstarted }: { agent?: string; unstarted?: boolean },
): Task[] {
  const isFree = freeForUs(snapshot.store, agent);
  return snapshot.first(count, (stub) => !(unstarted && stub.traits.started) && isOffered(stub, isFree));
}
