import { withTasks } from "../../tasks/storage/cached-views.ts";
import type { Snapshot } from "../../tasks/storage/snapshot.ts";
import type { Caller } from "../caller.ts";
import { plainStoreOf } from "../open.ts";

/** What every operation that only reads tasks goes through. `read` may run again. */
export async function readingTasks<Result>(
  caller: Caller,
  read: (tasks: Snapshot) => Result | Promise<Result>,
): Promise<Result> {
  return withTasks(await plainStoreOf(caller), caller, read);
}
