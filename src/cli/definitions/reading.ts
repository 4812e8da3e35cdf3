import type { Option } from "commander";
import { type Definition, option, wholeNumber } from "../define.ts";

function filters(): Option[] {
  return [
    option("--kind <kind>", "finding, change or decision"),
    option("--author <user>", "a user id, an e-mail address, a published name, or me"),
    option("--path <path>", "a file, folder or glob"),
    option("--scope <scope>", "private or shared"),
    option("--since <date>", "written on or after: 2026-12-01, yesterday, 7d"),
    option("--until <date>", "written on or before"),
  ];
}

export const READING_COMMANDS: readonly Definition[] = [
  {
    usage: "query <text...>",
    summary: "search the notes, best first",
    options: [wholeNumber("-n, --limit <count>", "how many to show").default(10), ...filters()],
    examples: [
      "logbook query refunds revenue",
      "logbook query fct_revenue --kind change --json",
      "logbook query -- --force",
    ],
    load: () => import("../commands/query.ts"),
  },
  {
    usage: "list",
    summary: "list notes, recent first",
    options: [
      wholeNumber("-n, --limit <count>", "how many to show").default(20),
      option("-a, --all", "show every one"),
      ...filters(),
    ],
    examples: ["logbook list --scope private", "logbook list --path models/marts --since 30d"],
    load: () => import("../commands/list.ts"),
  },
  {
    usage: "show <id>",
    summary: "show one note in full",
    examples: ["logbook show 7f3a9c01"],
    load: () => import("../commands/show.ts"),
  },
];
