import type { Option } from "commander";
import { type Definition, option, repeatable } from "../define.ts";

export function slugs(flags: string, description: string): Option {
  const split = (value: string): string[] => value.split(/[\s,]+/).filter(Boolean);
  return option(flags, description).argParser((value: string, earlier: string[] = []) => [...earlier, ...split(value)]);
}

function fields(): Option[] {
  return [
    option("-p, --priority <level>", "1 (highest) to 5, or high, medium or low"),
    repeatable("-t, --tag <tag>", "add a tag; may be repeated"),
    option("--parent <slug>", "make it a subtask"),
    slugs("--blocked-by <slugs>", "tasks that must be closed first"),
    option("--body <markdown>", "the details"),
    option("--body-file <file>", "the details from a file, or - for stdin"),
    option("--slug <slug>", "what to call it"),
    option("--status <status>", "one of the configured statuses"),
    option("--position <number>", "its place among tasks of the same priority"),
    option("--source <text>", "where it came from"),
  ];
}

export const PLANNING_COMMANDS: readonly Definition[] = [
  {
    usage: "add <title...>",
    summary: "add a private task",
    options: fields(),
    examples: ['logbook task add "Retry failed chunks" --priority high --tag bug --blocked-by pick-a-size-cap'],
    load: () => import("../commands/task/add.ts"),
  },
  {
    usage: "list",
    summary: "list open tasks, the ready ones first",
    options: [
      option("-a, --all", "closed ones too"),
      option("--status <statuses>", "only these, split by commas"),
      repeatable("-t, --tag <tag>", "only those with this tag"),
      option("--parent <slug>", "only its subtasks"),
    ],
    load: () => import("../commands/task/list.ts"),
  },
  {
    usage: "tree [slug]",
    summary: "show tasks under their parents",
    options: [option("-a, --all", "closed ones too")],
    load: () => import("../commands/task/tree.ts"),
  },
  {
    usage: "show [slug]",
    summary: "show a task, with its decisions, commits and notes",
    load: () => import("../commands/task/show.ts"),
  },
  {
    usage: "find <words...>",
    summary: "search titles, bodies, decisions, activity and links",
    options: [
      option("--status <statuses>", "only these"),
      option("--since <time>", "only those changed since, such as 7d"),
    ],
    load: () => import("../commands/task/find.ts"),
  },
  {
    usage: "edit <task>",
    summary: "change a task, by flags or in $EDITOR",
    options: [
      option("--title <text>", "a new title; the slug stays"),
      ...fields(),
      repeatable("--untag <tag>", "remove a tag"),
      option("--input <file>", "take the editor's form from a file, or - for stdin"),
    ],
    examples: [
      "logbook task edit retry-failed-chunks",
      'logbook task edit retry-failed-chunks --slug retry --parent ""',
    ],
    load: () => import("../commands/task/edit.ts"),
  },
];
