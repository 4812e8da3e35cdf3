// Finds the open tasks and inbox lines that recent commits seem to have done. It changes nothing until told to.

import { gitSetting } from "../../git/config.ts";
import { commitIdsBetween } from "../../git/history/commits.ts";
import { commitsSince } from "../../git/history/recent-commits.ts";
import { utcSeconds } from "../../platform/clock.ts";
import { parseTime } from "../../platform/dates.ts";
import { EXIT, LogbookError } from "../../platform/errors.ts";
import { groupBy, unique } from "../../platform/lists.ts";
import { userIdFrom, userIdOf } from "../../store/formats/ids.ts";
import type { Store } from "../../store/store.ts";
import { findDefault } from "../../store/team/default-branch.ts";
import { evidenceIn, type Sign, type Sought, surestFirst } from "../../tasks/check/commit-evidence.ts";
import type { Edit } from "../../tasks/edit/edit.ts";
import { changeTasks } from "../../tasks/edit/edit.ts";
import { linkTask } from "../../tasks/edit/links.ts";
import { moveTask } from "../../tasks/edit/start-and-close.ts";
import { inboxOf, withoutTags } from "../../tasks/inbox/inbox.ts";
import { triage } from "../../tasks/inbox/triage.ts";
import { closingCells } from "../../tasks/model/closing-commit.ts";
import { withTasks } from "../../tasks/storage/cached-views.ts";
import { sanitiseLine } from "../../trust/sanitise.ts";
import type { Caller } from "../caller.ts";
import { checkArgument } from "../check-input.ts";
import { plainStoreOf } from "../open.ts";

export interface Candidate {
  /** A task has a slug, and an inbox line a number. */
  readonly slug: string | null;
  readonly line: number | null;
  readonly id: string;
  readonly title: string;
  readonly confidence: "high" | "medium" | "low";
  readonly evidence: readonly { commit: string; subject: string; time: string; reason: string }[];
  readonly closed: boolean;
}

const MOST_COMMITS = 2000;
const MOST_EVIDENCE = 3;

/** Lists what HEAD's commits since a date, or an age such as `7d`, seem to have done. The surest come first. */
export async function checkTasks(caller: Caller, window = "7d"): Promise<Candidate[]> {
  const store = await plainStoreOf(caller);
  const evidence = evidenceIn(commitsSince(store.repo, parseTime(window).start, MOST_COMMITS));
  const { open, inbox } = await withTasks(store, caller, (all) => {
    const named = evidence.names.flatMap((slug) => all.names.withSlug(slug)?.id ?? []);
    const some = all.inListOrder(unique([...named, ...all.withTerms(evidence.mayShow)]));
    return { open: some.filter(({ closed }) => !closed), inbox: inboxOf(all) };
  });
  const signsFor = doubtingUnmerged(store, evidence.signsFor);
  const tasks = open.flatMap(({ slug, id, title, created }) =>
    candidate({ slug, line: null, id, title }, signsFor({ text: title, slug, created: Date.parse(created) })),
  );
  const lines = inbox.flatMap(({ number, id, text, time }) =>
    candidate(
      { slug: null, line: number, id, title: text },
      signsFor({ text: withoutTags(text), created: Date.parse(time) }),
    ),
  );
  return [...tasks, ...lines].sort(surestFirst);
}

type Finder = (sought: Sought) => Sign[];

/**
 * Anyone can write `Closes <slug>` in a pull request, and `task check --yes` closes whatever is of high confidence.
 * So someone else's commit is sure only on the default branch, unless they are trusted by name.
 */
function doubtingUnmerged(store: Store, find: Finder): Finder {
  const { repo, config } = store;
  let known: string[] | undefined;
  let unmerged: Set<string> | undefined;
  const isDoubtful = ({ commit, confidence }: Sign): boolean => {
    if (confidence !== "high" || userIdOf(commit.authorEmail) === config.user) return false;
    unmerged ??= new Set(commitIdsBetween(repo, [findDefault(store).accepted ?? []].flat(), ["HEAD"]));
    if (!unmerged.has(commit.oid)) return false;
    known ??= [gitSetting(repo, "user.email") ?? "", ...config.trusted].map(userIdFrom);
    return !known.includes(userIdOf(commit.authorEmail));
  };
  const doubted = (sign: Sign): Sign =>
    isDoubtful(sign) ? { ...sign, confidence: "medium", reason: `${sign.reason}, but is not merged` } : sign;
  return (sought) => {
    const signs = find(sought);
    return signs.length > 0 ? signs.map(doubted).sort(surestFirst) : signs;
  };
}

function candidate(named: Omit<Candidate, "confidence" | "evidence" | "closed">, signs: readonly Sign[]): Candidate[] {
  if (!signs[0]) return [];
  const best = [...groupBy(signs, ({ commit }) => commit).values()].flatMap((same) => same.slice(0, 1));
  const evidence = best.slice(0, MOST_EVIDENCE).map(({ commit, reason }) => ({
    commit: commit.oid,
    subject: sanitiseLine(commit.subject),
    time: utcSeconds(commit.authored),
    reason,
  }));
  return [{ ...named, confidence: signs[0].confidence, evidence, closed: false }];
}

/** Closes those of the candidates that `names` gives by slug or line number and, with `sure`, all of high confidence. */
export async function confirmDone(
  caller: Caller,
  candidates: readonly Candidate[],
  options: { names?: readonly (string | number)[]; sure?: boolean } = {},
): Promise<Candidate[]> {
  checkArgument("candidates", candidates, "list");
  const { names = [], sure } = options;
  const named = names.map((name) => {
    const found = candidates.find(({ slug, line }) => String(slug ?? line) === String(name));
    if (found) return found;
    throw new LogbookError("no-such-candidate", `"${name}" is not among those that look done. Nothing was changed.`, {
      hint: "`logbook task done <slug>` closes any task.",
      remedy: { operation: "tasks.done" },
      exit: EXIT.noMatch,
    });
  });
  const confirmed = candidates.filter((one) => named.includes(one) || (sure && one.confidence === "high"));
  if (confirmed.length > 0) {
    await changeTasks(await plainStoreOf(caller), caller, (edit) => {
      for (const one of confirmed) closeCandidate(edit, one);
    });
  }
  return candidates.map((one) => ({ ...one, closed: confirmed.includes(one) }));
}

/** A task is closed by the commit that is its best evidence, and linked to it. */
function closeCandidate(edit: Edit, { slug, id, evidence: [best] }: Candidate): void {
  if (slug === null) triage(edit, { action: "done", lines: [id] });
  else if (best) {
    edit.write(moveTask(edit, id, "done"), closingCells(edit.store.repo, best.commit));
    linkTask(edit, id, { url: best.commit, kind: "commit" });
  }
}
