// Prints `<name>:<description>` lines for the completion scripts.
import { viewsOf } from "../../notes/view.ts";
import { oneLine, shorten } from "../../platform/text.ts";
import { filterNotes } from "../../store/index/note-queries.ts";
import { readTasks } from "../../tasks/quick-reads.ts";
import { selectTasks } from "../../tasks/select.ts";
import { readStatuses } from "../../tasks/status-file.ts";
import { type Context, reading } from "../context.ts";
import { taskStoreOf } from "../task-context.ts";

type Named = readonly [name: string, description: string];

const RECENT_NOTES = 50;

export async function run(context: Context, { kind }: { kind: string }): Promise<void> {
  const named = await (kind === "tasks" ? openTasks(context) : recentNotes(context));
  context.out.result(named, () => named.map(([name, text]) => `${name}:${shorten(oneLine(text), 60)}`));
}

async function openTasks(context: Context): Promise<Named[]> {
  const store = taskStoreOf(context);
  const statuses = readStatuses(store.repo);
  const tasks = selectTasks(await readTasks(store, { statuses, closed: false }), statuses, {});
  return tasks.map(({ slug, title }) => [slug, title]);
}

function recentNotes(context: Context): Promise<Named[]> {
  return reading(context, (reader) =>
    viewsOf(reader, filterNotes(reader.index, { inferred: false }, RECENT_NOTES)).map(({ short_id, topic }) => [
      short_id,
      topic,
    ]),
  );
}
