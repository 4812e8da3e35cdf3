import { settings } from "../../../../api/setup/settings.ts";
import type { Definition } from "../../../define.ts";
import { settingLine } from "../../../render/settings.ts";

export const command: Definition = {
  usage: "list",
  summary: "show every setting of this clone",
  run(context) {
    const all = settings(context);
    context.out.result(all, () => Object.entries(all).map(([key, value]) => settingLine(key, value)));
  },
};
