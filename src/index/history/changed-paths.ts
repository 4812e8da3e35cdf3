// Which files each commit touches and renames, extended as commits arrive.

import { changesOfCommits } from "../../git/history/changes.ts";
import { shallowCuts } from "../../git/history/commits.ts";
import { checkDeadline } from "../../platform/clock.ts";
import type { Progress } from "../../platform/progress.ts";
import type { Store } from "../../store/store.ts";
import { labelsOfFile } from "../labels.ts";
import { readMeta, writeMeta } from "../meta.ts";
import { extendPathFilter } from "../path-filter.ts";
import { rememberRecordFolders } from "../reasons/record-files.ts";
import { asList, type Database, LIST, parseStored } from "../sqlite.ts";

export interface Rename {
  readonly seq: number;
  readonly from: string;
  readonly to: string;
}

export function scanChanges({ repo }: Store, index: Database, progress?: Progress): void {
  const size = repo.deadline === undefined ? 2500 : 250;
  const unscanned = (): { seq: number; oid: string; last: number }[] =>
    index.all(
      "SELECT seq, oid, (SELECT max(seq) FROM commits) AS last FROM commits WHERE seq > ? ORDER BY seq LIMIT ?",
      readMeta<number>(index, "scanned") ?? 0,
      size,
    );
  for (let commits = unscanned(); commits[0]; commits = unscanned()) {
    const [next] = commits;
    checkDeadline(repo.deadline);
    progress?.("Reading history", next.seq, next.last);
    // git is read before the lock is taken, which gives a waiting process its turn.
    const cuts = new Set(shallowCuts(repo));
    const changes = changesOfCommits(
      repo,
      commits.map(({ oid }) => oid).filter((oid) => !cuts.has(oid)),
    );
    index.transaction(() => {
      if (unscanned()[0]?.oid !== next.oid) return;
      const rows = commits.flatMap(({ seq, oid }) =>
        (changes.get(oid) ?? []).map(({ path, from }) => ({ seq, path, from })),
      );
      const touched = rows.flatMap(({ seq, path, from }) => [[path, seq], ...(from ? [[from, seq]] : [])]);
      const renames = rows.flatMap(({ seq, path, from }) =>
        from ? [`from:${from}`, ...labelsOfFile(path)].map((label) => [label, seq, from, path]) : [],
      );
      index.insert("changed_paths", touched, "ON CONFLICT DO NOTHING");
      index.insert("renames", renames, "ON CONFLICT DO NOTHING");
      // A note keeps the name that its file had then.
      extendPathFilter(
        index,
        rows.flatMap(({ path, from }) => (from ? labelsOfFile(path) : [])),
      );
      rememberRecordFolders(
        index,
        rows.map(({ path }) => path),
      );
      const last = commits.at(-1);
      if (last) writeMeta(index, "scanned", last.seq);
    });
  }
}

/** The commits after `seq` that touch `path`; with no path, all of them. */
export function commitsTouching(
  index: Database,
  path: string | undefined,
  seq = 0,
): { seq: number; committed: number }[] {
  if (path === undefined) return index.all("SELECT seq, committed FROM commits WHERE seq > ?", seq);
  return index.all(
    "SELECT seq, committed FROM changed_paths JOIN commits USING (seq) WHERE path = ? AND seq > ?",
    path,
    seq,
  );
}

/** A renamed file is given under both names. */
export function pathsTouchedBy(index: Database, seq: number): string[] {
  return index.column("path", "SELECT path FROM changed_paths WHERE seq = ?", seq);
}

/** A renamed file is given under its new name. */
export function pathsChangedBy(index: Database, seqs: readonly number[]): Map<number, string[]> {
  const sql = `SELECT seq, json_group_array(path) AS paths FROM changed_paths AS changed WHERE seq IN ${LIST}
    AND NOT EXISTS (SELECT 1 FROM renames WHERE label = 'from:' || path AND seq = changed.seq) GROUP BY seq`;
  const rows = index.all<{ seq: number; paths: string }>(sql, asList(seqs));
  return new Map(rows.map(({ seq, paths }) => [seq, parseStored(paths)]));
}

/** Oldest first. */
export function renamesFrom(index: Database, path: string): Rename[] {
  return renamesLabelled(index, [`from:${path}`]);
}

/** The renames whose new name has one of these labels, oldest first. */
export function renamesLabelled(index: Database, labels: readonly string[]): Rename[] {
  if (labels.length === 0) return [];
  return index.all(
    `SELECT DISTINCT seq, "from", "to" FROM renames WHERE label IN ${LIST} ORDER BY seq`,
    asList(labels),
  );
}
