// After a tool call: journals it, and finds the notes on the files that it touched.
import fs from "node:fs";
import type { Happening } from "../../hosts/events.ts";
import { mayHaveNotes } from "../../index/noted-files.ts";
import { maskSecrets } from "../../journal/mask.ts";
import { commitEvent, fileEvent, type NewEvent, testEvent } from "../../journal/new-events.ts";
import { type Activity, activitiesOf, type CommandRun } from "../../journal/shell/activity.ts";
import { toRepoPath } from "../../notes/typed-paths.ts";
import { groupBy } from "../../platform/lists.ts";
import { resolveTyped } from "../../platform/native-path.ts";
import { cloneOfFile, locateClone } from "../../store/clones.ts";
import { type Call, type CallInClone, fromClone, hurried, inClone } from "./call.ts";
import { record } from "./record.ts";

type Files = Omit<Extract<Happening, { kind: "files" }>, "kind">;

const MOST_FILES = 100;

export async function afterFiles(call: Call, { read = [], written = [], edited = [], isDeaf }: Files): Promise<string> {
  const touches = [
    ...written.map((typed) => ({ typed, type: "file_write" as const })),
    ...edited.map((typed) => ({ typed, type: "file_edit" as const })),
    ...read.map((typed) => ({ typed, type: undefined })),
  ];
  const placed = touches.slice(0, MOST_FILES).flatMap(({ typed, type }) => {
    const repo = !typed.includes("\0") && cloneOfFile(resolveTyped(call.folder, typed), call.folder);
    const path = repo && toRepoPath(repo, call.folder, typed);
    return repo && path && path !== "." ? [{ repo, path, type }] : [];
  });
  const digests: string[] = [];
  for (const files of groupBy(placed, ({ repo }) => repo.root).values()) {
    const here = inClone(call, files[0]?.repo);
    if (!here) continue;
    record(
      here,
      files.flatMap(({ type, path }) => (type ? fileEvent(type, path) : [])),
    );
    const noted = files.map(({ path }) => path).filter((path) => mayHaveNotes(here.store.repo, here.store.dir, path));
    if (noted.length > 0 && !isDeaf)
      digests.push(
        fromClone(
          call,
          here.store.repo,
          await (await import("./notes.ts")).digestFor(here, { files: noted }, call.event.call),
        ),
      );
  }
  return digests.filter(Boolean).join("\n");
}

export async function afterCommand(call: Call, run: CommandRun): Promise<string> {
  const read: string[] = [];
  for (const activity of activitiesOf(run, call.folder).slice(0, MOST_FILES)) {
    if (activity.kind === "read") {
      read.push(
        ...activity.files
          .slice(0, MOST_FILES)
          .map((file) => resolveTyped(activity.folder, file))
          .filter(fs.existsSync),
      );
      continue;
    }
    const here = inClone(call, locateClone(fs.existsSync(activity.folder) ? activity.folder : call.folder));
    const newEvent = here && eventOf(here, activity);
    if (!here || !newEvent) continue;
    record(here, [{ ...newEvent, summary: await maskSecrets(newEvent.summary, here.store.config.deny) }]);
  }
  return afterFiles(call, { read });
}

function eventOf({ store }: CallInClone, activity: Exclude<Activity, { kind: "read" }>): NewEvent | undefined {
  if (activity.kind === "test") return testEvent(activity.outcome, activity.command);
  return commitEvent(hurried(store, 500).repo, activity);
}
