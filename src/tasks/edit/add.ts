import { newRecordId } from "../../store/formats/ids.ts";
import type { Cells } from "../model/cells.ts";
import type { NewTask } from "../model/inputs.ts";
import { freeSlug, slugOf } from "../model/slugs.ts";
import { defaultStatus, statusAt } from "../model/statuses.ts";
import { type CellValues, type Edit, type Origin, once } from "./edit.ts";
import {
  cleanAssignee,
  cleanLine,
  cleanMarkdown,
  cleanTitle,
  parsePosition,
  parsePriority,
  parseSlug,
  parseTags,
} from "./input.ts";
import { setStatus } from "./set-status.ts";
import { refuseTakenSlug } from "./update.ts";

/** With a key that was used before, it gives that task, which may no longer exist. */
export function addTask(edit: Edit, given: NewTask & Origin): Cells {
  return edit.table.cellsOf(once(edit, given.key, () => create(edit, given).id));
}

function create(edit: Edit, given: NewTask & Origin): Cells {
  const { names, statuses } = edit;
  const { at } = given;
  const title = cleanTitle(given.title);
  const slug = given.slug ? parseSlug(given.slug) : freeSlug(slugOf(title), (wanted) => names.has(wanted));
  refuseTakenSlug(edit, slug);
  const status = given.status ? statusAt(statuses, given.status, at) : defaultStatus(statuses);
  const position = given.position === undefined ? edit.nextPosition() : parsePosition(given.position);
  // An imported task had its status already; any other gets it as a change, which may claim or close it.
  const set: CellValues = { created: true, title, slug, position };
  set.status = at === undefined ? defaultStatus(statuses) : status;
  const [body, source] = [cleanMarkdown(given.body ?? "", "body"), cleanLine(given.source ?? "", "source")];
  if (body) set.body = body;
  if (source) set.source = source;
  const assignee = cleanAssignee(given.assignee ?? "", edit.user);
  if (assignee) set.assignee = assignee;
  if (given.priority !== undefined) set.priority = parsePriority(given.priority);
  if (given.parent) set.parent = names.require(given.parent).id;
  for (const tag of parseTags(given.tags ?? [])) set[`tag/${tag}`] = true;
  // Nothing waits for a new task, so its blockers cannot make a cycle.
  for (const name of given.blockedBy ?? []) set[`blocker/${names.require(name).id}`] = true;

  const task = edit.table.cellsOf(newRecordId(Date.now()));
  edit.write(task, set, { at, slug_from: given.slug && !slugOf(title).startsWith(slug) ? given.slug : title });
  names.rename(task, slug);
  setStatus(edit, task, status, { at });
  return task;
}
