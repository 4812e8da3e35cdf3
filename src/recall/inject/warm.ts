// Which files' line history is worth working out ahead of a hook.

import { ifPossible } from "../../anchors/worktree.ts";
import { lineHistoryOf } from "../../index/history/line-history.ts";
import { label } from "../../index/labels.ts";
import { FIRST_NOTE_KEY } from "../../index/schema.ts";
import type { Reader } from "../../notes/read/reader.ts";
import { unique } from "../../platform/lists.ts";

/** In a shorter history, blame is quick enough for the hook itself. */
const LONG_HISTORY = 1000;

const MOST = { asked: 12, busiest: 30, lately: 200 };

/** Those of `paths` whose commits give reasons, and whose blame would be slow. */
export function coldFiles(reader: Reader, paths: readonly string[], most: number = MOST.asked): string[] {
  const { graph, head } = reader.checkout;
  if ((graph.find(head.tips[0] ?? "")?.size ?? 0) < LONG_HISTORY) return [];
  const sql = `SELECT value ->> 0 AS path FROM json_each(?) WHERE value ->> 0 NOT IN (SELECT kept.path FROM line_histories AS kept)
    AND EXISTS (SELECT 1 FROM labels WHERE label = value ->> 1 AND note < ${FIRST_NOTE_KEY})`;
  const labelled = unique(paths)
    .slice(0, most)
    .map((path) => [path, label("path", path)]);
  return reader.index.column("path", sql, JSON.stringify(labelled));
}

export function busiestFiles(reader: Reader): string[] {
  const sql = "SELECT path FROM changed_paths WHERE seq > ? GROUP BY path ORDER BY count(*) DESC LIMIT ?";
  const paths = reader.index.column<string>("path", sql, reader.checkout.graph.lastSeq() - MOST.lately, MOST.busiest);
  return coldFiles(reader, paths, MOST.busiest);
}

export function warmFiles(reader: Reader, paths: readonly string[]): void {
  for (const path of paths) ifPossible(reader, () => lineHistoryOf(reader, path));
}
