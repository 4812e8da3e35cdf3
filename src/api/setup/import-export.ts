// Moving in from other tools, and backups.
import { resolve } from "node:path";
import { exportAll } from "../../importers/backup/export.ts";
import { findSources } from "../../importers/find.ts";
import { prepareImport, type SourceReport } from "../../importers/import.ts";
import { LARGEST, readStdin } from "../../importers/problems.ts";
import { writeAtomically } from "../../platform/files.ts";
import { exactJson } from "../../platform/json.ts";
import { countBy } from "../../platform/lists.ts";
import type { Caller } from "../caller.ts";
import { storeOf } from "../open-notes.ts";
import type { Plan } from "../plan.ts";

export { STATUSES_PATH } from "../../tasks/model/status-file.ts";
export type { SourceReport };

export interface Imported {
  readonly imported: boolean;
  readonly sources: readonly SourceReport[];
}

/** Previews what another tool's files, or an export, would add. Without `path`, those that the repository has. */
export async function importFrom(caller: Caller, path?: string): Promise<Plan<Imported, Imported>> {
  const { preview, save } = await prepare(caller, path);
  const sources = await preview();
  return {
    preview: { imported: false, sources },
    isEmpty: !hasNews(sources),
    confirm: async () => described(await save()),
  };
}

/** The same with no preview, which would read a large backlog twice. */
export async function importNow(caller: Caller, path?: string): Promise<Imported> {
  return described(await (await prepare(caller, path)).save());
}

async function prepare(caller: Caller, path: string | undefined): ReturnType<typeof prepareImport> {
  const store = await storeOf(caller);
  if (path === "-") {
    const bytes = await readStdin(LARGEST.changelog);
    return prepareImport(store, [{ format: "github", path: "stdin", files: [], bytes }]);
  }
  return prepareImport(store, findSources(store.repo.root, path === undefined ? undefined : resolve(caller.cwd, path)));
}

function described(sources: readonly SourceReport[]): Imported {
  return { imported: hasNews(sources), sources };
}

function hasNews(reports: readonly SourceReport[]): boolean {
  return reports.some(({ added, brings_statuses }) => brings_statuses || Object.keys(added).length > 0);
}

/** All that lives only in this clone, as the lines of a backup, and a sentence for each damaged record. */
export async function exportLines(
  caller: Caller,
): Promise<{ lines: readonly { readonly type: string }[]; skipped: readonly string[] }> {
  return exportAll(await storeOf(caller));
}

export interface Exported {
  readonly file: string;
  readonly notes: number;
  readonly task_changes: number;
  readonly journal_events: number;
  /** A sentence for each damaged record, which was left out. */
  readonly skipped: readonly string[];
}

/** Writes all that lives only in this clone to a file that `import` reads. */
export async function exportTo(caller: Caller, path: string): Promise<Exported> {
  const { lines, skipped } = await exportLines(caller);
  const file = resolve(caller.cwd, path);
  writeAtomically(file, `${lines.map(exactJson).join("\n")}\n`, 0o600);
  const { note = 0, task = 0, journal = 0 } = countBy(lines, ({ type }) => type);
  return { file, notes: note, task_changes: task, journal_events: journal, skipped };
}
