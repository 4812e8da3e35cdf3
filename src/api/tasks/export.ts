import fs from "node:fs";
import { join, relative, resolve } from "node:path";
import { backlogAsFiles } from "../../importers/state-folders/format.ts";
import { backlogFiles } from "../../importers/state-folders/read.ts";
import { LogbookError } from "../../platform/errors.ts";
import { ifPresent, readText, writeAtomically } from "../../platform/files.ts";
import { sha256 } from "../../platform/hash.ts";
import { nonEmptyLines, plural } from "../../platform/text.ts";
import { readBacklog } from "../../tasks/storage/backlog.ts";
import type { Caller } from "../caller.ts";
import { plainStoreOf } from "../open.ts";

export interface ExportedTasks {
  readonly dir: string;
  readonly tasks: number;
  /** How many files. */
  readonly written: number;
  readonly removed: number;
}

/** Writes the tasks as Markdown files. With `shared`, only what is published, as a teammate sees it. */
export async function exportTasks(
  caller: Caller,
  options: { dir?: string; shared?: boolean } = {},
): Promise<ExportedTasks> {
  const store = await plainStoreOf(caller);
  const dir = options.dir === undefined ? join(store.repo.root, "logbook-tasks") : resolve(caller.cwd, options.dir);
  const backlog = await readBacklog(store, { sharedOnly: options.shared });
  const changes = writeFiles(dir, await backlogAsFiles(backlog));
  const message = "The files hold private text, unmasked. To commit them, export with --shared.";
  if (!options.shared) caller.notify({ code: "private-text", message, follows: true });
  return { dir, tasks: backlog.tasks.length, ...changes };
}

/** The hashes of what was written. */
const RECEIPT = ".exported";

/** Brings the folder up to date. It replaces or removes only files that it wrote and nobody has edited. */
function writeFiles(folder: string, files: ReadonlyMap<string, string>): { written: number; removed: number } {
  if (fs.statSync(folder, { throwIfNoEntry: false })?.isDirectory() === false)
    throw new LogbookError("not-a-folder", `${folder} is not a folder.`, { hint: "Give --dir a folder." });
  const receipt = join(folder, RECEIPT);
  const ours = new Set(nonEmptyLines(readText(receipt) ?? ""));
  const hashOnDisk = (path: string): string | undefined => ifPresent(() => hashOf(fs.readFileSync(path, "utf8")));
  const wanted = [...files].map(([name, text]) => ({ path: join(folder, name), text, hash: hashOf(text) }));
  const changed = wanted.filter(({ path, hash }) => hashOnDisk(path) !== hash);
  const foreign = changed.filter(({ path }) => fs.existsSync(path) && !ours.has(hashOnDisk(path) ?? ""));
  if (foreign.length > 0) {
    throw new LogbookError(
      "would-overwrite",
      `${plural(foreign.length, "file")} in ${folder} would lose text that was not exported.`,
      {
        hint: "Nothing was written. Remove what you do not need, or give another --dir.",
        candidates: foreign.slice(0, 20).map(({ path }) => relative(folder, path)),
      },
    );
  }
  const paths = new Set(wanted.map(({ path }) => path.normalize("NFC")));
  const stale = backlogFiles(folder).filter(
    (path) => !paths.has(path.normalize("NFC")) && ours.has(hashOnDisk(path) ?? ""),
  );
  const saveReceipt = (hashes: readonly string[]): void =>
    writeAtomically(receipt, `${hashes.toSorted().join("\n")}\n`);
  const hashes = wanted.map(({ hash }) => hash);
  // A run that is killed leaves old and new files, and the next must know both.
  saveReceipt([...ours, ...hashes]);
  for (const { path, text } of changed) writeAtomically(path, text);
  for (const path of stale) fs.rmSync(path);
  saveReceipt(hashes);
  return { written: changed.length, removed: stale.length };
}

/** Git may have changed the line ends. */
function hashOf(text: string): string {
  return sha256(text.replaceAll("\r\n", "\n")).slice(0, 16);
}
