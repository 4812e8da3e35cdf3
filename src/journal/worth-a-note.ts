// Finds the work in a session that is worth a note.
import { unique } from "../platform/lists.ts";
import type { DesignTurn } from "./design-turns.ts";
import { isOfType, type JournalEvent } from "./event.ts";
import { subjectOf } from "./new-events.ts";

export interface NotableWork {
  /** The id of the event that made it notable. It stays the same however the session goes on. */
  readonly id: string;
  readonly sign: "tests" | "revert" | "fix" | "options" | "approach";
  /** A note from this time on may be about it. */
  readonly since: number;
  readonly files: readonly string[];
}

const REVERT = /^revert\b/i;
const FIX =
  /^(?:\S+[:\]] )?(?:(?:bug|hot)?fix(?:e[sd])?|correct|repair|prevent|resolve|work ?around)\b|\b(?:fixe[sd]|regression)\b/i;
const TRIVIAL =
  /^(?:fixup|squash|amend)!|^(?:docs?|style|chore)\b|\b(?:typos?|spelling|lint|linter|format(?:ting)?|whitespace)\b/i;

/** Oldest first. The events up to a commit are one piece of work, unless tests go red and green over other files. */
export function notableWork(events: readonly JournalEvent[]): NotableWork[] {
  const found: NotableWork[] = [];
  let piece: { since?: number; found: NotableWork[] } = { found: [] };
  let red: { since: number; edited: string[] } | undefined;
  let previous = 0;
  let lastSubject = "";
  const add = (work: NotableWork): void => {
    found.push(work);
    piece.found.push(work);
  };
  for (const event of events) {
    const { id, event_type, files } = event;
    const time = Date.parse(event.timestamp);
    if (isOfType(event, "file") || isOfType(event, "test")) piece.since ??= time;
    if (isOfType(event, "file")) red?.edited.push(...files);
    if (event_type === "test_fail") red ??= { since: time, edited: [] };
    if (event_type === "test_pass" && red) {
      const edited = unique(red.edited);
      const isKnown = piece.found.some((work) => work.files.some((file) => edited.includes(file)));
      const since = piece.found.length > 0 ? red.since : Math.min(red.since, piece.since ?? time);
      if (edited.length > 0 && !isKnown) add({ id, sign: "tests", since, files: edited });
      red = undefined;
    }
    if (event_type === "commit") {
      const subject = subjectOf(event.summary);
      const sign = signOf(subject);
      const isAmend = subject === lastSubject;
      if (sign && !isAmend && (sign === "revert" || piece.found.length === 0))
        add({ id, sign, since: (sign === "fix" && piece.since) || previous, files });
      // Running the tests after the commit is still the same work.
      if (sign && red?.edited.length) red = undefined;
      piece = { found: [] };
      lastSubject = subject;
    }
    previous = time;
  }
  return found;
}

/**
 * Oldest first. A plan with options settles a question at once. The approach has changed where files were edited, the
 * work was then thrown away, turned down or planned anew, and some of the same files were edited again.
 */
export function settledQuestions(events: readonly JournalEvent[], turns: readonly DesignTurn[]): NotableWork[] {
  const timeOf = ({ timestamp }: JournalEvent): number => Date.parse(timestamp);
  const editedIn = (from: number, to = Number.POSITIVE_INFINITY): string[] =>
    unique(
      events
        .filter((event) => isOfType(event, "file") && timeOf(event) > from && timeOf(event) <= to)
        .flatMap(({ files }) => files),
    );
  return turns.flatMap(({ sign, time }, at): NotableWork[] => {
    const before = turns[at - 1];
    // Two hooks may deliver one plan.
    if (before?.sign === sign && editedIn(before.time, time).length === 0) return [];
    const work = { id: `design-${time}`, since: time, files: editedIn(time) };
    if (sign === "options") return [{ ...work, sign }];
    const lastCommit = events.findLast((event) => event.event_type === "commit" && timeOf(event) < time);
    const dropped = sign === "plan" && !before ? [] : editedIn(lastCommit ? timeOf(lastCommit) : 0, time);
    return work.files.some((file) => dropped.includes(file)) ? [{ ...work, sign: "approach" }] : [];
  });
}

function signOf(subject: string): NotableWork["sign"] | undefined {
  if (REVERT.test(subject)) return "revert";
  return FIX.test(subject) && !TRIVIAL.test(subject) ? "fix" : undefined;
}
