import { unsetSetting } from "../../../../api/setup/settings.ts";
import type { Definition } from "../../../define.ts";
import { changeLine } from "../../../render/settings.ts";

export const command: Definition = {
  usage: "unset <key>",
  summary: "give a setting its default again",
  run(context, { key }: { key: string }) {
    const change = unsetSetting(context, key);
    context.out.result(change, () => [changeLine(change)]);
  },
};
