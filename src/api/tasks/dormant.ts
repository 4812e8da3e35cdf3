// The open tasks that nobody has touched for 30 days.
import { changeTasks } from "../../tasks/edit/edit.ts";
import { moveTask } from "../../tasks/edit/start-and-close.ts";
import { touchTask } from "../../tasks/edit/update.ts";
import type { Task } from "../../tasks/model/task.ts";
import { requireTask } from "../../tasks/storage/backlog.ts";
import { isDormant } from "../../tasks/storage/stubs.ts";
import type { Caller } from "../caller.ts";
import { plainStoreOf } from "../open.ts";
import { readingTasks } from "./read.ts";

/** Lists them, in list order. */
export function dormantTasks(caller: Caller): Promise<Task[]> {
  const now = Date.now();
  return readingTasks(caller, (tasks) =>
    tasks.inListOrder(tasks.stubs().flatMap((stub) => (isDormant(stub, now) ? stub.id : []))),
  );
}

/** Gives those in `keep` another 30 days and abandons those in `drop`, all or none. */
export async function triageTasks(
  caller: Caller,
  { keep = [], drop = [] }: { keep?: readonly string[]; drop?: readonly string[] },
): Promise<Task[]> {
  return changeTasks(await plainStoreOf(caller), caller, (edit) => {
    const [kept, dropped] = [
      keep.map((name) => edit.names.require(name)),
      drop.map((name) => edit.names.requireOnly(name)),
    ];
    for (const task of kept) touchTask(edit, task);
    for (const { id } of dropped) moveTask(edit, id, "abandon");
    return [...kept, ...dropped].map(({ id }) => requireTask(edit, id));
  });
}
