import { dormantTasks, triageTasks } from "../../api/tasks/dormant.ts";
import { listInbox, triageInbox } from "../../api/tasks/inbox.ts";
import { DORMANT_DAYS, type Task, type Triaged, type Verdict } from "../../api/tasks/words.ts";
import { LogbookError, usageError } from "../../platform/errors.ts";
import type { Definition } from "../define.ts";
import { option, repeatable, slugs } from "../flags.ts";
import { jotLines, taskLines } from "../render/tasks.ts";
import type { Style } from "../style.ts";

interface Args {
  readonly list?: boolean;
  readonly discarded?: boolean;
  readonly task?: string[];
  readonly all?: boolean;
  readonly title?: string;
  readonly priority?: string;
  readonly tag?: string[];
  readonly merge?: string[];
  readonly into?: string;
  readonly discard?: string[];
  readonly restore?: string[];
  readonly dormant?: boolean;
  readonly keep?: string[];
  readonly drop?: string[];
}

export const command: Definition = {
  usage: "triage",
  summary: "turn inbox lines into tasks, merge them or discard them",
  options: [
    option("--list", "only list the inbox"),
    repeatable("--task <lines>", "make one task of these lines; may be repeated"),
    option("--all", "make a task of each line that is left"),
    option("--title <text>", "the new task's title"),
    option("-p, --priority <level>", "the new tasks' priority"),
    repeatable("-t, --tag <tag>", "a tag for the new tasks"),
    repeatable("--merge <lines>", "add these lines to the body of a task"),
    option("--into <slug>", "that task"),
    repeatable("--discard <lines>", "set these lines aside"),
    option("--discarded", "list the discards"),
    repeatable("--restore <lines>", "put discards back"),
    option("--dormant", `list the tasks that nobody has touched for ${DORMANT_DAYS} days`),
    slugs("--keep <slugs>", `give these tasks another ${DORMANT_DAYS} days`),
    slugs("--drop <slugs>", "abandon these tasks"),
  ],
  examples: ["logbook triage", "logbook triage --task 1,3 --task 4 --merge 2 --into retry --discard 5"],
  async run(context, args: Args) {
    const { out } = context;
    const verdicts = verdictsOf(args);
    const rows =
      (tasks: readonly Task[]) =>
      (style: Style): string[] =>
        taskLines(tasks, style, out.width);
    if (args.keep || args.drop || args.dormant) {
      if (verdicts.length > 0 || args.all)
        throw usageError("bad-usage", "Tasks and inbox lines are triaged apart.", "Run one command for each.");
      const tasks = await (args.keep || args.drop ? triageTasks(context, args) : dormantTasks(context));
      return out.result(tasks, rows(tasks));
    }
    if (verdicts.length > 0 || args.all) {
      const others = args.all ? { priority: args.priority, tags: args.tag } : undefined;
      const done = await triageInbox(context, verdicts, { others });
      return out.result(done, (style) => done.map((one) => lineOf(one, style)));
    }
    const inbox = await listInbox(context, { discarded: args.discarded });
    const dormant = args.discarded || out.wantsJson ? [] : await dormantTasks(context);
    const offer = `Untouched for ${DORMANT_DAYS} days; settle them with --keep <slugs> or --drop <slugs>:`;
    const listed = (style: Style): string[] => [
      ...jotLines(inbox, style),
      ...(dormant.length > 0 ? [offer, ...rows(dormant)(style)] : []),
    ];
    if (
      args.list ||
      args.discarded ||
      out.wantsJson ||
      (inbox.length === 0 && !(dormant.length > 0 && context.interactive))
    ) {
      out.result(inbox, listed);
      if (inbox.length === 0 && !out.wantsJson)
        out.notice(args.discarded ? "Nothing was discarded." : "The inbox is empty.");
      return;
    }
    if (!context.interactive) {
      out.say(listed);
      throw new LogbookError("needs-confirmation", "Nothing was triaged: there is no terminal to ask on.", {
        hint: "Decide with --task <lines>, --merge <lines> --into <slug>, --discard <lines> or --all. --list only lists.",
      });
    }
    const { askAboutEach } = await import("../triage-dialogue.ts");
    // Each answer is saved at once, so that Ctrl-C loses none.
    for await (const verdict of askAboutEach(context, inbox, dormant)) {
      if (!("action" in verdict)) {
        out.say(rows(await triageTasks(context, verdict)));
        continue;
      }
      const done = await triageInbox(context, [verdict]);
      out.say((style) => done.map((one) => lineOf(one, style)));
    }
  },
};

function verdictsOf({
  task = [],
  title,
  priority,
  tag,
  merge = [],
  into,
  discard = [],
  restore = [],
}: Args): Verdict[] {
  if (merge.length > 0 !== (into !== undefined))
    throw usageError("bad-usage", "--merge and --into go together.", "Try: logbook triage --merge 2 --into <slug>");
  if (title !== undefined && task.length !== 1)
    throw usageError("bad-usage", "--title names one task.", 'Try: logbook triage --task 1,2 --title "<title>"');
  const split = (text: string): string[] => text.split(/[\s,]+/).filter(Boolean);
  return [
    ...restore.map((text): Verdict => ({ action: "restore", lines: split(text) })),
    ...task.map((text): Verdict => ({ action: "task", lines: split(text), title, priority, tags: tag })),
    ...merge.map((text): Verdict => ({ action: "merge", lines: split(text), into: into ?? "" })),
    ...discard.map((text): Verdict => ({ action: "discard", lines: split(text) })),
  ];
}

function lineOf({ action, lines, slug }: Triaged, style: Style): string {
  const verb = { task: "added", merge: "merged into", discard: "discarded", done: "done", restore: "restored" }[action];
  return `${verb} ${slug ? `${style.cyan(slug)}  ` : ""}${lines.map(({ text }) => text).join("; ")}`;
}
