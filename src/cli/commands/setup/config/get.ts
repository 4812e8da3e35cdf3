import { getSetting } from "../../../../api/setup/settings.ts";
import type { Definition } from "../../../define.ts";

export const command: Definition = {
  usage: "get <key>",
  summary: "print one setting; a list has a line for each entry",
  examples: ["logbook config get attribution"],
  run(context, { key }: { key: string }) {
    const setting = getSetting(context, key);
    context.out.result(setting, () => [setting.value ?? []].flat().map(String));
  },
};
