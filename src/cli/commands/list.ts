import { parseFilter, type TypedFilter } from "../../notes/filters.ts";
import { viewsOf } from "../../notes/view.ts";
import { groupDigits } from "../../platform/text.ts";
import { countNotes, filterNotes } from "../../store/index/note-queries.ts";
import { type Context, reading } from "../context.ts";
import { noteList } from "../render/notes.ts";

export async function run(context: Context, args: TypedFilter & { limit: number; all?: boolean }): Promise<void> {
  const { out } = context;
  const { views, matching, total } = await reading(context, (reader) => {
    const filter = parseFilter(reader, context.cwd, args);
    return {
      views: viewsOf(reader, filterNotes(reader.index, filter, args.all ? undefined : args.limit)),
      matching: countNotes(reader.index, filter),
      total: countNotes(reader.index, {}),
    };
  });
  out.result(views, (style) => noteList(views, style, out.width));
  if (matching > views.length) out.notice(`${groupDigits(matching - views.length)} more; --all shows every one.`);
  if (matching > 0 || out.wantsJson) return;
  out.notice(
    total > 0
      ? "No note fits those filters."
      : "No notes yet. Write one with `logbook note`, or fetch the team's with `logbook sync`.",
  );
}
