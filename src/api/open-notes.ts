// How operations reach the notes: the private log caught up with new commits, and the index with everything.

import { countNotes } from "../index/queries/notes.ts";
import { catchUpPrivateLog } from "../notes/catch-up.ts";
import type { ReadOptions } from "../notes/read/reader.ts";
import { type Reader, withReader } from "../notes/read/reader.ts";
import type { Store } from "../store/store.ts";
import { DEFAULT_UNKNOWN_NOTICE } from "../store/team/default-branch.ts";
import type { Caller } from "./caller.ts";
import { plainStoreOf } from "./open.ts";

export async function storeOf(caller: Caller): Promise<Store> {
  const store = await plainStoreOf(caller);
  await catchUpPrivateLog(store);
  return store;
}

/** For operations that look among the reasons in commit messages too. */
export function searching<Result>(caller: Caller, read: (reader: Reader) => Result): Promise<Result> {
  return reading(caller, read, { ...caller, withReasons: true });
}

export async function reading<Result>(
  caller: Caller,
  read: (reader: Reader) => Result,
  options: ReadOptions = caller,
): Promise<Result> {
  const { result, fault, isWary } = await withReader(await storeOf(caller), options, (reader) => ({
    result: read(reader),
    fault: reader.policy.fault,
    isWary: !reader.trust.knowsKeys && countNotes(reader.index, { own: false }) > 0,
  }));
  if (fault) caller.notify({ code: "policy-fault", message: `${fault.message} ${fault.hint}` });
  if (isWary) caller.notify({ code: "default-unknown", message: DEFAULT_UNKNOWN_NOTICE });
  return result;
}
