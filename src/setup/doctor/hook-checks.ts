// Did the hooks run, and did any fail?
import { isFloorOn } from "../../notes/floor-watch.ts";
import { DAY, describeAge } from "../../platform/clock.ts";
import { hookTraces } from "../../store/hook-log.ts";
import type { Store } from "../../store/store.ts";
import { hookFolder, installedGitHooks } from "../git-hooks.ts";
import { GIT_HOOKS } from "../hook-scripts.ts";
import { type Check, ok, warning } from "./check.ts";

const HINTS: Record<string, string> = {
  background: "Run `logbook sync` to see it in full. A sync in the background cannot ask for a password.",
  git: "The commit went ahead, and the next logbook command catches up.",
};

/** When each hook of one source last ran. */
export function lastRuns({ dir }: Store, source: string): string[] {
  const runs = hookTraces(dir).filter((trace) => trace.source === source && trace.event !== "error");
  return runs.sort((a, b) => b.time - a.time).map(({ event, time }) => `${event} last ran ${describeAge(time)}`);
}

export function checkHookErrors({ dir }: Store): Check[] {
  const traces = hookTraces(dir);
  const isMended = (text: string, since: number): boolean =>
    traces.some(({ source, event, time }) => source === "background" && text.startsWith(`${event}:`) && time > since);
  return traces
    .filter(({ event, time, text }) => event === "error" && Date.now() - time < 7 * DAY && !isMended(text, time))
    .map(({ source, time, text }) => {
      const hint =
        HINTS[source] ?? "The agent went ahead without it. If nothing else here is broken, it needs no mending.";
      return warning(source === "git" ? "git hooks" : source, `A hook failed ${describeAge(time)}: ${text}`, hint);
    });
}

export function checkGitHooks(store: Store): Check[] {
  const folder = hookFolder(store.repo);
  const installed = installedGitHooks(folder);
  if (GIT_HOOKS.every((hook) => installed.includes(hook)))
    return [
      {
        ...ok("git hooks", `${installed.join(", ")} in ${folder.path}`),
        details: [...lastRuns(store, "git"), ...lastRuns(store, "background")],
      },
    ];
  if (isFloorOn(store)) return [ok("git hooks", "not running; the next logbook command catches up on your commits")];
  return [
    warning(
      "git hooks",
      "Not installed, so your commit messages are not searchable.",
      "Run `logbook setup`, or `logbook install-hook` for these alone.",
    ),
  ];
}
