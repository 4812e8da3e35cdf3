// The words that people and agents bring from other trackers, and the command that they mean here.
import { UserError } from "../platform/errors.ts";
import { shellWord } from "../platform/text.ts";
import { TASK_COMMANDS } from "./definitions/tasks.ts";

function synonyms(table: Readonly<Record<string, string>>): Map<string, string> {
  return new Map(Object.entries(table).flatMap(([ours, theirs]) => theirs.split(" ").map((word) => [word, ours])));
}

const TASK_VERBS = synonyms({
  add: "add create new",
  list: "list ls ready",
  show: "show get view info",
  find: "find search query",
  edit: "edit update set modify rename move",
  next: "next",
  "on-deck": "on-deck ondeck deck",
  tree: "tree",
  start: "start claim begin take",
  done: "done close finish complete resolve",
  block: "block depend",
  pause: "pause stop defer",
  resume: "resume reopen unpause continue",
  abandon: "abandon drop cancel",
  delete: "delete rm remove",
  decide: "decide decision",
  log: "log comment journal note",
  check: "check",
  publish: "publish share",
});

const NOT_UNDER_TASK = synonyms({
  status: "status",
  jot: "jot",
  triage: "triage inbox",
  context: "context briefing",
  sync: "sync",
  purge: "purge",
  import: "import",
});

const TASK_FLAGS = synonyms({
  "--body": "--description --desc --notes --details -d -m",
  "--tag": "--tags --label --labels",
  "--blocked-by": "--depends-on --depends --deps --after --blocker --blockers --blocked_by --blockedBy",
  "--priority": "--prio",
  "--status": "--state",
  "--slug": "--new-slug --rename",
  "--all": "--closed --include-closed",
  "--reason": "--why --because --message",
  "--by": "--on --blocked-by",
  "--yes": "--force -f",
});

/** Flags that name what is a plain argument here. */
const ARGUMENTS = ["--title", "--name", "--task", "--slug", "--id", "--url", "--decision"];

/** The command that was probably meant. `unknown` is the word that was refused. */
export function commandMeant(args: readonly string[], unknown: string): string | undefined {
  const lead = args[0] === "-C" ? args.slice(0, 2) : [];
  const [first = "", ...rest] = args.slice(lead.length);
  const words = unknown.startsWith("-") ? withFlagMended([first, ...rest], unknown) : withVerbMended(first, rest);
  return words && ["logbook", ...lead, ...words].map(shellWord).join(" ");
}

function withVerbMended(first: string, rest: readonly string[]): string[] | undefined {
  if (first === "inbox") return ["triage", "--list"];
  if (!["task", "tasks", "todo", "backlog"].includes(first)) {
    const verb = TASK_VERBS.get(first.replace(/^task-/, ""));
    const isOfNotes = ["find", "list", "log", "show"].includes(verb ?? "") && !first.startsWith("task-");
    return verb && !isOfNotes ? ["task", verb, ...rest] : undefined;
  }
  const [typed = "list", ...others] = rest[0]?.startsWith("-") ? ["list", ...rest] : rest;
  const [verb, outside] = [TASK_VERBS.get(typed), NOT_UNDER_TASK.get(typed)];
  if (typed === "rename" && others.length === 2) return ["task", "edit", others[0] ?? "", "--slug", others[1] ?? ""];
  if (verb) return ["task", verb, ...others];
  if (outside) return [outside, ...others];
  return typed.includes(" ") ? ["task", "add", ...rest] : undefined;
}

function withFlagMended(args: readonly string[], unknown: string): string[] | undefined {
  if (args[0] !== "task") return undefined;
  const [flag = "", ...value] = unknown.split("=");
  const ours = ARGUMENTS.includes(flag) ? "" : TASK_FLAGS.get(flag);
  if (ours === undefined || !takes(args[1] ?? "", ours)) return undefined;
  return args.flatMap((word) => (word === unknown ? [ours, value.join("=")].filter(Boolean) : [word]));
}

function takes(verb: string, flag: string): boolean {
  const family = TASK_COMMANDS.find((definition) => "commands" in definition);
  const command = family?.commands?.find(({ usage }) => usage.split(" ")[0] === verb);
  return flag === "" ? command?.usage !== verb : (command?.options ?? []).some(({ long }) => long === flag);
}

/** `logbook show retry-chunks` looks for a note, and was probably meant for a task. */
export function withTaskHint(error: UserError, args: readonly string[]): UserError {
  const [command = "", name = "", ...rest] = args[0] === "-C" ? args.slice(2) : args;
  const isSlip = ["show", "edit", "delete", "publish"].includes(command) && /^(?!-).*[g-z]/.test(name);
  if (error.code !== "no-such-note" || !isSlip) return error;
  const meant = ["logbook", "task", command, name, ...rest].map(shellWord).join(" ");
  return new UserError(error.code, error.message, { hint: `For a task: ${meant}\n${error.hint}`, exit: error.exit });
}
