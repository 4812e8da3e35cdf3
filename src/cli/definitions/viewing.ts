import { InvalidArgumentError, type Option } from "commander";
import { type Definition, option, repeatable } from "../define.ts";

function viewerOptions(): Option[] {
  const parsePort = (value: string): number => {
    if (/^\d{1,5}$/.test(value) && Number(value) <= 65535) return Number(value);
    throw new InvalidArgumentError("It must be a whole number from 0 to 65535.");
  };
  return [
    option("--port <number>", "listen on this port; by default, or with 0, on a free one").argParser(parsePort),
    option("--open", "open the page in your browser"),
  ];
}

export const VIEWING_COMMANDS: readonly Definition[] = [
  {
    usage: "serve",
    summary: "browse notes, tasks and the journal in a live, local page",
    options: viewerOptions(),
    examples: ["logbook serve --open", "logbook serve --port 4747"],
    load: () => import("../commands/serve.ts"),
  },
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
    options: [
      option("--dir <folder>", "keep the clones in this new or empty folder"),
      option("--serve", "then show one of the clones in the viewer"),
      ...viewerOptions().map((flag) => flag.implies({ serve: true })),
    ],
    examples: ["logbook demo", "logbook demo --serve --open"],
    load: () => import("../commands/demo.ts"),
  },
];
