// Reads each source once, and can then preview it or save it. Saving twice adds nothing, so a killed run is just run again.
import { basename } from "node:path";
import { fetchAddress, remoteNames } from "../git/config.ts";
import { restoreEvents } from "../journal/restore.ts";
import { LogbookError } from "../platform/errors.ts";
import { updateConfig } from "../store/settings/config.ts";
import { requireWriter, type Store } from "../store/store.ts";
import type { Statuses } from "../tasks/model/statuses.ts";
import { type Backup, readBackup } from "./backup/read.ts";
import { restoreBackup } from "./backup/restore.ts";
import { readChangelog } from "./changelog.ts";
import { type Memory, readMemories, saveMemories } from "./claude-memory.ts";
import type { Format, Source } from "./find.ts";
import { type ImportedBacklog, type ImportedSession, type Run, Tally } from "./imported.ts";
import { type ImportProblem, LARGEST, Problems, readSource } from "./problems.ts";
import { readMarkdownBacklog } from "./state-folders/read.ts";
import { saveBacklog } from "./tasks/save-backlog.ts";
import { chooseStatuses, importStatuses } from "./tasks/statuses.ts";
import { readBacklogMd } from "./trackers/backlog-md.ts";
import { readBeads } from "./trackers/beads.ts";
import { readGitHubIssues } from "./trackers/github.ts";
import { readWorklog } from "./worklog/read.ts";

interface Content {
  readonly backlog?: ImportedBacklog;
  readonly memories?: readonly Memory[];
  readonly backup?: Backup;
  readonly sessions?: readonly ImportedSession[];
}

export interface SourceReport extends Pick<Tally, "added" | "present"> {
  readonly format: Format;
  readonly path: string;
  readonly new_tasks: readonly { readonly slug: string; readonly title: string; readonly status: string }[];
  /** Its list of statuses becomes this repository's. */
  readonly brings_statuses: boolean;
  /** What was passed over on purpose. */
  readonly remarks: readonly string[];
  readonly problems: readonly ImportProblem[];
}

export interface Import {
  preview(): Promise<SourceReport[]>;
  save(): Promise<SourceReport[]>;
}

export async function prepareImport(store: Store, sources: readonly Source[]): Promise<Import> {
  requireWriter(store);
  const read = await Promise.all(sources.map((source) => readContent(store, source)));
  const all = async (isPreview: boolean): Promise<SourceReport[]> => {
    const reports: SourceReport[] = [];
    let statuses: Statuses | undefined;
    for (const { source, content, faults } of read) {
      const { format, path } = source;
      const run = { path, isPreview, tally: new Tally(), problems: new Problems() };
      const { backlog, backup, sessions = [], memories = [] } = content;
      const chosen = backlog && (await chooseStatuses(store, backlog, run, statuses));
      statuses = chosen?.statuses ?? statuses;
      if (chosen?.adopted && !isPreview) importStatuses(store, chosen.adopted);
      const tasks = backlog && chosen ? await saveBacklog(store, chosen.statuses, backlog, run) : [];
      // The project's rules files may name any of worklog's tools.
      if (format === "worklog" && backlog && !isPreview) updateConfig(store.dir, () => ({ mcp_tools: "all" }));
      if (memories.length > 0) await saveMemories(store, memories, run);
      const personal = memories.flatMap((one) =>
        one.isPersonal ? `passed over, as it is about you: ${basename(one.path)} (${one.summary.slice(0, 60)})` : [],
      );
      const remarks = [...(backlog?.remarks ?? []), ...personal];
      if (backup) restoreBackup(store, backup, run);
      for (const session of sessions) saveSession(store, session, run);
      const outcome = { ...run.tally, new_tasks: tasks, brings_statuses: chosen?.adopted !== undefined };
      reports.push({ format, path, ...outcome, remarks, problems: [...faults, ...run.problems.list] });
    }
    return reports;
  };
  return { preview: () => all(true), save: () => all(false) };
}

async function readContent(
  store: Store,
  source: Source,
): Promise<{ source: Source; content: Content; faults: ImportProblem[] }> {
  const problems = new Problems();
  const content = await parse(store, source, problems).catch((error: unknown): Content => {
    if (!(error instanceof LogbookError)) throw error;
    problems.skip(source.path, `${error.message} ${error.hint}`);
    return {};
  });
  return { source, content, faults: problems.list };
}

async function parse({ repo }: Store, { format, path, files, bytes }: Source, problems: Problems): Promise<Content> {
  if (format === "beads") return { backlog: readBeads(path, readSource(path, LARGEST.changelog), problems) };
  if (format === "github") {
    const remotes = remoteNames(repo).map((name) => fetchAddress(repo, name));
    return { backlog: readGitHubIssues(path, bytes ?? readSource(path, LARGEST.changelog), remotes, problems) };
  }
  if (format === "backlog-md") return { backlog: readBacklogMd(path, files, problems) };
  if (format === "claude-memory") return { memories: readMemories(files, problems) };
  if (format === "markdown-backlog") return { backlog: readMarkdownBacklog(files, problems) };
  if (format === "worklog") return { backlog: await readWorklog(path, problems) };
  if (format === "changelog") return { sessions: [readChangelog(files, problems)] };
  const backup = readBackup(path, problems);
  return { backup, sessions: backup.sessions };
}

function saveSession(store: Store, { session, events }: ImportedSession, { tally, isPreview }: Run): void {
  const added = restoreEvents(store, session, events, isPreview);
  tally.count("journal_events", true, added);
  tally.count("journal_events", false, events.length - added);
}
