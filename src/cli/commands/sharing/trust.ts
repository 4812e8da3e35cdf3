import { type TrustOptions, trust, writers } from "../../../api/sharing/trust.ts";
import { usageError } from "../../../platform/errors.ts";
import type { Definition } from "../../define.ts";
import { option } from "../../flags.ts";
import { teamListLines, trustedLines, writerLines } from "../../render/writers.ts";

export const command: Definition = {
  usage: "trust [user]",
  summary: "let a writer's notes reach your agent, or list who is trusted and why",
  options: [
    option("--team", "for everyone: add them to the tracked list in .logbook/team"),
    option("--block", "silence them instead, even if they have commits"),
    option("--remove", "undo any of these"),
  ],
  examples: ["logbook trust", "logbook trust --team ana@example.com", "logbook trust ff8d9819fc --remove"],
  async run(context, { user, ...options }: TrustOptions & { user?: string }) {
    const { out } = context;
    if (user !== undefined) {
      const result = await trust(context, user, options);
      return out.result(result, () =>
        options.team ? teamListLines(result, options.remove === true) : trustedLines(result),
      );
    }
    const [flag] = Object.keys(options);
    if (flag)
      throw usageError("bad-usage", `--${flag} needs a writer.`, `Try: logbook trust --${flag} <address or id>`);
    const all = await writers(context);
    out.result(all, (style) => writerLines(all, style));
  },
};
