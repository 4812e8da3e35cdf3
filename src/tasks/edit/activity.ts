// The entries that people and agents write in a task's activity.

import { ambiguityError, EXIT, LogbookError } from "../../platform/errors.ts";
import { newRecordId, shortId } from "../../store/formats/ids.ts";
import type { Filled } from "../model/cells.ts";
import type { World } from "../model/derive.ts";
import type { Change, Field } from "../model/fields.ts";
import { label } from "../model/labels.ts";
import { cell, type Edit, type Origin, once } from "./edit.ts";
import { cleanLine, cleanMarkdown, required } from "./input.ts";

/** With no task it is the project's, and is never published. Gives the entry's id. */
export function addActivity(
  edit: Edit,
  name: string | undefined,
  entry: Origin & { text: string; kind?: string },
): string {
  const task = name ? edit.names.require(name) : edit.table.project;
  return once(edit, entry.key, () => {
    const { at = Date.now() } = entry;
    const id = newRecordId(at);
    const value = { text: entryText(entry.text), kind: cleanLine(entry.kind ?? "note", "kind", 40) };
    edit.write(task, cell("entry", id, value), { at });
    return id;
  });
}

function entryText(text: string): string {
  return required(cleanMarkdown(text, "entry"), "entry");
}

/** An item of any task or of the project, by its id or short id. */
export function requireItem<Name extends Field>(
  { table, names }: World,
  field: Name,
  id: string,
  what: string,
): Filled<Name> {
  const typed = id.trim().toLowerCase();
  const items = [table.project, ...table.labelled(label("item", typed.slice(-8)))].flatMap((cells) =>
    cells.items(field),
  );
  const fullName = ({ task, item }: Change): string => `${names.slugOf({ id: task })}/${item}`;
  const found = items.filter((one) => [one.item, shortId(one.item), fullName(one)].includes(typed));
  if (found.length > 1) {
    const first = found.slice(0, 20).map(fullName);
    throw ambiguityError("ambiguous-id", `More than one ${what} has the id "${id}".`, "Give one of these.", first);
  }
  if (found[0]) return found[0];
  throw noSuchItem(what, id);
}

export function noSuchItem(what: string, id: string): LogbookError {
  return new LogbookError("no-such-record", `No ${what} has the id "${id}".`, {
    hint: "Show the task to see its ids.",
    remedy: { operation: "tasks.show" },
    exit: EXIT.noMatch,
  });
}

export function editActivity(edit: Edit, id: string, text: string): void {
  const { task, item, value } = requireItem(edit, "entry", id, "activity entry");
  edit.write(edit.table.cellsOf(task), cell("entry", item, { ...value, text: entryText(text) }));
}

export function deleteActivity(edit: Edit, id: string): void {
  const { task, item } = requireItem(edit, "entry", id, "activity entry");
  edit.write(edit.table.cellsOf(task), cell("entry", item, null));
}
