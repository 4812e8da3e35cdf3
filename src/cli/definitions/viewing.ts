import { type Definition, option, repeatable } from "../define.ts";

export const VIEWING_COMMANDS: readonly Definition[] = [
  {
    usage: "report <range>",
    summary: "the shared reasons for a range of commits, as Markdown for a pull request",
    options: [repeatable("--require-note <glob>", "exit 1 if a matching file changed with no reason recorded")],
    examples: ["logbook report origin/main..HEAD", "logbook report origin/main..HEAD --require-note 'models/**'"],
    load: () => import("../commands/report.ts"),
  },
  {
    usage: "demo",
    summary: "watch a note travel between scratch clones",
    options: [option("--dir <folder>", "keep the clones in this new or empty folder")],
    load: () => import("../commands/demo.ts"),
  },
];
