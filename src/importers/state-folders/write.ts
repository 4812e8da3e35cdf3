// Brings an exported folder up to date.
import { relative, sep } from "node:path";
import { inListOrder, type Ranked } from "../../tasks/model/derive.ts";
import type { Task } from "../../tasks/model/task.ts";
import type { Backlog, TaskReader } from "../../tasks/storage/backlog.ts";
import { StaleCache } from "../../tasks/storage/shards.ts";
import type { Snapshot } from "../../tasks/storage/snapshot.ts";
import { ExportFolder, type Hashed, hashed, type Written } from "./export-folder.ts";
import { DISCARDS_PATH, folderOf, listFiles, pathInRow, taskFiles } from "./format.ts";
import { type Listed, readLastExport, saveLastExport, stampOfFile } from "./last-export.ts";
import { INDEX_FILE, STATE_FOLDERS } from "./layout.ts";
import { backlogFiles } from "./read.ts";

export interface ExportedTasks extends Written {
  readonly dir: string;
  readonly tasks: number;
}

/** Its stamp is yet to be taken. */
interface Made extends Listed, Hashed {
  readonly path: string;
}

/** Makes every file. */
export async function writeBacklog(backlog: Backlog, dir: string): Promise<ExportedTasks> {
  const folder = new ExportFolder(dir);
  const made = await make(backlog, backlog.tasks);
  return write(backlog, folder, { all: made, made }).exported;
}

/** Makes the files of the tasks that have changed since the last export, and those that are not as it left them. */
export async function updateBacklog(backlog: Snapshot, dir: string): Promise<ExportedTasks> {
  const folder = new ExportFolder(dir);
  const last = readLastExport(backlog, folder);
  const made = await make(backlog, last ? backlog.inListOrder([...last.due]) : backlog.tasks({ closed: true }));
  const all = merged(backlog, last?.kept ?? [], made);
  const { exported, index } = write(backlog, folder, { all, made, vacated: last?.vacated });
  for (const one of made) Object.assign(one, { stamp: stampOfFile(folder, one.path) });
  saveLastExport(backlog, folder, all, index);
  return exported;
}

/** `tasks` are in list order, and the result is in the index's. */
async function make(backlog: TaskReader, tasks: readonly Task[]): Promise<Made[]> {
  const ordered = tasks.toSorted((a, b) => byFolder(backlog, a, b));
  return (await taskFiles(backlog, ordered)).map((file) => ({ ...file, ...hashed(file.text), stamp: "" }));
}

function byFolder({ statuses }: TaskReader, a: Task, b: Task): number {
  return STATE_FOLDERS.indexOf(folderOf(a, statuses)) - STATE_FOLDERS.indexOf(folderOf(b, statuses));
}

/** Both are in the index's order. Each place is found by halving, so that few tasks are read. */
function merged(backlog: Snapshot, kept: readonly Listed[], made: readonly Listed[]): readonly Listed[] {
  if (kept.length === 0) return made;
  const rankOf = (one: Listed | undefined): Ranked => {
    const ranked = one && backlog.ranked(one.id);
    if (ranked) return ranked;
    throw new StaleCache();
  };
  const all: Listed[] = [];
  let from = 0;
  for (const one of made) {
    const ranked = rankOf(one);
    let [low, high] = [from, kept.length];
    while (low < high) {
      const middle = (low + high) >> 1;
      const other = rankOf(kept[middle]);
      if ((byFolder(backlog, other.task, ranked.task) || inListOrder(other, ranked)) < 0) low = middle + 1;
      else high = middle;
    }
    for (const other of kept.slice(from, low)) all.push(other);
    all.push(one);
    from = low;
  }
  return all.concat(kept.slice(from));
}

function write(
  backlog: TaskReader,
  folder: ExportFolder,
  { all, made, vacated }: { all: readonly Listed[]; made: readonly Made[]; vacated?: readonly string[] },
): { exported: ExportedTasks; index: string } {
  const files = new Map<string, Hashed>(made.map((one) => [one.path, one]));
  const rows = all.map(({ row }) => row);
  const hashes = all.map(({ hash }) => hash);
  for (const [path, text] of listFiles(backlog, rows)) {
    const file = hashed(text);
    files.set(path, file);
    hashes.push(file.hash);
  }
  const unwanted = vacated
    ? [...vacated, DISCARDS_PATH].filter((path) => !files.has(path))
    : filesBeside(folder, new Set([...rows.map(pathInRow), ...files.keys()]));
  const exported = { dir: folder.dir, tasks: all.length, ...folder.write(files, unwanted, hashes) };
  return { exported, index: files.get(INDEX_FILE)?.hash ?? "" };
}

function filesBeside({ dir }: ExportFolder, wanted: ReadonlySet<string>): string[] {
  const others = backlogFiles(dir, (name) => !wanted.has(name) && !wanted.has(name.normalize("NFC")));
  return others.map((path) => relative(dir, path).replaceAll(sep, "/"));
}
