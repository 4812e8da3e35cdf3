// The sections of a task's Markdown body.

import { usageError } from "../../platform/errors.ts";
import { updateTask } from "../../tasks/edit/update.ts";
import * as body from "../../tasks/markdown/edit-body.ts";
import { sectionContent, sectionsOf } from "../../tasks/markdown/sections.ts";
import type { Filled } from "../../tasks/model/cells.ts";
import { safeLine, safeText } from "../../tasks/model/display.ts";
import type { NewSection } from "../../tasks/model/inputs.ts";
import type { Task } from "../../tasks/model/task.ts";
import { requireTask } from "../../tasks/storage/backlog.ts";
import type { Caller } from "../caller.ts";
import { checkArgument } from "../check-input.ts";
import { changeOne } from "./change.ts";
import { readingTasks } from "./read.ts";

/** `path` is a path of headings, such as `Design/Storage`. */
export type BodyEdit =
  | { readonly action: "set" | "append"; readonly path: string; readonly content: string }
  | ({ readonly action: "insert" } & NewSection)
  | { readonly action: "move"; readonly path: string; readonly before?: string; readonly after?: string }
  | { readonly action: "delete"; readonly path: string }
  | { readonly action: "replace"; readonly old: string; readonly new?: string };

const NEEDED = {
  set: ["path", "content"],
  append: ["path", "content"],
  insert: ["heading", "position"],
  move: ["path"],
  delete: ["path"],
  replace: ["old"],
};

/** Sections are found in the stored text, as an edit finds them, and only then sanitised. */
async function readBody(
  caller: Caller,
  name: string,
): Promise<[Task, Pick<Filled<"body">, "value" | "own" | "borrowed">]> {
  return readingTasks(caller, (backlog) => {
    return [requireTask(backlog, name), backlog.names.require(name).get("body") ?? { value: "", own: true }];
  });
}

/** Gives the path of each heading in a task's body. */
export async function taskHeadings(caller: Caller, name: string): Promise<{ task: Task; paths: string[] }> {
  const [task, stored] = await readBody(caller, name);
  return { task, paths: sectionsOf(stored.value).map(({ path }) => safeLine(stored, path)) };
}

/** Gives one section of a task's body, with its subsections. */
export async function taskSection(caller: Caller, name: string, path: string): Promise<{ task: Task; text: string }> {
  const [task, stored] = await readBody(caller, name);
  return { task, text: safeText(stored, sectionContent(stored.value, path)) };
}

/** Changes one part of a task's body, and leaves the rest as it is. */
export async function editBody(caller: Caller, name: string, change: BodyEdit): Promise<Task> {
  checkArgument("action", change?.action);
  for (const key of NEEDED[change.action] ?? []) checkArgument(key, Reflect.get(change, key));
  return changeOne(caller, (edit) => {
    const { id } = change.action === "delete" ? edit.names.requireOnly(name) : edit.names.require(name);
    return updateTask(edit, id, { body: (stored) => edited(stored, change) });
  });
}

function edited(stored: string, change: BodyEdit): string {
  switch (change.action) {
    case "set":
      return body.setSection(stored, change.path, change.content);
    case "append":
      return body.appendToSection(stored, change.path, change.content);
    case "insert":
      return body.insertSection(stored, change);
    case "move":
      return body.moveSection(stored, change.path, change);
    case "delete":
      return body.deleteSection(stored, change.path);
    case "replace":
      return body.replaceOnce(stored, change.old, change.new ?? "");
    default:
      throw usageError(
        "bad-argument",
        "That is no action on a body.",
        "Use set, append, insert, move, delete or replace.",
      );
  }
}
