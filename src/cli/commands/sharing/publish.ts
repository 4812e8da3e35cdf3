import { type PublishNotesOptions, publishNotes } from "../../../api/sharing/publish.ts";
import { unpublishedNotes } from "../../../api/sharing/unpublished.ts";
import { LogbookError, usageError } from "../../../platform/errors.ts";
import { plural } from "../../../platform/text.ts";
import { pickNotes, requireConsent } from "../../ask.ts";
import type { Context } from "../../context.ts";
import type { Definition } from "../../define.ts";
import { option, raw } from "../../flags.ts";
import { showPreview } from "../../previewing.ts";
import { thenPush } from "../../syncing.ts";

interface Args extends PublishNotesOptions {
  readonly ids: string[];
  readonly yes?: boolean;
  readonly push?: boolean;
  readonly raw?: boolean;
}

export const command: Definition = {
  usage: "publish [ids...]",
  summary: "preview notes with their secrets masked, and put them on your ref",
  options: [
    option("--all", "every written note and upkeep record that is ready"),
    option("--branch", "take the notes of this branch's work"),
    option("-y, --yes", "do not ask"),
    option("--push", "sync afterwards"),
    option("--include-evidence", "publish the evidence too"),
    option("--allow-table", "publish rows of data too"),
    raw(),
  ],
  examples: [
    "logbook publish 7f3a9c01 --push",
    "logbook publish --branch --push",
    "logbook publish   # on a terminal, pick from your unpublished notes",
  ],
  async run(context, args: Args) {
    if (args.branch && (args.all || args.ids.length > 0))
      throw usageError("bad-usage", "--branch cannot go with --all or ids.", "Give one of them.");
    const { preview, isEmpty, confirm } = await publishNotes(
      context,
      args.ids.length > 0 || args.all || args.branch ? args.ids : () => pick(context),
      args,
    );
    if (!isEmpty) {
      showPreview(context, preview, args);
      if (!args.yes)
        await requireConsent(context, `Publish ${plural(preview.notes.length, "note")}?`, "Nothing was published");
    }
    const json = await confirm();
    await thenPush(context, args.push, {
      json,
      lines: [
        ...(args.all && isEmpty ? ["Nothing waits to be published."] : []),
        ...(args.branch && isEmpty
          ? ["No note of this branch's work is ready. `logbook review` lists all that waits."]
          : []),
        ...json.already_published.map((id) => `${id} is already published; nothing changed`),
        ...json.published.map((id) => `published ${id}`),
      ],
      reminder: json.published.length > 0 && "`logbook sync` sends it to your team.",
    });
  },
};

async function pick(context: Context): Promise<string[]> {
  if (!context.interactive) {
    throw usageError(
      "no-ids",
      "Name the notes to publish.",
      "`logbook review` lists them, and --branch takes those of this branch.",
    );
  }
  const views = await unpublishedNotes(context);
  const ids = views.length > 0 ? await pickNotes("Which notes should be published?", views) : [];
  if (ids.length > 0) return ids;
  const why = views.length > 0 ? "No note was picked" : "There are no unpublished notes";
  throw new LogbookError("declined", `${why}, so nothing was published.`, {
    hint: views.length > 0 ? "Space picks a note." : "Write one with `logbook note`.",
  });
}
