// Asks a person about each line of the inbox in turn.

import { expand, input, search } from "@inquirer/prompts";
import type { Caller } from "../api/caller.ts";
import { holdingNotices } from "../api/notices.ts";
import { titleFrom } from "../api/tasks/inbox.ts";
import { listTasks } from "../api/tasks/list.ts";
import type { Jot, Task, Verdict } from "../api/tasks/words.ts";
import { stripInvisible } from "../platform/invisible.ts";
import { oneLine, shorten } from "../platform/text.ts";

const CHOICES = [
  { key: "t", name: "make it a task", value: "task" },
  { key: "e", name: "make it a task, with another title", value: "titled" },
  { key: "m", name: "merge it into a task", value: "merge" },
  { key: "d", name: "discard it", value: "discard" },
  { key: "s", name: "skip it", value: "skip" },
  { key: "q", name: "quit", value: "quit" },
] as const;

const TASK_CHOICES = [
  { key: "k", name: "keep it", value: "keep" },
  { key: "d", name: "drop it", value: "drop" },
  ...CHOICES.slice(-2),
] as const;

export async function* askAboutEach(
  context: Caller,
  inbox: readonly Jot[],
  dormant: readonly Task[],
): AsyncGenerator<Verdict | { keep?: string[]; drop?: string[] }> {
  const { caller } = holdingNotices(context, ["no-tasks"]);
  const streams = { output: process.stderr };
  for (const [at, { id, text }] of inbox.entries()) {
    const tasks = await listTasks(caller);
    const message = `${at + 1}/${inbox.length}  ${oneLine(stripInvisible(text))}`;
    const choices = CHOICES.filter(({ value }) => value !== "merge" || tasks.length > 0);
    const answer = await expand({ message, choices, default: "t", expanded: at === 0 }, streams);
    const lines = [id];
    if (answer === "quit") return;
    if (answer === "task" || answer === "discard") yield { action: answer, lines };
    if (answer === "titled") {
      const title = await input(
        { message: "Title", default: titleFrom(text), prefill: "editable", required: true },
        streams,
      );
      yield { action: "task", lines, title };
    }
    if (answer === "merge") {
      const named = tasks.map(({ slug, title }) => ({
        value: slug,
        short: slug,
        name: `${slug}  ${shorten(stripInvisible(title), 50)}`,
      }));
      const source = (typed = ""): typeof named =>
        named.filter(({ name }) => name.toLowerCase().includes(typed.toLowerCase()));
      yield { action: "merge", lines, into: await search({ message: "Into which task?", source }, streams) };
    }
  }
  for (const [at, { id, title, updated }] of dormant.entries()) {
    const message = `${at + 1}/${dormant.length}  ${oneLine(stripInvisible(title))} (untouched since ${updated.slice(0, 10)})`;
    const answer = await expand({ message, choices: TASK_CHOICES, default: "s", expanded: at === 0 }, streams);
    if (answer === "quit") return;
    if (answer !== "skip") yield { [answer]: [id] };
  }
}
