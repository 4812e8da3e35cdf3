// Which of a file's notes are about the lines at hand, or about the function around them.
import { FileRuns } from "../../anchors/fingerprints/runs.ts";
import type { LineHistory } from "../../index/history/line-history.ts";
import { carryRemovals, saysSomething } from "../../index/history/removals.ts";
import { label } from "../../index/labels.ts";
import { headsUnder, type NoteHead, notesByKey } from "../../index/queries/notes.ts";
import type { LineWindow } from "../../journal/file-parts.ts";
import type { Reader } from "../../notes/read/reader.ts";
import { withState } from "../../notes/read/state.ts";
import { alignLines } from "../../platform/align-lines.ts";
import { sum, unique } from "../../platform/lists.ts";
import { injectableBy, NEARNESSES, type Nearness } from "../rank/candidates.ts";
import type { LinesAtHand } from "./lines-at-hand.ts";

/** How many of the newest are looked for in the file, and how many are taken from blame. */
const MOST = { findings: 150, changes: 40, blamed: 160 };

export interface Near {
  readonly nearness: Nearness;
  /** How many of the lines are its own. */
  readonly count: number;
}

/** By key. A note that watches its lines is found by them, and any other by the commit that blame gives. */
export function notesNear(
  reader: Reader,
  path: string,
  atHand: LinesAtHand,
  history: LineHistory | undefined,
  written: readonly NoteHead[],
): Map<number, Near> {
  const { index } = reader;
  const { linesOfCommits, undone } = blameOf(atHand, history);
  const commits = [...linesOfCommits.keys()].map((oid) => label("commit", oid));
  const blamed = headsUnder(index, commits, injectableBy(reader), MOST.blamed).filter(
    ({ key, inferred }) => inferred || written.some((head) => head.key === key),
  );
  const findings = written.filter(({ kind }) => kind !== "change").slice(0, MOST.findings);
  const changes = written.filter(({ kind }) => kind === "change").slice(0, MOST.changes);
  const notes = notesByKey(index, unique([...blamed, ...findings, ...changes].map(({ key }) => key)));
  const file = new FileRuns(Buffer.from(atHand.text));
  const watching = notes.filter(
    ({ note: { anchor }, movedTo }) => movedTo || anchor.watch.length + anchor.lines.length > 0,
  );
  const states = withState({ ...reader, readFile: (other) => (other === path ? file : undefined) }, watching);
  const byKey = new Map(states.map((held) => [held.key, held]));
  return new Map(
    notes.flatMap(({ key, note }): [number, Near][] => {
      const state = byKey.get(key);
      const watched = state?.condition.lines.filter((range) => range.path === path) ?? [];
      const isOfCommit = note.kind === "change" && (state?.note ?? note).anchor.lines.length === 0;
      const commit = isOfCommit ? (state?.placement.commit ?? note.anchor.sha) : "";
      const near = nearnessOf(linesOfCommits.get(commit) ?? watched, atHand);
      if (near && undone.has(commit)) return [[key, { ...near, nearness: "changed" }]];
      return near ? [[key, near]] : [];
    }),
  );
}

interface Blame {
  /** Among those of the function at hand. What a commit took out counts for the two lines around the place. */
  readonly linesOfCommits: ReadonlyMap<string, readonly LineWindow[]>;
  /** The commits that took lines out where an edit has put some in. */
  readonly undone: ReadonlySet<string>;
}

function blameOf(atHand: LinesAtHand, history: LineHistory | undefined): Blame {
  const found = new Map<string, LineWindow[]>();
  if (!history) return { linesOfCommits: found, undone: new Set() };
  const lines = atHand.text.split("\n");
  const committed = atHand.text === history.text ? undefined : alignLines(lines, history.text.split("\n"));
  const numbers = atHand.function.flatMap(({ start, end }) =>
    Array.from({ length: Math.max(0, end - start + 1) }, (_, at) => start + at),
  );
  const add = (commit: string, start: number, end: number): void => {
    const own = found.get(commit) ?? [];
    own.push({ start, end });
    found.set(commit, own);
  };
  for (const number of new Set(numbers)) {
    const commit = history.commits[committed?.[number - 1] ?? number - 1];
    if (commit && saysSomething(lines[number - 1] ?? "")) add(commit, number, number);
  }
  const removals = committed ? carryRemovals(history.removals, committed) : history.removals;
  for (const { commit, after } of removals)
    if (atHand.function.some(({ start, end }) => start <= after + 1 && after <= end)) add(commit, after, after + 1);
  const refilled = removals.filter(({ after }) => atHand.insertedAfter.includes(after));
  return { linesOfCommits: found, undone: new Set(refilled.map(({ commit }) => commit)) };
}

function nearnessOf(own: readonly LineWindow[], atHand: LinesAtHand): Near | undefined {
  const countIn = (windows: readonly LineWindow[]): number =>
    sum(
      windows.flatMap((window) =>
        own.map(({ start, end }) => Math.max(0, Math.min(end, window.end) - Math.max(start, window.start) + 1)),
      ),
    );
  const nearness = NEARNESSES.find((name) => countIn(atHand[name]) > 0);
  return nearness && { nearness, count: countIn(atHand.lines) };
}
