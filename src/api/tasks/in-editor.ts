// A task as text, for an editor.

import { LogbookError } from "../../platform/errors.ts";
import { shellWord } from "../../platform/text.ts";
import { openStore } from "../../store/store.ts";
import { applyTaskFile, formatTaskFile, parseTaskFile, taskFileOf } from "../../tasks/edit/task-file.ts";
import type { Task } from "../../tasks/model/task.ts";
import type { Caller } from "../caller.ts";
import { type DraftFile, draftFileOf } from "../draft-file.ts";
import { repositoryOf } from "../open.ts";
import { changeOne } from "./change.ts";
import { readingTasks } from "./read.ts";

export interface TaskForm {
  readonly id: string;
  /** YAML front matter, and then the Markdown body. */
  readonly text: string;
  /** The values in that text. Only what comes to differ from them is changed. */
  readonly fields: Readonly<Record<string, string | undefined>>;
}

/** Gives a task as text to edit. */
export async function taskForm(caller: Caller, name: string): Promise<TaskForm> {
  return readingTasks(caller, (backlog) => {
    const task = backlog.names.require(name);
    const fields = taskFileOf(backlog, task);
    return { id: task.id, text: formatTaskFile(fields), fields };
  });
}

/** Applies the edited text of a form. `source` names the text in errors. */
export async function applyTaskForm(
  caller: Caller,
  form: TaskForm,
  text: string,
  { source = "the task" } = {},
): Promise<Task> {
  const after = parseTaskFile(text, source);
  return changeOne(caller, (edit) => applyTaskFile(edit, form.id, form.fields, after));
}

export function taskDraftFile(caller: Caller): DraftFile {
  return draftFileOf(openStore(repositoryOf(caller)), "md");
}

/** Saves edited text that was refused and exists nowhere else. Gives the error, with how to try again. */
export function withTextKept(error: LogbookError, { fields }: TaskForm, file: DraftFile, text: string): LogbookError {
  file.keep(text);
  const again = `Your text is kept. Mend it, then run: logbook task edit ${fields.slug} --input ${shellWord(file.path)}`;
  return new LogbookError(error.code, error.message, { ...error, hint: `${error.hint}\n${again}` });
}
