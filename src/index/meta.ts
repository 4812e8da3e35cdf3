// Single values that the index keeps about itself.
import { type Database, parseStored } from "./sqlite.ts";

export function readMeta<Value>(index: Database, key: string): Value | undefined {
  const row = index.get<{ value: string }>("SELECT value FROM meta WHERE key = ?", key);
  return row && parseStored(row.value);
}

export function writeMeta(index: Database, key: string, value: unknown): void {
  index.run("INSERT OR REPLACE INTO meta VALUES (?, ?)", key, JSON.stringify(value));
}

/** Every worktree will look at the refs again. */
export function forgetRefStamps(index: Database): void {
  index.run("DELETE FROM meta WHERE key GLOB 'refs-stamp:*'");
}

/** See notes/upkeep/file-moves.ts. */
export const FILED_MOVES = "filed-moves";

/** A note whose rows are made again is back under its own paths, and a record of a move may have come or gone. */
export function forgetFiledMoves(index: Database): void {
  index.run("UPDATE meta SET value = json_remove(value, '$.movers') WHERE key = ?", FILED_MOVES);
}
