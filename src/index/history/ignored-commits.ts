// The commits that blame looks through: those in `.git-blame-ignore-revs`, and those that say they only reformat.
import fs from "node:fs";
import { join } from "node:path";
import type { Repository } from "../../git/repository.ts";
import { readOwnText } from "../../platform/files.ts";
import { asList, type Database } from "../sqlite.ts";

/** Each is an argument of git's, and Windows allows a command 32,000 characters. */
const MOST = 250;

/** The ids in the file, whole or abbreviated. */
export function listedAsIgnored({ root }: Repository): string[] {
  const path = join(root, ".git-blame-ignore-revs");
  const text = fs.statSync(path, { throwIfNoEntry: false })?.isFile() ? readOwnText(path) : "";
  return text.toLowerCase().match(/(?<=^\s*)[0-9a-f]{7,64}\b/gm) ?? [];
}

export function ignoredFor(repo: Repository, index: Database, path: string): string[] {
  const sql = `SELECT oid FROM (SELECT oid, seq FROM json_each(?1) CROSS JOIN commits ON oid >= value AND oid < value || '~'
    UNION SELECT oid, seq FROM reformats CROSS JOIN commits USING (oid) CROSS JOIN changed_paths USING (seq) WHERE path = ?2)
    ORDER BY seq IN (SELECT seq FROM changed_paths WHERE path = ?2) DESC, seq DESC LIMIT ${MOST}`;
  return index.column("oid", sql, asList(listedAsIgnored(repo)), path);
}
