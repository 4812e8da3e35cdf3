// Keeps a row in the index for each commit that gives a reason, on the default branch or checked out in some worktree,
// and for each that was copied. A commit whose standing changes is queued, so a hook can stop and the next run go on.
import fs from "node:fs";
import { commitsBetween, readCommitsInFull, shallowCuts } from "../../git/history/commits.ts";
import { pathsChangedBy, scanChanges } from "../../index/history/changed-paths.ts";
import { authorshipOf } from "../../index/history/commit-authors.ts";
import { CommitGraph } from "../../index/history/commit-graph.ts";
import { moveHistory, readHistory, tipsOfAllHistories } from "../../index/history/histories.ts";
import { readMeta, writeMeta } from "../../index/meta.ts";
import { notesByKey } from "../../index/queries/notes.ts";
import { isReformat } from "../../index/reasons/commit-message.ts";
import type { HeldNote } from "../../index/refresh/choose-copy.ts";
import { addNotes, removeNotes } from "../../index/refresh/note-rows.ts";
import { DERIVED, FIRST_NOTE_KEY } from "../../index/schema.ts";
import { asList, type Database, LIST, parseStored, type SqlValue } from "../../index/sqlite.ts";
import { checkDeadline } from "../../platform/clock.ts";
import { readOwnText } from "../../platform/files.ts";
import { groupBy, unique } from "../../platform/lists.ts";
import type { Progress } from "../../platform/progress.ts";
import { LIMITS } from "../../store/limits.ts";
import type { Store } from "../../store/store.ts";
import { noteOfCommit } from "./commit-note.ts";
import { copiedPath, parseCopied } from "./copied-commits.ts";

const READ = "reasons";

/** A batch that a hook can finish, and one that keeps another process waiting for less than a second. */
const BATCH = { hurried: 250, usual: 2500 };

interface Followed {
  readonly user: string;
  readonly tips: readonly string[];
  /** How much of the list of copied commits has been read. */
  readonly bytes: number;
}

export interface FollowOptions {
  /** Else a long history that nobody has asked about is left for later. */
  readonly withReasons: boolean;
  readonly progress?: Progress | undefined;
}

export function followCommits(
  store: Store,
  index: Database,
  { withReasons, progress }: FollowOptions,
): { isDone: boolean; hasChanged: boolean } {
  queueChanges(store, index);
  const count = (): number => index.get<{ count: number }>("SELECT count(*) AS count FROM commit_queue")?.count ?? 0;
  const total = count();
  if (total === 0) return { isDone: true, hasChanged: false };
  const isAll = withReasons || total <= BATCH.hurried;
  const size = store.repo.deadline === undefined ? BATCH.usual : BATCH.hurried;
  const next = (): Queued[] =>
    readQueue(index, "? OR is_copied NOT NULL ORDER BY commit_queue.seq DESC LIMIT ?", Number(isAll), size);
  for (let [batch, done] = [next(), 0]; batch.length > 0; [batch, done] = [next(), done + size]) {
    checkDeadline(store.repo.deadline);
    scanChanges(store, index, progress);
    progress?.("Reading commit messages", Math.min(done, total), total);
    followBatch(store, index, batch.reverse());
  }
  return { isDone: isAll, hasChanged: true };
}

function queueChanges(store: Store, index: Database): void {
  const { repo, config } = store;
  const wanted = (): Followed => {
    const lists = index.column<string>(
      "tips",
      "SELECT tips FROM histories WHERE name = 'default' OR name GLOB 'head:*'",
    );
    return {
      user: config.user ?? "",
      tips: config.read_commit_messages ? unique(lists.flatMap((list): string[] => parseStored(list))) : [],
      bytes: fs.statSync(copiedPath(store), { throwIfNoEntry: false })?.size ?? 0,
    };
  };
  if (JSON.stringify(readMeta(index, "commit-notes")) === JSON.stringify(wanted())) return;
  index.transaction(() => {
    const [known, now] = [readMeta<Followed>(index, "commit-notes"), wanted()];
    const graph = new CommitGraph(index);
    const queue = (seqs: readonly number[]): void =>
      index.run("INSERT OR IGNORE INTO commit_queue SELECT value FROM json_each(?)", asList(seqs));
    const startsAgain = known !== undefined && (known.user !== now.user || known.bytes > now.bytes);
    if (startsAgain) {
      removeNotes(index, index.column("key", "SELECT key FROM notes WHERE key < ?", FIRST_NOTE_KEY));
      index.run("DELETE FROM copied_commits");
      moveHistory(index, graph, READ, []);
    }
    const { arrived, left } = moveHistory(index, graph, READ, now.tips);
    queue([...arrived.slice(0, LIMITS.commitsRead), ...left]);

    const from = startsAgain ? 0 : (known?.bytes ?? 0);
    const tail = now.bytes > from ? readOwnText(copiedPath(store)).slice(from, now.bytes) : "";
    const copied = parseCopied(tail.split("\n"));
    if (copied.size > 0) {
      const oids = asList(copied.keys());
      const rows = [...copied].map(([oid, isCopied]) => [oid, Number(isCopied)]);
      index.insert("copied_commits", rows, "ON CONFLICT DO UPDATE SET is_copied = excluded.is_copied");
      const unknown = index.column<string>(
        "value",
        "SELECT value FROM json_each(?) WHERE value NOT IN (SELECT oid FROM commits)",
        oids,
      );
      if (unknown.length > 0) graph.add(commitsBetween(repo, tipsOfAllHistories(index), unknown));
      queue(listExisting(index, oids));
    }
    writeMeta(index, "commit-notes", now);
  });
}

