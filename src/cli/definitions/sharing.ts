import { type Definition, option, wholeNumber } from "../define.ts";

export const SHARING_COMMANDS: readonly Definition[] = [
  {
    usage: "publish <ids...>",
    summary: "preview notes with their secrets masked, and put them on your ref",
    options: [
      option("-y, --yes", "do not ask"),
      option("--push", "sync afterwards"),
      option("--include-evidence", "publish the evidence too"),
    ],
    examples: ["logbook publish 7f3a9c01 --push"],
    load: () => import("../commands/publish.ts"),
  },
  {
    usage: "sync",
    summary: "fetch everyone's notes and push the ones you published",
    options: [
      option("--fetch-only", "push nothing"),
      option("--remote <name>", "use this remote for once, in place of the pinned one"),
      wholeNumber("--depth <commits>", "in a shallow clone, fetch no more of each ref's history"),
      wholeNumber("--timeout <seconds>", "how long the remote may stay silent (20, or 120 on a terminal)"),
    ],
    examples: ["logbook sync", "logbook sync --fetch-only --depth 1"],
    load: () => import("../commands/sync.ts"),
  },
  {
    usage: "trust <user>",
    summary: "let a writer's notes reach your agent",
    options: [option("--remove", "undo that")],
    examples: ["logbook trust ana@example.com", "logbook trust ff8d9819fc --remove"],
    load: () => import("../commands/trust.ts"),
  },
];
