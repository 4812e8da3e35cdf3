// Which files' line history is worth working out ahead of a hook.
import { ifPossible } from "../../anchors/worktree.ts";
import { hasLineHistory, lineHistoryOf } from "../../index/history/line-history.ts";
import { label } from "../../index/labels.ts";
import { headsUnder } from "../../index/queries/notes.ts";
import type { Reader } from "../../notes/read/reader.ts";
import { unique } from "../../platform/lists.ts";

/** In a shorter history, blame is quick enough for the hook itself. */
const LONG_HISTORY = 1000;

const MOST = { asked: 12, busiest: 30, lately: 200 };

/** Those of `paths` whose commits give reasons, and whose blame would be slow. */
export function coldFiles(reader: Reader, paths: readonly string[], most: number = MOST.asked): string[] {
  const { graph, head } = reader.checkout;
  if ((graph.find(head.tips[0] ?? "")?.size ?? 0) < LONG_HISTORY) return [];
  const hasReasons = (path: string): boolean =>
    headsUnder(reader.index, [label("path", path)], { reasoned: true, derived: true, inferred: true }, 1).length > 0;
  return unique(paths)
    .slice(0, most)
    .filter((path) => hasReasons(path) && !hasLineHistory(reader, path));
}

export function busiestFiles(reader: Reader): string[] {
  const sql = "SELECT path FROM changed_paths WHERE seq > ? GROUP BY path ORDER BY count(*) DESC LIMIT ?";
  const paths = reader.index.column<string>("path", sql, reader.checkout.graph.lastSeq() - MOST.lately, MOST.busiest);
  return coldFiles(reader, paths, MOST.busiest);
}

export function warmFiles(reader: Reader, paths: readonly string[]): void {
  for (const path of paths) ifPossible(reader, () => void lineHistoryOf(reader, path));
}