/** A commit that has a row for its reason has only to be listed. Gives the others. */
function listExisting(index: Database, oids: string): number[] {
  const commits = index.all<{ seq: number; hasRow: number }>(
    `SELECT seq, is_copied AND seq IN (SELECT key FROM notes) AS hasRow FROM commits JOIN copied_commits USING (oid) WHERE oid IN ${LIST}`,
    oids,
  );
  const keys = asList(commits.flatMap(({ seq, hasRow }) => (hasRow ? seq : [])));
  index.run(`UPDATE notes SET scope = 'private' WHERE key IN ${LIST} AND scope = ?`, keys, DERIVED);
  index.run(`UPDATE note_content SET json = json_remove(json, '$.isDerived') WHERE key IN ${LIST}`, keys);
  // The newest are looked at again, since each may be the rewrite of another.
  return commits.flatMap(({ seq, hasRow }) => (hasRow && commits.length > BATCH.hurried ? [] : seq));
}

interface Queued {
  readonly seq: number;
  readonly oid: string;
  /** 0 if its note was deleted. */
  readonly isCopied: number | null;
}

function readQueue(index: Database, where: string, ...values: SqlValue[]): Queued[] {
  const sql = `SELECT seq, oid, is_copied FROM commit_queue CROSS JOIN commits USING (seq)
    LEFT JOIN copied_commits USING (oid) WHERE ${where}`;
  return index.column("json_object('seq', seq, 'oid', oid, 'isCopied', is_copied)", sql, ...values);
}

/** git is read before the lock is taken, which gives a waiting process its turn. */
function followBatch(store: Store, index: Database, batch: readonly Queued[]): void {
  const [read, cuts] = [readHistory(index, READ), shallowCuts(store.repo)];
  const wanted = batch.filter(({ seq, oid, isCopied }) => (isCopied ?? read.has(seq)) && !cuts.includes(oid));
  const byOid = new Map(wanted.map((queued) => [queued.oid, queued]));
  const commits = readCommitsInFull(store.repo, [...byOid.keys()]).filter(({ parents }) => parents.length <= 1);
  const changed = pathsChangedBy(
    index,
    wanted.map(({ seq }) => seq),
  );
  const told = authorshipOf(store);
  const { user = "", device = "" } = store.config;
  const rows = commits.flatMap((commit) => {
    const { seq = 0, isCopied } = byOid.get(commit.oid) ?? {};
    const authorship = told(commit);
    if (!isCopied && !authorship.ground && !authorship.undoes) return [];
    const held: HeldNote = {
      ...{ note: noteOfCommit(commit, changed.get(seq) ?? []), user, device, own: true, scope: "private" },
      ...{ verdict: "unverified", pending: false, privateFields: [], differingDevices: [], ...authorship },
      ...(isCopied ? {} : { isDerived: true }),
    };
    return [{ key: seq, held }];
  });
  index.transaction(() => {
    const seqs = asList(batch.map(({ seq }) => seq));
    // Another process may have done them, or have learnt more of them, meanwhile.
    const still = readQueue(index, `seq IN ${LIST}`, seqs);
    const [asRead, readNow] = [new Set(batch.map((queued) => JSON.stringify(queued))), readHistory(index, READ)];
    const ours = still.filter(
      (queued) => asRead.has(JSON.stringify(queued)) && read.has(queued.seq) === readNow.has(queued.seq),
    );
    const keys = new Set(ours.map(({ seq }) => seq));
    removeNotes(index, index.column("key", `SELECT key FROM notes WHERE key IN ${LIST}`, asList(keys)));
    // A private or published note with the commit's id has taken its place.
    const ids = asList(rows.map(({ held }) => held.note.id));
    const taken = new Set(index.column("id", `SELECT id FROM notes WHERE id IN ${LIST} AND user = ?`, ids, user));
    const added = rows.filter(({ key, held }) => keys.has(key) && !taken.has(held.note.id));
    addNotes(index, added);
    const reformats = commits.filter(({ subject }) => isReformat(subject)).map(({ oid }) => [oid]);
    index.insert("reformats", reformats, "ON CONFLICT DO NOTHING");
    dropRewritten(
      index,
      added.flatMap(({ held }) => (held.isDerived ? [] : held.note.created)),
    );
    index.run(`DELETE FROM commit_queue WHERE seq IN ${LIST}`, asList(keys));
  });
}

/** An amend or a rebase keeps the author's date. The copy of the old commit would only repeat the new one's. */
function dropRewritten(index: Database, dates: readonly number[]): void {
  if (dates.length === 0) return;
  const sql = `SELECT key, created FROM notes INDEXED BY notes_by_time WHERE created IN ${LIST} AND +key < ?`;
  const rows = index.all<{ key: number; created: number }>(sql, asList(dates), FIRST_NOTE_KEY);
  const histories = index.column<string>("name", "SELECT name FROM histories").map((name) => readHistory(index, name));
  const isKept = ({ key }: { key: number }): boolean => histories.some(({ has }) => has(key));
  const mixed = [...groupBy(rows, ({ created }) => created).values()].filter(
    (twins) => twins.some(isKept) && !twins.every(isKept),
  );
  const old = mixed.flatMap((twins) => {
    const notes = notesByKey(
      index,
      twins.map(({ key }) => key),
    );
    const isRewriteOf = ({ note: { anchor } }: HeldNote, earlier: HeldNote): boolean =>
      anchor.subject === earlier.note.anchor.subject || anchor.parent === earlier.note.anchor.parent;
    return notes.filter((held) => !isKept(held) && notes.some((other) => isKept(other) && isRewriteOf(other, held)));
  });
  removeNotes(
    index,
    old.map(({ key }) => key),
  );
}
