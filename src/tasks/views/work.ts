// The commits and notes that were made while a task was claimed. Nothing records them: they are found when asked for.

import { isAncestor } from "../../git/history/commits.ts";
import { commitsSince, type RecentCommit } from "../../git/history/recent-commits.ts";
import { headOfWorktree, readReflog } from "../../git/history/reflog.ts";
import { filterNotes } from "../../index/queries/notes.ts";
import { ifIndexWorks } from "../../notes/read/reader.ts";
import { viewsOf } from "../../notes/read/view.ts";
import { utcSeconds } from "../../platform/clock.ts";
import { unique } from "../../platform/lists.ts";
import { userIdOf } from "../../store/formats/ids.ts";
import type { Store } from "../../store/store.ts";
import { sanitiseLine } from "../../trust/sanitise.ts";
import { isTrusted } from "../../trust/trust.ts";
import type { Cells } from "../model/cells.ts";
import type { Work } from "../model/results.ts";
import { requireTask, type TaskReader } from "../storage/backlog.ts";

interface ClaimPeriod {
  readonly id: string;
  readonly user: string;
  readonly start: number;
  readonly end: number;
  /** HEAD at either end, which tells apart the commits of that very second. */
  readonly from: string | undefined;
  readonly to: string | undefined;
  readonly worktree: string | undefined;
}

const MOST_SEARCHED = 5000;
const MOST_SHOWN = 50;

export async function workOn(backlog: TaskReader, name: string): Promise<Work> {
  const { id, closed } = requireTask(backlog, name);
  const periods = claimPeriodsOf(backlog.table.cellsOf(id), closed ? Date.parse(closed) : undefined);
  if (periods.length === 0) return { commits: [], notes: [] };
  return { commits: commitsDuring(backlog.store, periods), notes: await notesDuring(backlog.store, periods) };
}

export function commitsOfClaims(store: Store, task: Cells): Work["commits"] {
  const periods = claimPeriodsOf(task);
  return periods.length > 0 ? commitsDuring(store, periods) : [];
}

/** The ids of each claim's commits, from one reading of the history and of each reflog. */
export function commitsOfEachClaim(
  store: Store,
  claims: readonly { task: Cells; claim: { item: string } }[],
): string[][] {
  const each = claims.map(({ task, claim }) => claimPeriodsOf(task).filter(({ id }) => id === claim.item));
  const history = historyOf(store, each.flat());
  return each.map((periods) => commitsDuring(store, periods, history).map(({ commit }) => commit));
}

interface History {
  readonly recent: readonly RecentCommit[];
  /** By worktree, for those that have a reflog: the subjects of the commits that were made there. */
  readonly madeIn: ReadonlyMap<string | undefined, ReadonlySet<string | undefined>>;
}

/** Agents in several worktrees commit as one user, and only each worktree's reflog tells them apart. */
function historyOf({ repo }: Store, periods: readonly ClaimPeriod[]): History {
  const recent = commitsSince(repo, Math.min(...periods.map(({ start }) => start)), MOST_SEARCHED, true);
  const madeIn = unique(periods.flatMap(({ worktree }) => worktree ?? [])).flatMap((worktree) => {
    const reflog = recent.length > 0 ? readReflog(repo, headOfWorktree(worktree), MOST_SEARCHED) : [];
    const subjects = reflog.map(({ action }) => action.match(/^(?:commit|cherry-pick|revert)[^:]*: (.*)/s)?.[1]);
    return reflog.length > 0 ? [[worktree, new Set(subjects)] as const] : [];
  });
  return { recent, madeIn: new Map(madeIn) };
}

function claimPeriodsOf(task: Cells, closed = Number.POSITIVE_INFINITY): ClaimPeriod[] {
  return task.items("claim").map(({ item, user, at, value }) => {
    const release = task.get("release", item);
    return {
      id: item,
      user,
      start: at,
      end: release?.at ?? closed,
      from: value.head,
      to: release?.value.head,
      worktree: value.worktree,
    };
  });
}

function commitsDuring(
  store: Store,
  periods: readonly ClaimPeriod[],
  history = historyOf(store, periods),
): Work["commits"] {
  const found = history.recent.filter((commit) => periods.some((period) => isWithin(store, history, period, commit)));
  // A commit that was rebased or picked may be on two branches.
  const distinct = new Map(found.toReversed().map((commit) => [`${commit.authored} ${commit.subject}`, commit]));
  return [...distinct.values()]
    .reverse()
    .slice(0, MOST_SHOWN)
    .map(({ oid, subject, authored }) => ({ commit: oid, subject: sanitiseLine(subject), time: utcSeconds(authored) }));
}

function isWithin(
  { repo }: Store,
  { madeIn }: History,
  { user, start, end, from, to, worktree }: ClaimPeriod,
  { oid, authorEmail, authored, subject }: RecentCommit,
): boolean {
  if (authored + 1000 <= start || authored > end) return false;
  if (!(madeIn.get(worktree)?.has(subject) ?? userIdOf(authorEmail) === user)) return false;
  if (authored <= start && from && isAncestor(repo, oid, from)) return false;
  return authored + 1000 <= end || !to || isAncestor(repo, oid, to);
}

async function notesDuring(store: Store, periods: readonly ClaimPeriod[]): Promise<Work["notes"]> {
  const views = await ifIndexWorks(store, {}, (reader) => {
    const during = periods.flatMap(({ user, start, end }) => {
      const filter = { author: user, inferred: false, since: start, until: Number.isFinite(end) ? end : undefined };
      return filterNotes(reader.index, filter, MOST_SHOWN).filter((held) => held.user === user);
    });
    // A task's decisions are listed apart, and on no other task.
    const wanted = during.filter((held) => !held.note.task && isTrusted(reader.trust.levelOf(held)));
    const distinct = [...new Map(wanted.map((held) => [held.key, held])).values()];
    return viewsOf(reader, distinct.sort((a, b) => b.note.created - a.note.created).slice(0, MOST_SHOWN));
  });
  return (views ?? []).map(({ id, short_id, kind, topic, created, scope }) => ({
    id,
    short_id,
    kind,
    topic,
    created,
    scope,
  }));
}
