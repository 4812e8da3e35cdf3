import { warm } from "../../../api/setup/background.ts";
import type { Definition } from "../../define.ts";

export const command: Definition = {
  usage: "warm [files...]",
  summary: "work out the line history of files before a hook needs it",
  hidden: true,
  run: (context, { files = [] }: { files?: string[] }) => warm(context, files),
};
