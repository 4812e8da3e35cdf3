// Every value that a task's fields have had, as far as this clone knows.

import { utcSeconds } from "../../platform/clock.ts";
import { groupBy } from "../../platform/lists.ts";
import { holds, inOrder } from "../../tasks/model/cells.ts";
import type { World } from "../../tasks/model/derive.ts";
import { safeAddress, safeLine, safeText } from "../../tasks/model/display.ts";
import { type Change, cellName } from "../../tasks/model/fields.ts";
import type { Caller } from "../caller.ts";
import { readingTasks } from "./read.ts";

export interface PastChange {
  readonly time: string;
  readonly user: string;
  readonly own: boolean;
  readonly field: string;
  readonly value: string;
  readonly removed: boolean;
  readonly published: boolean;
}

/** Gives every change to a task, in the order in which they count: the last value of a field is the one it has. */
export async function taskHistory(caller: Caller, name: string): Promise<PastChange[]> {
  return readingTasks(caller, (world) => {
    const copies = groupBy(world.names.require(name).history, (one) => `${one.user} ${one.event} ${cellName(one)}`);
    const changes = [...copies.values()].flatMap(([first, ...rest]) =>
      first ? [{ first, published: [first, ...rest].some(({ record }) => record !== undefined) }] : [],
    );
    return changes
      .sort((a, b) => inOrder(a.first, b.first))
      .map(({ first, published }) => ({
        time: utcSeconds(first.at),
        user: first.user,
        own: first.own,
        field: first.field,
        value: describeValue(world, first),
        removed: first.value === null,
        published,
      }));
  });
}

function describeValue({ names }: World, change: Change): string {
  const { field, item, value } = change;
  if (field === "tag") return safeLine(change, item);
  if (field === "blocker") return names.slugOf({ id: item });
  if (field === "decision") return item;
  if (holds(change, "parent")) return names.slugOf({ id: change.value });
  if (Array.isArray(value)) return safeLine(change, value.join(", "));
  if (holds(change, "link")) return safeAddress(change, change.value.url);
  if (holds(change, "entry")) return safeText(change, change.value.text);
  return typeof value === "string" || typeof value === "number" ? safeText(change, String(value)) : "";
}
