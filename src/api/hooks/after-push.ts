// git's reminder goes to the agent that pushed, so the person gets it from here.
import fs from "node:fs";
import { currentBranch } from "../../git/refs.ts";
import { locateRepository } from "../../git/repository.ts";
import type { CommandRun } from "../../journal/shell/activity.ts";
import { pushesIn } from "../../journal/shell/pushes.ts";
import { sum } from "../../platform/lists.ts";
import { reminderLine, takeReminders } from "../../store/reminders.ts";
import { type Call, hurried, inClone } from "./call.ts";
import { attempt } from "./record.ts";
import { reachesPerson } from "./to-person.ts";

export function reminderAfterPush(call: Call, { command, exit }: CommandRun): string | undefined {
  const pushes = pushesIn(command, call.folder);
  if (pushes.length === 0 || !reachesPerson(call, "PostToolUse")) return undefined;
  const counts = pushes.map(({ folder, branches }) => {
    const here = inClone(call, locateRepository(fs.existsSync(folder) ? folder : call.folder));
    if (!here) return 0;
    const named = (): string[] =>
      branches.flatMap((branch) => (branch === "HEAD" ? (currentBranch(hurried(here.store, 500).repo) ?? []) : branch));
    return attempt(here, () => takeReminders(here.store, exit ? () => [] : named)) ?? 0;
  });
  return sum(counts) > 0 ? reminderLine(sum(counts)) : undefined;
}
