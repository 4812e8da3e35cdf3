import { findNote } from "../../notes/find-notes.ts";
import { withStanding } from "../../notes/standing.ts";
import { rawViewOf, viewOf } from "../../notes/view.ts";
import { UserError } from "../../platform/errors.ts";
import { authorOf, type Context, reading } from "../context.ts";
import { noteInFull } from "../render/note-in-full.ts";

export async function run(context: Context, { id, raw }: { id: string; raw?: boolean }): Promise<void> {
  const { out } = context;
  if (raw && authorOf(context).agent) {
    throw new UserError("not-for-agents", "--raw prints text that has not been sanitised, so it is for people only.", {
      hint: "Leave it out, or ask the user to run the command in their own terminal.",
    });
  }
  const notes = await reading(context, (reader) => withStanding(reader, [findNote(reader, id)]));
  const views = notes.map(raw ? rawViewOf : viewOf);
  out.result(views[0], (style) => views.flatMap((view) => noteInFull(view, style, out.width)));
  const wasDefused = String(Object.values(views[0]?.body ?? {})) !== String(Object.values(notes[0]?.note.body ?? {}));
  if (wasDefused && context.interactive)
    out.notice("Links or markup were defused; --raw shows the text as it was written.");
}
