import { type Imported, importFrom, importNow } from "../../../api/setup/import-export.ts";
import { EXIT } from "../../../platform/errors.ts";
import { requireConsent } from "../../ask.ts";
import type { Definition } from "../../define.ts";
import { option } from "../../flags.ts";
import { reportLines } from "../../render/import.ts";

const NOTHING_NEW = "There is nothing new to import.";
const DONE = "Imported. It is private until you publish it, and no source file was changed.";

export const command: Definition = {
  usage: "import [path]",
  summary: "bring in beads, Backlog.md, GitHub Issues, other tools' files or an export",
  options: [option("-y, --yes", "do not ask"), option("--dry-run", "only show what it would add")],
  examples: ["logbook import", "logbook import ../old/.worklog/tasks.db --yes", "logbook import backup.jsonl"],
  async run(context, args: { path?: string; yes?: boolean; dryRun?: boolean }) {
    const { out, cwd } = context;
    const finish = (result: Imported, last = result.imported ? DONE : NOTHING_NEW, isShown = false): void => {
      const isWhole = result.sources.every(({ problems }) => problems.every(({ skipped }) => !skipped));
      const ending = isWhole ? last : `${last} What is marked "left out" was not imported.`;
      out.result(
        result,
        (style) => [...(isShown ? [] : reportLines(result.sources, cwd, style)), ending],
        isWhole ? EXIT.done : EXIT.failed,
      );
    };
    if (args.yes && !args.dryRun) return finish(await importNow(context, args.path));
    const { preview, isEmpty, confirm } = await importFrom(context, args.path);
    if (isEmpty) return finish(preview);
    if (args.dryRun) return finish(preview, "This was a dry run: nothing was saved.");
    out.say((style) => reportLines(preview.sources, cwd, style));
    await requireConsent(context, "Import these?", "Nothing was imported");
    finish(await confirm(), undefined, true);
  },
};
