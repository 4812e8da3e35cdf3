import { vouch } from "../../../api/sharing/vouch.ts";
import { plural } from "../../../platform/text.ts";
import { requireConsent } from "../../ask.ts";
import type { Definition } from "../../define.ts";
import { option, raw } from "../../flags.ts";
import { showPreview } from "../../previewing.ts";
import { thenPush } from "../../syncing.ts";

export const command: Definition = {
  usage: "vouch <ids...>",
  summary: "preview a contributor's notes, and publish them for the team with credit",
  options: [
    option("-y, --yes", "do not ask"),
    option("--push", "sync afterwards"),
    option("--allow-table", "publish rows of data too"),
    raw(),
  ],
  examples: ["logbook vouch 7f3a9c01 --push"],
  async run(context, args: { ids: string[]; yes?: boolean; push?: boolean; allowTable?: boolean; raw?: boolean }) {
    const { preview, isEmpty, confirm } = await vouch(context, args.ids, args);
    if (!isEmpty) {
      showPreview(context, preview, args);
      context.out.notice("Every agent that trusts you will be told this. Vouch only for what you have checked.");
      if (!args.yes)
        await requireConsent(context, `Vouch for ${plural(preview.notes.length, "note")}?`, "Nothing was published");
    }
    const json = await confirm();
    await thenPush(context, args.push, {
      json,
      lines: [
        ...json.already_vouched.map((id) => `${id} is already vouched for; nothing changed`),
        ...json.published.map((id) => `published ${id}`),
      ],
      reminder: json.published.length > 0 && "`logbook sync` sends it to your team.",
    });
  },
};
