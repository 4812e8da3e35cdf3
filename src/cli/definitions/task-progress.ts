import type { Option } from "commander";
import { type Definition, option } from "../define.ts";
import { slugs } from "./task-planning.ts";

const reason = (): Option => option("--reason <text>", "say why, for the trail");
const force = (): Option => option("--force", "take it over from whoever has it");

export const PROGRESS_COMMANDS: readonly Definition[] = [
  { usage: "next", summary: "show the first ready task", load: () => import("../commands/task/next.ts") },
  { usage: "on-deck", summary: "show the first three ready tasks", load: () => import("../commands/task/on-deck.ts") },
  {
    usage: "start [task...]",
    summary: "claim a task, a new one, or the first that nobody has started",
    options: [force()],
    examples: [
      "logbook task start",
      "logbook task start retry-failed-chunks",
      'logbook task start "Fix the flaky upload test"',
    ],
    load: () => import("../commands/task/start.ts"),
  },
  {
    usage: "done [slug]",
    summary: "close a task; by default your active one",
    options: [reason()],
    load: () => import("../commands/task/done.ts"),
  },
  {
    usage: "block [slug] [why...]",
    summary: "say why a task is held up, or which tasks it waits for",
    options: [reason(), slugs("--by <slugs>", "tasks that must be closed first")],
    examples: [
      'logbook task block retry "need a decision on the size cap"',
      "logbook task block retry --by pick-a-size-cap",
    ],
    load: () => import("../commands/task/block.ts"),
  },
  {
    usage: "unblock <slug>",
    summary: "lift a block",
    options: [slugs("--by <slugs>", "stop waiting for these tasks instead")],
    load: () => import("../commands/task/unblock.ts"),
  },
  {
    usage: "pause [slug] [why...]",
    summary: "set a task aside",
    options: [reason()],
    load: () => import("../commands/task/pause.ts"),
  },
  {
    usage: "resume [slug]",
    summary: "start a paused, blocked or closed task again",
    options: [force()],
    load: () => import("../commands/task/resume.ts"),
  },
  {
    usage: "abandon [slug] [why...]",
    summary: "close a task undone, and keep its trail",
    options: [reason()],
    load: () => import("../commands/task/abandon.ts"),
  },
  {
    usage: "delete <slug>",
    summary: "remove a task and its trail",
    options: [option("-y, --yes", "do not ask")],
    load: () => import("../commands/task/delete.ts"),
  },
  {
    usage: "check [window]",
    summary: "list what the commits of the last 7d, or another window, seem to have done",
    options: [
      slugs("--close <names>", "confirm these slugs or inbox lines"),
      option("-y, --yes", "confirm all of high confidence"),
    ],
    examples: ["logbook task check 2w", "logbook task check --close retry-failed-chunks,3"],
    load: () => import("../commands/task/check.ts"),
  },
];
