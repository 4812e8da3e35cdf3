import type { Database } from "../sqlite.ts";

/** The ids of this clone's copies whose original some fetched ref has since purged. */
export function copiesOfWithdrawn(index: Database): string[] {
  const sql = `SELECT DISTINCT notes.id FROM tombstones CROSS JOIN labels ON label = 'supersedes:' || tombstones.id
    CROSS JOIN notes ON notes.key = labels.note JOIN note_content USING (key)
    WHERE own = 1 AND json ->> '$.note.vouchedFor.id' = tombstones.id`;
  return index.all<{ id: string }>(sql).map(({ id }) => id);
}
