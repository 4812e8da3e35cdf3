// The reasons for one file, each with the lines that it stands beside.
import { posix } from "node:path";
import { hasLanded } from "../../anchors/placement/placement.ts";
import { commitsTouching } from "../../index/history/changed-paths.ts";
import { lineHistoryOf } from "../../index/history/line-history.ts";
import { saysSomething } from "../../index/history/removals.ts";
import { label } from "../../index/labels.ts";
import { filterNotes } from "../../index/queries/notes.ts";
import type { LineWindow } from "../../journal/file-parts.ts";
import type { Reader } from "../../notes/read/reader.ts";
import { isSetAside, type NoteWithState, withState } from "../../notes/read/state.ts";
import { alignLines } from "../../platform/align-lines.ts";
import { groupBy } from "../../platform/lists.ts";
import { isTrusted } from "../../trust/trust.ts";

export interface InMargin {
  readonly held: NoteWithState;
  /** Empty for one that is about the whole file. */
  readonly lines: readonly LineWindow[];
}

/** `notes` are those on the file. What people wrote comes before the messages of the commits that blame gives. */
export function marginOf(
  reader: Reader,
  path: string,
  lines: readonly string[],
  notes: readonly NoteWithState[],
): InMargin[] {
  const blamed = numbersByCommit(reader, path, lines);
  const ofCommit = (commit: string | null | undefined): number[] => blamed.get(commit ?? "") ?? [];
  const linesOf = (held: NoteWithState): readonly LineWindow[] => {
    const { note, record, condition, placement } = held;
    if (record) {
      const citing = numbersCiting(record.path, lines);
      return windowsOf(citing.length > 0 ? citing : ofCommit(commitThatAdded(reader, record.path, path)), lines);
    }
    const watched = condition.partlyNoted.includes(path) ? condition.lines.filter((one) => one.path === path) : [];
    const within = watched
      .map(({ start, end }) => ({ start: Math.max(1, start), end: Math.min(Math.max(start, end), lines.length) }))
      .filter(({ start, end }) => start <= end);
    const isOfCommit = note.kind === "change" && note.anchor.lines.length === 0 && hasLanded(placement);
    return within.length > 0 || !isOfCommit ? within : windowsOf(ofCommit(placement.commit), lines);
  };
  const written = notes.filter((held) => !isSetAside(held));
  // A note on a change takes the place of its commit's message, as it does for an agent.
  const told = new Set(
    written.flatMap(({ note, placement, trust }) =>
      note.kind === "change" && isTrusted(trust) ? placement.commit : [],
    ),
  );
  const messages = messagesOf(
    reader,
    [...blamed.keys()].filter((commit) => !told.has(commit)),
  );
  return [
    ...written.map((held) => ({ held, lines: linesOf(held) })),
    ...messages.map((held) => ({ held, lines: windowsOf(ofCommit(held.note.anchor.sha), lines) })),
  ];
}

/** The numbers of the work tree's lines that each commit wrote. An edited line is no commit's. */
function numbersByCommit(reader: Reader, path: string, lines: readonly string[]): Map<string, number[]> {
  const history = lineHistoryOf(reader, path);
  if (!history) return new Map();
  const committed = alignLines([...lines, ""], history.text.replace(/\n?$/, "\n").split("\n"));
  const commitAt = (number: number): string => history.commits[committed[number - 1] ?? -1] ?? "";
  const numbers = lines.flatMap((line, at) => (saysSomething(line) && commitAt(at + 1) ? at + 1 : []));
  return groupBy(numbers, commitAt);
}

/** One for each commit that gives a reason, though several clones may have copied it. */
export function messagesOf(reader: Reader, commits: readonly string[]): NoteWithState[] {
  const labels = commits.map((commit) => label("commit", commit));
  const copies = withState(
    reader,
    filterNotes(reader.index, { labels, inferred: true, derived: true, reasoned: true }),
  );
  const standing = copies.filter((held) => !isSetAside(held)).sort((a, b) => Number(b.own) - Number(a.own));
  return [...groupBy(standing, ({ note }) => note.anchor.sha).values()].flatMap((same) => same.slice(0, 1));
}

/** A record names whole files. Its lines are those that cite it, as `ADR-7` or by its file's name. */
function numbersCiting(record: string, lines: readonly string[]): number[] {
  const { base } = posix.parse(record);
  const number = Number(base.match(/^(?:adr[-_]?)?(\d+)/i)?.[1]);
  const cites = (line: string): boolean =>
    line.includes(base) || [...line.matchAll(/\badr[-_ /#]?(\d+)/gi)].some(([, cited]) => Number(cited) === number);
  return lines.flatMap((line, at) => (cites(line) ? at + 1 : []));
}

function commitThatAdded({ index, checkout }: Reader, record: string, path: string): string | undefined {
  const seqs = record === path ? [] : commitsTouching(index, record).map(({ seq }) => seq);
  const [first] = seqs.filter((seq) => checkout.head.has(seq)).sort((a, b) => a - b);
  return first === undefined ? undefined : checkout.graph.at(first).oid;
}

/** Blank lines and bare brackets do not split a stretch. */
function windowsOf(numbers: readonly number[], lines: readonly string[]): LineWindow[] {
  const windows: { start: number; end: number }[] = [];
  for (const number of numbers) {
    const last = windows.at(-1);
    if (last && !lines.slice(last.end, number - 1).some(saysSomething)) last.end = number;
    else windows.push({ start: number, end: number });
  }
  return windows;
}
