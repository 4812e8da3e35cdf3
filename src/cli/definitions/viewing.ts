import { type Definition, option } from "../define.ts";

export const VIEWING_COMMANDS: readonly Definition[] = [
  {
    usage: "demo",
    summary: "watch a note travel between scratch clones",
    options: [option("--dir <folder>", "keep the clones in this new or empty folder")],
    load: () => import("../commands/demo.ts"),
  },
];
