import type { SyncOptions } from "../../../api/sharing/sync.ts";
import type { Definition } from "../../define.ts";
import { option, wholeNumber } from "../../flags.ts";
import { runSync } from "../../syncing.ts";

export const command: Definition = {
  usage: "sync",
  summary: "fetch everyone's notes and tasks, and push what you published",
  options: [
    option("--fetch-only", "push nothing"),
    option("--remote <remote>", "use only this remote for once; it may be a URL or a path"),
    wholeNumber("--depth <commits>", "in a shallow clone, fetch no more of each ref's history"),
    wholeNumber("--timeout <seconds>", "how long the remote may stay silent (20, or 120 on a terminal)"),
  ],
  examples: [
    "logbook sync",
    "logbook sync --fetch-only --depth 1",
    "logbook sync --fetch-only --remote https://example.com/cy/fork.git",
  ],
  run: (context, { remote, fetchOnly, depth, timeout }: SyncOptions) =>
    runSync(context, { remote, fetchOnly, depth, timeout }, (synced) => synced ?? {}),
};
