// Where decision records lie.
import fs from "node:fs";
import { join, posix } from "node:path";
import { listFolder, readOwnText } from "../../platform/files.ts";
import { unique } from "../../platform/lists.ts";
import { LIMITS } from "../../store/limits.ts";
import { isRepoPath } from "../../store/paths/repo-path.ts";
import { readMeta, writeMeta } from "../meta.ts";
import type { Database } from "../sqlite.ts";

const USUAL = [
  "docs/adr",
  "doc/adr",
  "docs/adrs",
  "docs/decisions",
  "docs/architecture/decisions",
  "doc/architecture/decisions",
  "adr",
  "backlog/decisions",
];
const RECORD_FILE = /\.(?:md|markdown|rst|adoc)$/i;
const IN_FOLDER =
  /(?:^|\/)(?:(?:adrs?|decisions|[\w-]*decision[-_](?:records?|log)|architectur\w+[-_]decisions)\/(?:[^/]+\/)?[^/]+|adr[-_]?\d[^/]*)$/i;
const NOT_OURS =
  /(?:^|\/)(?:node_modules|vendor|third[-_]party|fixtures?|testdata|(?:\w+-)?tests?|examples?|templates?)\//i;
const NO_RECORD =
  /^(?:readme|index)\.|(?:^|^\d+[-_]|adr[-_]|[-_]record[-_]|decision[-_])template\b[^-]*$|^adr-template/i;

const MOST = { folders: 200, files: 2000 };

/** History shows the folders that are not the usual ones, so no work tree is searched. Call it inside a transaction. */
export function rememberRecordFolders(index: Database, paths: readonly string[]): void {
  const found = paths.filter((path) => RECORD_FILE.test(path) && IN_FOLDER.test(path) && !NOT_OURS.test(path));
  if (found.length === 0) return;
  const folders = unique([...found.map((path) => posix.dirname(path)), ...foldersInHistory(index)]);
  writeMeta(index, "record-folders", folders.slice(0, MOST.folders));
}

export function foldersInHistory(index: Database): string[] {
  return readMeta<string[]>(index, "record-folders") ?? [];
}

/** Each file that may be a record, with a text that changes when it does. A link may lead anywhere, and is left out. */
export function recordFiles(root: string, known: readonly string[]): Record<string, string> {
  const named = fs.existsSync(join(root, ".adr-dir")) ? readOwnText(join(root, ".adr-dir")).trim() : "";
  const given = posix.normalize(named.replaceAll("\\", "/")).replace(/\/$/, "");
  const folders = unique([...USUAL, ...known, ...(named && isRepoPath(given) ? [given] : [])]);
  const present = folders.filter((folder) => fs.existsSync(join(root, folder)));
  // Letter case is compared too, or a file system that ignores it would give one folder twice.
  const real = present.filter(
    (folder) => fs.realpathSync.native(join(root, folder)) === join(fs.realpathSync.native(root), folder),
  );
  const paths = real.flatMap((folder) =>
    listFolder(join(root, folder))
      .filter((name) => RECORD_FILE.test(name) && !NO_RECORD.test(name))
      .map((name) => posix.join(folder, name))
      .filter((path) => folder === given || IN_FOLDER.test(path)),
  );
  return Object.fromEntries(
    paths.slice(0, MOST.files).flatMap((path) => {
      const stat = fs.lstatSync(join(root, path), { throwIfNoEntry: false });
      return stat?.isFile() && stat.size <= LIMITS.decisionRecordBytes ? [[path, `${stat.size}:${stat.mtimeMs}`]] : [];
    }),
  );
}
