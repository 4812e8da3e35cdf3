// Prints `<name>:<description>` lines for the completion scripts.

import { listNotes } from "../../api/notes/list.ts";
import { holdingNotices } from "../../api/notices.ts";
import { settingWords } from "../../api/setup/settings.ts";
import { listTasks } from "../../api/tasks/list.ts";
import { oneLine, shorten } from "../../platform/text.ts";
import type { Context } from "../context.ts";
import type { Definition } from "../define.ts";

type Named = readonly [name: string, description: string];

const RECENT_NOTES = 50;

export const command: Definition = {
  usage: "completion-names <kind> [previous]",
  summary: "the notes, tasks or settings that tab completion offers",
  hidden: true,
  async run(context, { kind, previous = "" }: { kind: string; previous?: string }) {
    if (kind === "settings") {
      const words = settingWords(context, previous);
      return context.out.result(words, () => words);
    }
    const named = await (kind === "tasks" ? openTasks(context) : recentNotes(context));
    context.out.result(named, () => named.map(([name, text]) => `${name}:${shorten(oneLine(text), 60)}`));
  },
};

async function openTasks(context: Context): Promise<Named[]> {
  const tasks = await listTasks(holdingNotices(context, ["no-tasks"]).caller);
  return tasks.map(({ slug, title }) => [slug, title]);
}

async function recentNotes(context: Context): Promise<Named[]> {
  const { caller } = holdingNotices(context, ["more", "no-match"]);
  const views = await listNotes(caller, { inferred: false, limit: RECENT_NOTES });
  return views.map(({ short_id, topic }) => [short_id, topic]);
}
