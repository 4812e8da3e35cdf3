import { changeTasks } from "../../tasks/edit/edit.ts";
import { required } from "../../tasks/edit/input.ts";
import { addJot } from "../../tasks/edit/jot-and-summary.ts";
import { inboxOf, splitList } from "../../tasks/inbox/inbox.ts";
import { triage } from "../../tasks/inbox/triage.ts";
import type { NewTask, Verdict } from "../../tasks/model/inputs.ts";
import type { Jot, Triaged } from "../../tasks/model/results.ts";
import type { Caller } from "../caller.ts";
import { checkArgument } from "../check-input.ts";
import { plainStoreOf } from "../open.ts";
import { readingTasks } from "./read.ts";

export { titleFrom } from "../../tasks/inbox/triage.ts";

/** Puts a thought in the inbox. A list becomes a line for each item. */
export async function jot(caller: Caller, text: string): Promise<Jot[]> {
  const items = splitList(text);
  required(items.join(""), "jot");
  return changeTasks(await plainStoreOf(caller), caller, (edit) => {
    const added = new Set(items.map((item) => addJot(edit, { text: item })));
    return inboxOf(edit).filter(({ id }) => added.has(id));
  });
}

/** Lists the lines that wait for triage, or the discarded ones. */
export async function listInbox(caller: Caller, { discarded = false }: { discarded?: boolean } = {}): Promise<Jot[]> {
  return readingTasks(caller, (tasks) => inboxOf(tasks, discarded ? "discarded" : undefined));
}

/** Applies every verdict, or none. With `others`, each line that is left becomes a task with those fields. */
export async function triageInbox(
  caller: Caller,
  verdicts: readonly Verdict[],
  { others }: { others?: Pick<NewTask, "priority" | "tags"> } = {},
): Promise<Triaged[]> {
  checkArgument("verdicts", verdicts, "list");
  for (const verdict of verdicts) checkArgument("lines", verdict?.lines, "list");
  return changeTasks(await plainStoreOf(caller), caller, (edit) => [
    ...verdicts.map((verdict) => triage(edit, verdict)),
    ...(others ? inboxOf(edit).map(({ id }) => triage(edit, { ...others, action: "task", lines: [id] })) : []),
  ]);
}
