// Reads a Markdown backlog: its whole folder, or one file of it.
import fs from "node:fs";
import { basename, dirname, join } from "node:path";
import { listFolder } from "../../platform/files.ts";
import { compareText, decodeText } from "../../platform/text.ts";
import type { ImportedBacklog, ImportedTask } from "../imported.ts";
import { LARGEST, type Problems, readSource } from "../problems.ts";
import { parseInbox } from "./inbox-file.ts";
import { DISCARDS_FILE, INBOX_FILE, INDEX_FILE, isStateFolder, STATE_FOLDERS } from "./layout.ts";
import { parseTaskFile } from "./task-file.ts";

const MARKDOWN = /\.(?:md|markdown)$/i;

export function isMarkdown(path: string): boolean {
  return MARKDOWN.test(path);
}

/** The inbox, and then the files of each state in turn. `isWanted` gets a name such as `done/retry.md`. */
export function backlogFiles(folder: string, isWanted: (name: string) => boolean = () => true): string[] {
  const named = (wanted: string): string[] =>
    listFolder(folder).flatMap((name) => (name.toLowerCase() === wanted ? [join(folder, name)] : []));
  const states = STATE_FOLDERS.flatMap(named).filter((path) => fs.lstatSync(path).isDirectory());
  const filesOf = (state: string): string[] => {
    const lead = `${basename(state)}/`;
    return listFolder(state)
      .filter((name) => isWanted(lead + name))
      .filter((name) => isMarkdown(name) && !name.startsWith(".") && !/^readme\./i.test(name))
      .sort(compareText)
      .map((name) => join(state, name));
  };
  return [...named(INBOX_FILE).filter((path) => isWanted(basename(path))), ...states.flatMap(filesOf)];
}

export function readMarkdownBacklog(paths: readonly string[], problems: Problems): ImportedBacklog {
  const tasks = new Map<string, ImportedTask>();
  const inbox: ImportedBacklog["inbox"][] = [];
  for (const path of paths.filter((candidate) => basename(candidate).toLowerCase() !== INDEX_FILE)) {
    problems.attempt(path, () => {
      const [name, folder] = [basename(path), basename(dirname(path)).toLowerCase()];
      const isInbox = [INBOX_FILE, DISCARDS_FILE].includes(name.toLowerCase());
      const text = decodeText(readSource(path, isInbox ? LARGEST.list : LARGEST.taskFile), "It");
      const file = { where: path, text, modified: Math.floor(fs.statSync(path).mtimeMs) };
      if (isInbox) {
        inbox.push(parseInbox(file, name.toLowerCase() === DISCARDS_FILE, problems));
        return;
      }
      const state = isStateFolder(folder) ? folder : undefined;
      const task = parseTaskFile({ ...file, name: name.replace(MARKDOWN, ""), folder: state }, problems);
      // A merge can leave a task in the folder that it was moved out of.
      const earlier = tasks.get(task.key);
      if (earlier) problems.warn(earlier.where, `The same task is in ${folder}/, and that copy was taken.`);
      tasks.set(task.key, task);
    });
  }
  const oldestFirst = [...tasks.values()].sort((a, b) => a.created - b.created);
  return { tasks: oldestFirst, inbox: inbox.flat(), activity: [], summaries: [] };
}
