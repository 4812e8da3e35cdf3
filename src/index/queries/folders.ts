// What history knows of the files in a folder.
import type { Rename } from "../history/changed-paths.ts";
import type { Database } from "../sqlite.ts";

// "0" is the character after "/".
export function renamesOutOf(index: Database, folder: string): Rename[] {
  const sql = `SELECT seq, "from", "to" FROM renames WHERE label > ? AND label < ?`;
  return index.all(sql, `from:${folder}/`, `from:${folder}0`);
}

export function pathsEverUnder(index: Database, folder: string): string[] {
  return index.column(
    "path",
    "SELECT DISTINCT path FROM changed_paths WHERE path > ? AND path < ?",
    `${folder}/`,
    `${folder}0`,
  );
}
