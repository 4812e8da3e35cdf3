import { findNote } from "../../notes/find-notes.ts";
import { viewsOf } from "../../notes/view.ts";
import { type Context, reading } from "../context.ts";
import { noteInFull } from "../render/note-in-full.ts";

export async function run(context: Context, { id }: { id: string }): Promise<void> {
  const { out } = context;
  const views = await reading(context, (reader) => viewsOf(reader, [findNote(reader, id)]));
  out.result(views[0], (style) => views.flatMap((view) => noteInFull(view, style, out.width)));
}
