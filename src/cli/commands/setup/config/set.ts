import { setSetting } from "../../../../api/setup/settings.ts";
import type { Definition } from "../../../define.ts";
import { option } from "../../../flags.ts";
import { changeLine } from "../../../render/settings.ts";

export const command: Definition = {
  usage: "set <key> <value...>",
  summary: "change a setting; a list takes several values",
  options: [option("--add", "add these to a list"), option("--remove", "take these off a list")],
  examples: ["logbook config set attribution named", 'logbook config set deny --add "Project Falcon"'],
  run(context, { key, value, ...options }: { key: string; value: string[]; add?: boolean; remove?: boolean }) {
    const change = setSetting(context, key, value, options);
    context.out.result(change, () => [changeLine(change)]);
  },
};
