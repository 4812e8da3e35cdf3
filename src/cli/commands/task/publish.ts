import type { PublishOptions } from "../../../api/sharing/publish.ts";
import { publishTasks } from "../../../api/sharing/publish-tasks.ts";
import { editedTasks, unpublishedTasks } from "../../../api/sharing/unpublished.ts";
import { LogbookError, usageError } from "../../../platform/errors.ts";
import { plural, shorten } from "../../../platform/text.ts";
import { pickAmong, requireConsent } from "../../ask.ts";
import type { Context } from "../../context.ts";
import type { Definition } from "../../define.ts";
import { option, raw } from "../../flags.ts";
import { showPreview } from "../../previewing.ts";
import { thenPush } from "../../syncing.ts";

interface Args extends PublishOptions {
  readonly slugs: string[];
  readonly yes?: boolean;
  readonly push?: boolean;
  readonly raw?: boolean;
}

export const command: Definition = {
  usage: "publish [slugs...]",
  summary: "preview tasks with their secrets masked, and put them on your ref",
  options: [
    option("-y, --yes", "do not ask"),
    option("--push", "sync afterwards"),
    option("--allow-table", "publish rows of data too"),
    raw(),
  ],
  examples: ["logbook task publish retry --push", "logbook task publish   # the shared tasks that have new text"],
  async run(context, args: Args) {
    const { out } = context;
    const { preview, isEmpty, confirm } = await publishTasks(
      context,
      args.slugs.length > 0 ? args.slugs : () => choose(context),
      args,
    );
    if (!isEmpty) {
      showPreview(context, preview, args);
      out.notice("From then on, changes of status, claim and priority go out with every sync.");
      const count = new Set(preview.tasks.map(({ id }) => id)).size;
      if (!args.yes) await requireConsent(context, `Publish ${plural(count, "task")}?`, "Nothing was published");
    }
    const json = await confirm();
    await thenPush(context, args.push, {
      json,
      lines: [
        ...json.already_published.map((slug) => `${slug} is already published; nothing changed`),
        ...json.published.map((slug) => `published ${slug}${json.renamed?.includes(slug) ? " (its new slug)" : ""}`),
      ],
      reminder: !isEmpty && "`logbook sync` sends it to your team.",
    });
  },
};

/** On a terminal the person picks. Elsewhere it is the shared tasks that have new text: a private one must be named. */
async function choose(context: Context): Promise<string[]> {
  if (!context.interactive) {
    const edited = await editedTasks(context);
    if (edited.length > 0) return edited.map(({ id }) => id);
    throw usageError(
      "no-slugs",
      "No shared task has new text.",
      "Name the tasks to publish: logbook task publish <slug>",
    );
  }
  const choices = (await unpublishedTasks(context)).map((task) => ({
    value: task.id,
    short: task.slug,
    name: `${task.slug}  ${shorten(task.title, 50)}  (${task.scope === "shared" ? "new text" : "private"})`,
    checked: task.scope === "shared",
  }));
  const ids = choices.length > 0 ? await pickAmong("Which tasks should be published?", choices) : [];
  if (ids.length > 0) return ids;
  throw new LogbookError(
    "declined",
    `${choices.length > 0 ? "No task was picked" : "No open task is unpublished"}, so nothing was published.`,
    {
      hint: choices.length > 0 ? "Space picks a task." : "Add one with `logbook task add`.",
    },
  );
}
