// Finds what there is to import: in the places where each tool keeps it, or at a path.

import fs from "node:fs";
import { dirname, join } from "node:path";
import { EXIT, LogbookError } from "../platform/errors.ts";
import { startsBackup } from "./backup/export.ts";
import { changelogFiles } from "./changelog.ts";
import { memoryFiles } from "./claude-memory.ts";
import { backlogFiles, isMarkdown } from "./state-folders/read.ts";
import { backlogMdFiles } from "./trackers/backlog-md.ts";

export type Format =
  "markdown-backlog" | "worklog" | "changelog" | "logbook" | "beads" | "backlog-md" | "github" | "claude-memory";

export interface Source {
  readonly format: Format;
  /** A folder, or its one file. */
  readonly path: string;
  readonly files: readonly string[];
  /** What came on stdin. */
  readonly bytes?: Uint8Array;
}

const USUAL_FOLDERS = [".worklog", ".logbook", ".director-mode", ".beads", "backlog", ".backlog"];
const FORMATS =
  "beads, Backlog.md, `gh issue list --json` output (- for stdin), Claude Code's memory, a Markdown backlog, worklog's tasks.db, a Director Mode changelog, or what `logbook export` wrote";

/** worklog comes first, because it may bring the statuses that all tasks then use. */
export function findSources(root: string, typed: string | undefined): Source[] {
  if (typed !== undefined && !fs.existsSync(typed)) throw nothingFound(`${typed} does not exist.`);
  const path = fs.realpathSync(typed ?? root);
  if (!fs.statSync(path).isDirectory()) return [{ format: formatOfFile(path), path, files: [path] }];
  const isFolder = (folder: string): boolean => fs.lstatSync(folder, { throwIfNoEntry: false })?.isDirectory() ?? false;
  const usual = USUAL_FOLDERS.map((name) => join(path, name))
    .filter(isFolder)
    .flatMap((folder) =>
      sourcesIn(folder).filter(
        ({ format }) => format !== "claude-memory" && (format === "backlog-md" || !folder.endsWith("backlog")),
      ),
    );
  // A project's own `done/` folder is no backlog.
  const sources = usual.length > 0 || typed === undefined ? usual : sourcesIn(path);
  if (sources.length > 0) return sources;
  throw nothingFound(`Nothing to import was found in ${typed ?? USUAL_FOLDERS.map((name) => `${name}/`).join(", ")}.`);
}

function sourcesIn(path: string): Source[] {
  const database = join(path, "tasks.db");
  const issues = join(path, "issues.jsonl");
  const candidates: Source[] = [
    { format: "worklog", path: database, files: [database].filter(fs.existsSync) },
    { format: "markdown-backlog", path, files: backlogFiles(path) },
    { format: "beads", path: issues, files: [issues].filter(fs.existsSync) },
    { format: "backlog-md", path, files: backlogMdFiles(path) },
    { format: "claude-memory", path, files: memoryFiles(path) },
    { format: "changelog", path, files: changelogFiles(path) },
  ];
  return candidates.filter(({ files }) => files.length > 0);
}

function formatOfFile(path: string): Format {
  if (isMarkdown(path)) return memoryFiles(dirname(path)).length > 0 ? "claude-memory" : "markdown-backlog";
  const start = fs.statSync(path).isFile() ? startOf(path) : "";
  if (start.startsWith("SQLite format 3") || /\.db$/i.test(path)) return "worklog";
  if (startsBackup(start)) return "logbook";
  if (start.startsWith("[") || /\.json$/i.test(path)) return "github";
  if (start.includes('"title"') && !start.includes('"event_type"')) return "beads";
  if (start.startsWith("{") || /\.jsonl$/i.test(path)) return "changelog";
  throw new LogbookError("unknown-format", `${path} is in no format that can be imported.`, {
    hint: `Give ${FORMATS}.`,
  });
}

function startOf(path: string): string {
  const [file, bytes] = [fs.openSync(path, "r"), Buffer.alloc(4096)];
  try {
    return bytes.toString("utf8", 0, fs.readSync(file, bytes)).trimStart();
  } finally {
    fs.closeSync(file);
  }
}

function nothingFound(message: string): LogbookError {
  return new LogbookError("nothing-to-import", message, { hint: `Give the path of ${FORMATS}.`, exit: EXIT.noMatch });
}
