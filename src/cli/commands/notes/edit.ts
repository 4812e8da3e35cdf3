import { startEdit } from "../../../api/notes/edit.ts";
import { shortId } from "../../../api/notes/words.ts";
import { usageError } from "../../../platform/errors.ts";
import type { Context } from "../../context.ts";
import type { Definition } from "../../define.ts";
import { type DraftFlags, withDraft } from "../../draft-input.ts";
import { noteFields, option } from "../../flags.ts";

export const command: Definition = {
  usage: "edit <id>",
  summary: "change a private note; with no flags, in your editor",
  options: [...noteFields(), option("--commit <rev>", "belong to this commit")],
  examples: ['logbook edit 7f3a9c01 --wrong "Revenue 4% too high"', 'logbook edit 7f3a9c01 --evidence ""'],
  run: (context, { id, ...flags }: DraftFlags & { id: string }) => editNote(context, id, flags),
};

/** With no flags, in the editor. */
export async function editNote(context: Context, name: string, flags: DraftFlags = {}): Promise<void> {
  const { out } = context;
  const { id, draft, file, save } = await startEdit(context, name);
  const inEditor = Object.keys(flags).length === 0;
  if (inEditor && !context.interactive) {
    const hint = "Name the change with a flag, such as --why.";
    throw usageError("nothing-to-edit", "There is no terminal for an editor.", hint);
  }
  const edited = await withDraft(context, file, flags, {
    command: `logbook edit ${shortId(id)}`,
    editing: inEditor ? draft : undefined,
    use: (changes) => save(changes, { inEditor }),
  });
  out.result(out.wantsJson && (await edited.view()), (style) => [`edited ${style.cyan(id)} (private)`]);
}
