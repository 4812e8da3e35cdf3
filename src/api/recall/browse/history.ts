// HEAD's history as a main line, with the commits of each merged branch beside the merge that brought them.

import { readCommitsInFull } from "../../../git/history/commits.ts";
import type { CommitNode } from "../../../index/history/commit-graph.ts";
import { keysWrittenOn } from "../../../index/queries/keys.ts";
import type { Reader } from "../../../notes/read/reader.ts";
import { viewOf } from "../../../notes/read/view.ts";
import { utcSeconds } from "../../../platform/clock.ts";
import { groupBy, unique } from "../../../platform/lists.ts";
import { messagesOf } from "../../../recall/browse/margin.ts";
import { type Selection, selectNotes } from "../../../recall/browse/select-notes.ts";
import type { Survey } from "../../../recall/browse/survey.ts";
import { arrivalHeading, releaseHeadings } from "../../../recall/history/groupings.ts";
import { sanitiseLine, sanitiseName } from "../../../trust/sanitise.ts";
import type { ChangeWatch } from "./change-watch.ts";
import { type LabelledNote, labelledNotes } from "./notes.ts";

/** The newest of some notes, and how many there are. */
export interface SomeNotes {
  readonly notes: readonly LabelledNote[];
  readonly count: number;
}

export interface HistoryRow extends Omit<TimelineCommit, "keys">, SomeNotes {
  /** For a commit with no note, the reason that its own message gives. */
  readonly told?: { readonly id: string; readonly why: string };
}

export interface History {
  readonly items: readonly HistoryRow[];
  readonly hasMore: boolean;
  /** The notes that are on no commit of this history. Only the first page has them. */
  readonly unplaced: SomeNotes;
}

const MOST_LISTED = 3;

/** HEAD's commits with their notes. With a `selection`, only those that have a note of it. */
export function history(watch: ChangeWatch, selection: Selection | undefined, page: number): Promise<History> {
  return watch.read((reader, survey) => {
    const only = selection && new Set(selectNotes(reader, survey, selection).keys);
    const { items, hasMore } = timeline(reader, survey, page, only);
    const unplaced: number[] = [];
    for (const [key, { hasLanded }] of page === 0 ? survey.entries() : [])
      if (!hasLanded && (only?.has(key) ?? true)) unplaced.push(key);
    // All are placed in one go, because each go starts git.
    const wanted = [unplaced, ...items.map(({ keys }) => keys)].flatMap((keys) => keys.slice(0, MOST_LISTED));
    const views = new Map(labelledNotes(reader, wanted).map((view, at) => [wanted[at], view]));
    const some = (keys: readonly number[]): SomeNotes => ({
      notes: keys.slice(0, MOST_LISTED).flatMap((key) => views.get(key) ?? []),
      count: keys.length,
    });
    const told = reasonsTold(
      reader,
      items.flatMap(({ commit, keys }) => (keys.length === 0 ? commit : [])),
    );
    return {
      items: items.map(({ keys, ...row }) => ({ ...row, ...some(keys), told: told.get(row.commit) })),
      hasMore,
      unplaced: some(unplaced),
    };
  });
}

function reasonsTold(reader: Reader, commits: readonly string[]): Map<string | null, HistoryRow["told"]> {
  const views = commits.length > 0 ? messagesOf(reader, commits).map(viewOf) : [];
  return new Map(views.map(({ id, anchor, body: { why } }) => [anchor.written_on, why ? { id, why } : undefined]));
}

interface TimelineCommit {
  readonly commit: string;
  readonly subject: string;
  readonly author: string;
  readonly time: string;
  /** `merge` opens a branch, whose commits are `branch`; the oldest that is shown is `fork`. */
  readonly lane: "main" | "merge" | "branch" | "fork";
  /** The branch or pull request that this commit brought in. */
  readonly brings: string | null;
  /** The release that starts here, going back in time. */
  readonly release: string | null;
  /** Its notes, recent first. */
  readonly keys: readonly number[];
}

interface Step {
  readonly node: CommitNode;
  /** The commit of the main line with which it arrived. */
  readonly arrival: CommitNode;
}

const PAGE = 30;

/** With `only`, the commits that have one of those notes, and the merges that brought them. */
function timeline(
  reader: Reader,
  survey: Survey,
  page: number,
  only?: ReadonlySet<number>,
): { items: TimelineCommit[]; hasMore: boolean } {
  const { repo } = reader.store;
  const surveyed = [...survey.entries()].filter(([key, { hasLanded }]) => hasLanded && (only?.has(key) ?? true));
  const placed = groupBy(surveyed, ([, { commit }]) => commit);
  const [start, end] = [page * PAGE, (page + 1) * PAGE];
  const steps = walk(reader, end + 1, ({ oid }) => !only || placed.has(oid));
  const oids = steps.slice(start, end).map(({ node }) => node.oid);
  // A note that the survey has not reached is nearly always on the commit that it was written on.
  const unseen = only ? [] : keysWrittenOn(reader.index, oids).filter(({ key }) => !survey.get(key));
  const commits = new Map(readCommitsInFull(repo, oids).map((commit) => [commit.oid, commit]));
  const releaseOf = releaseHeadings({ reader }, steps.at(-1)?.arrival.seq);
  const items = steps.slice(start, end).map(({ node, arrival }, at): TimelineCommit => {
    const [before, after] = [steps[start + at - 1], steps[start + at + 1]];
    const { subject = "", authorName = "", message = "" } = commits.get(node.oid) ?? {};
    const heading = arrivalHeading(subject, message);
    const isArrival = node === arrival && (node.parents.length > 1 || heading.pull_request !== undefined);
    const goesOn = after?.arrival === arrival;
    const release = releaseOf({ commit: arrival }).name;
    return {
      commit: node.oid,
      subject: sanitiseLine(subject),
      author: sanitiseName(authorName),
      time: utcSeconds(node.committed),
      lane: node === arrival ? (goesOn ? "merge" : "main") : goesOn ? "branch" : "fork",
      brings: isArrival ? (node.parents.length > 1 ? heading.name : `#${heading.pull_request}`) : null,
      release: before && releaseOf({ commit: before.arrival }).name === release ? null : release,
      keys: unique([
        ...(placed.get(node.oid) ?? []).map(([key]) => key),
        ...unseen.filter(({ commit }) => commit === node.oid).map(({ key }) => key),
      ]),
    };
  });
  return { items, hasMore: steps.length > end };
}

function walk({ checkout: { graph, head } }: Reader, count: number, isWanted: (node: CommitNode) => boolean): Step[] {
  const steps: Step[] = [];
  let next = graph.find(head.tips[0] ?? "");
  while (next && steps.length < count) {
    const arrival = next;
    const [first, ...merged] = arrival.parents;
    const brought = first ? graph.between([first], merged).filter(isWanted) : [];
    if (brought.length > 0 || isWanted(arrival))
      for (const node of [arrival, ...brought]) steps.push({ node, arrival });
    next = first ? graph.at(first) : undefined;
  }
  return steps;
}
