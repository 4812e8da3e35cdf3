import { adopt } from "../../../../api/sharing/keys.ts";
import { plural } from "../../../../platform/text.ts";
import { requireConsent } from "../../../ask.ts";
import type { Definition } from "../../../define.ts";
import { option, raw } from "../../../flags.ts";
import { previewLines } from "../../../render/preview.ts";
import { thenPush } from "../../../syncing.ts";

export const command: Definition = {
  usage: "adopt [device]",
  summary: "preview and republish what a lost or unsigned device of yours wrote",
  options: [
    option("-y, --yes", "do not ask"),
    option("--push", "sync afterwards"),
    option("--allow-table", "adopt rows of data too"),
    raw(),
  ],
  examples: ["logbook key adopt", "logbook key adopt 3c5ab7 --push"],
  async run(context, args: { device?: string; yes?: boolean; push?: boolean; allowTable?: boolean; raw?: boolean }) {
    const { preview, isEmpty, confirm } = await adopt(context, args);
    if (!isEmpty) {
      context.out.say((style) => [
        ...preview.purges.map((id) => `The purge of ${id}, whose text one of your refs still holds.`),
        ...previewLines(preview, { style, width: context.out.width, raw: args.raw }),
        style.yellow("Anyone who can push could have written these. Sign them only if they are all yours."),
      ]);
      const count = preview.notes.length + new Set(preview.tasks.map(({ id }) => id)).size + preview.purges.length;
      if (!args.yes) await requireConsent(context, `Sign ${plural(count, "record")} as yours?`, "Nothing was adopted");
    }
    const json = await confirm();
    const lines = [
      ...json.adopted.map((id) => `adopted ${id}`),
      ...json.adopted_tasks.map((id) => `adopted task ${id}`),
      ...json.adopted_purges.map((id) => `adopted the purge of ${id}`),
    ];
    await thenPush(context, args.push, {
      json,
      lines:
        lines.length > 0 ? lines : ["There is nothing to adopt. `logbook sync` fetches your other devices' notes."],
      reminder: lines.length > 0 && "`logbook sync` sends them to your team.",
    });
  },
};
