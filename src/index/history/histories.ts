// A history is the set of commits that some tips reach. When the tips move, only the difference is walked.

import { type Database, parseStored } from "../sqlite.ts";
import type { CommitGraph } from "./commit-graph.ts";

export interface History {
  readonly tips: readonly string[];
  has(seq: number): boolean;
}

interface HistoryRow {
  readonly tips: string;
  readonly members: string;
  /** How many of its commits each user id wrote. */
  readonly authors: string;
}

const EMPTY: HistoryRow = { tips: "[]", members: "", authors: "{}" };

function readRow(index: Database, name: string): HistoryRow {
  const row = index.get<HistoryRow>("SELECT tips, members, authors FROM histories WHERE name = ?", name);
  return row ?? EMPTY;
}

export function readHistory(index: Database, name: string): History {
  const row =
    index.get<Omit<HistoryRow, "authors">>("SELECT tips, members FROM histories WHERE name = ?", name) ?? EMPTY;
  const members = Buffer.from(row.members, "base64");
  const has = (seq: number): boolean => ((members[seq >> 3] ?? 0) & (1 << (seq & 7))) !== 0;
  return { tips: parseStored(row.tips), has };
}

export function authorsOf(index: Database, name: string): string[] {
  return index.column(
    "user",
    "SELECT each.key AS user FROM histories, json_each(authors) AS each WHERE name = ? AND value",
    name,
  );
}

export function tipsOfAllHistories(index: Database): string[] {
  return index.all<{ tips: string }>("SELECT tips FROM histories").flatMap(({ tips }) => parseStored(tips));
}

/** The graph must already hold `tips`. Gives the commits that came and went, children first. */
export function moveHistory(
  index: Database,
  graph: CommitGraph,
  name: string,
  tips: readonly string[],
): { arrived: number[]; left: number[] } {
  const row = readRow(index, name);
  if (row.tips === JSON.stringify(tips)) return { arrived: [], left: [] };
  const seqsOf = (oids: readonly string[]): number[] => {
    graph.preload(oids);
    return oids.flatMap((oid) => graph.find(oid)?.seq ?? []);
  };
  const [before, after] = [seqsOf(parseStored(row.tips)), seqsOf(tips)];
  const members = Buffer.alloc((graph.lastSeq() >> 3) + 1);
  members.write(row.members, "base64");
  const authors: Record<string, number> = parseStored(row.authors);
  const [arrived, left] = [graph.between(before, after), graph.between(after, before)];
  for (const [sign, commits] of [
    [1, arrived],
    [-1, left],
  ] as const) {
    for (const { seq, user } of commits) {
      members[seq >> 3] = (members[seq >> 3] ?? 0) ^ (1 << (seq & 7));
      authors[user] = (authors[user] ?? 0) + sign;
    }
  }
  const values = [name, JSON.stringify(tips), members.toString("base64"), JSON.stringify(authors)];
  index.run("INSERT OR REPLACE INTO histories VALUES (?, ?, ?, ?)", ...values);
  return { arrived: arrived.map(({ seq }) => seq), left: left.map(({ seq }) => seq) };
}
