import { type Definition, type Family, option, wholeNumber } from "../define.ts";

export const SHARING_COMMANDS: readonly (Definition | Family)[] = [
  {
    usage: "publish [ids...]",
    summary: "preview notes with their secrets masked, and put them on your ref",
    options: [
      option("-y, --yes", "do not ask"),
      option("--push", "sync afterwards"),
      option("--include-evidence", "publish the evidence too"),
      option("--allow-table", "publish rows of data too"),
    ],
    examples: [
      "logbook publish 7f3a9c01 --push",
      "logbook publish   # on a terminal, pick from your unpublished notes",
    ],
    load: () => import("../commands/publish.ts"),
  },
  {
    usage: "sync",
    summary: "fetch everyone's notes and tasks, and push what you published",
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
    options: [option("--block", "silence them instead, even if they have commits"), option("--remove", "undo either")],
    examples: ["logbook trust ana@example.com", "logbook trust ff8d9819fc --remove"],
    load: () => import("../commands/trust.ts"),
  },
  {
    usage: "purge <id>",
    summary: "withdraw a published note, or a task by its slug; your private copy stays",
    options: [option("--push", "sync afterwards"), option("-y, --yes", "accepted; purge does not ask")],
    examples: ["logbook purge 7f3a9c01 --push"],
    load: () => import("../commands/purge.ts"),
  },
  {
    usage: "audit",
    summary: "show what left this clone, when, and where to",
    load: () => import("../commands/audit.ts"),
  },
  {
    name: "key",
    summary: "sign your notes, so that nobody can write as you",
    commands: [
      {
        usage: "enroll",
        summary: "sign this clone's ref from now on, and list its key for the team",
        options: [option("--key <file>", "an SSH key; by default git's signing key, or a new one")],
        load: () => import("../commands/key/enroll.ts"),
      },
      {
        usage: "adopt [device]",
        summary: "preview and republish what a lost or unsigned device of yours wrote",
        options: [
          option("-y, --yes", "do not ask"),
          option("--push", "sync afterwards"),
          option("--allow-table", "adopt rows of data too"),
        ],
        examples: ["logbook key adopt", "logbook key adopt 3c5ab7 --push"],
        load: () => import("../commands/key/adopt.ts"),
      },
    ],
  },
  {
    usage: "verify",
    summary: "check every ref's signature; exits 1 on an impostor",
    load: () => import("../commands/verify.ts"),
  },
  {
    usage: "gc",
    summary: "compact your ref's history into one commit",
    options: [option("-y, --yes", "do not ask"), option("--push", "sync afterwards")],
    load: () => import("../commands/gc.ts"),
  },
];
