// What has happened to a task: its entries, and its changes of status.
import { utcSeconds } from "../../platform/clock.ts";
import { firstInOrder } from "../../platform/lists.ts";
import { timeOfId } from "../../store/formats/ids.ts";
import { type Cells, holds, inOrder } from "../model/cells.ts";
import type { World } from "../model/derive.ts";
import { isForeign, safeLine, safeText } from "../model/display.ts";
import type { Change } from "../model/fields.ts";
import type { Activity } from "../model/results.ts";
import type { Snapshot } from "../storage/snapshot.ts";

/** An entry keeps its place when it is edited, so its time is its id's. */
function timeOf(change: Change): number {
  return change.field === "entry" ? timeOfId(change.item) : change.at;
}

function happenings(cells: Cells): Change[] {
  const created = cells.get("created");
  const moves = cells.history.filter(({ field, event }) => field === "status" && event !== created?.event);
  const once = moves.length > 1 ? new Map(moves.map((move) => [move.user + move.event, move])).values() : moves;
  // Each clone that sees a closing commit closes the task.
  const news = [...once].sort(inOrder).filter(({ value }, at, all) => value !== all[at - 1]?.value);
  return [...(created ? [created] : []), ...news, ...cells.items("entry")];
}

export function lastHappening(cells: Cells): readonly [time: number, tick: number] {
  const [last] = happenings(cells).sort(newestFirst);
  return last ? [timeOf(last), last.tick] : [0, 0];
}

function newestFirst(a: Change, b: Change): number {
  return timeOf(b) - timeOf(a) || inOrder(b, a);
}

function activityFrom({ names }: World, change: Change): Activity {
  const { task, field, user, value } = change;
  const said = holds(change, "entry")
    ? { id: change.item, kind: safeLine(change, change.value.kind), text: safeText(change, change.value.text) }
    : { id: null, kind: field, text: field === "status" ? String(value) : "" };
  const slug = task ? names.slugOf({ id: task }) : null;
  return { ...said, task: slug, time: utcSeconds(timeOf(change)), user, own: !isForeign(change) };
}

/** Newest first. */
export function activityOf(world: World, cells: Cells): Activity[] {
  return happenings(cells)
    .sort(newestFirst)
    .map((change) => activityFrom(world, change));
}

/** Of all tasks and the project, newest first. */
export function recentActivity(world: Snapshot, count: number): Activity[] {
  const latest = firstInOrder(
    world.stubs(),
    count,
    (a, b) => b.happened - a.happened || b.happenedTick - a.happenedTick,
  );
  const all = [world.table.project, ...latest.map(({ id }) => world.table.cellsOf(id))]
    .flatMap(happenings)
    .sort(newestFirst);
  return all.slice(0, count).map((change) => activityFrom(world, change));
}
