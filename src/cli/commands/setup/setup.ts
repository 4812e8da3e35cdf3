import { rootOf } from "../../../api/setup/changes.ts";
import { type SetupOptions, setUp } from "../../../api/setup/setup.ts";
import { EXIT } from "../../../platform/errors.ts";
import { agrees, requireConsent } from "../../ask.ts";
import type { Definition } from "../../define.ts";
import { AGENT_NAMES, cloneSettings, option, repeatable } from "../../flags.ts";
import { changeLines } from "../../render/changes.ts";
import { exampleLines } from "../../render/example.ts";
import { choiceLines, initLine } from "../../render/setup.ts";
import { syncLines } from "../../render/sync.ts";

type Args = SetupOptions & { readonly agent?: string[]; readonly yes?: boolean; readonly dryRun?: boolean };

export const command: Definition = {
  usage: "setup",
  summary: "set up this clone, its git hooks, and every agent that you have",
  options: [
    repeatable("--agent <name...>", `only these agents: ${AGENT_NAMES}`),
    option("-y, --yes", "make the changes without asking, and take each question's default"),
    option("--dry-run", "only show what would change"),
    option("--shared", "write the files that the team tracks"),
    option("--auto-fetch", "fetch in the background when an agent session starts"),
    option("--no-auto-fetch", "do not"),
    option("--auto-push", "send what is published along with each `git push`"),
    option("--no-auto-push", "do not"),
    option("--user-hooks", "put the hooks into your user-level settings too, for sessions outside this clone"),
    option("--no-user-hooks", "do not"),
    option("--throwaway", "this is a cloud agent's clone: ask for reasons in commit messages"),
    option("--no-throwaway", "it is not, though it looks like one"),
    ...cloneSettings(),
  ],
  examples: ["logbook setup", "logbook setup --agent codex gemini --dry-run", "logbook setup --shared --yes"],
  async run(context, { agent, yes, dryRun, ...options }: Args) {
    const { out } = context;
    const { preview, isEmpty, confirm } = await setUp(context, {
      ...options,
      agents: agent?.flatMap((names) => names.split(",")),
      offer: yes || dryRun || !context.interactive ? undefined : agrees,
    });
    const { changes } = preview;
    if (!out.wantsJson || !(yes || dryRun))
      out.say((style) => [
        ...changeLines(changes, rootOf(context), style),
        ...(changes.length > 0 ? [""] : []),
        ...choiceLines(preview, style),
        "",
      ]);
    out.flushNotices();
    const exit = preview.problems.length > 0 ? EXIT.failed : EXIT.done;
    if (dryRun)
      return out.result(
        preview,
        () => [isEmpty ? "Nothing to change." : "This was a dry run: nothing was changed."],
        exit,
      );
    if (!yes && !isEmpty) await requireConsent(context, "Make these changes?", "Nothing was changed");
    const result = await confirm();
    out.result(
      result,
      (style) => [
        initLine(result),
        ...(result.sync ? syncLines(result.sync, style) : []),
        "",
        style.bold("Left for you to do"),
        ...result.left_to_do.map((step) => `  - ${step}`),
        "",
        style.dim("`logbook doctor` checks all this, and `logbook uninstall` undoes it."),
        ...exampleLines(result.example, style, out.width),
      ],
      exit,
    );
  },
};
