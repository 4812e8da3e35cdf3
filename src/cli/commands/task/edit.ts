import { editTask } from "../../../api/tasks/edit.ts";
import type { TaskEdits } from "../../../api/tasks/words.ts";
import { LogbookError, usageError } from "../../../platform/errors.ts";
import type { Context } from "../../context.ts";
import type { Definition } from "../../define.ts";
import { option, repeatable, taskFields } from "../../flags.ts";
import { type BodyFlags, bodyFrom, readNamed } from "../../task-body.ts";
import { reportChange } from "../../task-change.ts";

type Flags = TaskEdits & BodyFlags & { tag?: string[]; untag?: string[]; blockedBy?: string[] };

export const command: Definition = {
  usage: "edit <task>",
  summary: "change a task, by flags or in $EDITOR",
  options: [
    option("--title <text>", "a new title; the slug stays"),
    ...taskFields(),
    repeatable("--untag <tag>", "remove a tag"),
    option("--input <file>", "take the editor's form from a file, or - for stdin"),
  ],
  examples: ["logbook task edit retry-failed-chunks", 'logbook task edit retry-failed-chunks --slug retry --parent ""'],
  async run(context, args: Flags & { task: string; input?: string }) {
    const { task: name, input, ...flags } = args;
    if (Object.keys(flags).length === 0) return editAsFile(context, name, input);
    if (input !== undefined)
      throw usageError("two-edits", "--input cannot go with other changes.", "Give the file or the flags.");
    const { tag, untag, bodyFile: _file, ...fields } = flags;
    const changes = { ...fields, body: await bodyFrom(context, flags), addTags: tag, removeTags: untag };
    await reportChange(context, "edited", (caller) => editTask(caller, name, changes));
  },
};

export async function editAsFile(context: Context, name: string, input?: string): Promise<void> {
  if (input === undefined && !context.interactive)
    throw usageError(
      "nothing-to-edit",
      "There is no terminal for an editor.",
      "Name the change with a flag, such as --title.",
    );
  const { applyTaskForm, taskDraftFile, taskForm, withTextKept } = await import("../../../api/tasks/in-editor.ts");
  const [form, file] = [await taskForm(context, name), taskDraftFile(context)];
  const { ok, text } = input === undefined ? file.edit(form.text) : { ok: true, text: await readNamed(context, input) };
  try {
    if (!ok) throw new LogbookError("editor-failed", "The editor ended with an error.", { hint: "Check $EDITOR." });
    await reportChange(context, "edited", (caller) => applyTaskForm(caller, form, text, { source: input }));
  } catch (error) {
    const isOnlyCopy = text !== form.text && (input ?? "-") === "-";
    throw error instanceof LogbookError && isOnlyCopy ? withTextKept(error, form, file, text) : error;
  }
}
