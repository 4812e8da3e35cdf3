// Around a tool call: journals it, and finds the rules for its command and the notes on its files or its failure.

import fs from "node:fs";
import type { Happening } from "../../hosts/events.ts";
import { mayHaveNotes } from "../../index/noted-files.ts";
import { discardsEdits, recordDesignTurn } from "../../journal/design-turns.ts";
import type { LineWindow } from "../../journal/file-parts.ts";
import { maskSecrets } from "../../journal/mask.ts";
import { commitEvent, fileEvent, type NewEvent, testEvent } from "../../journal/new-events.ts";
import { type Activity, activitiesOf, type CommandRun } from "../../journal/shell/activity.ts";
import { errorLinesIn, looksFailed } from "../../journal/shell/failure.ts";
import { stepsOf } from "../../journal/shell/steps.ts";
import { toRepoPath } from "../../notes/typed-paths.ts";
import { groupBy, unique } from "../../platform/lists.ts";
import { resolveTyped } from "../../platform/native-path.ts";
import { mayBeInLineage } from "../../recall/dbt/model-files.ts";
import { cloneOfFile, locateClone } from "../../store/clones.ts";
import { watchedAmong } from "../../tasks/touched/watched-paths.ts";
import { rulesOnArrival } from "./arrival.ts";
import { type Call, type CallInClone, fromClone, hurried, inClone } from "./call.ts";
import { holdCommand, rulesAfterCommand } from "./command-rules.ts";
import { attempt, record } from "./record.ts";
import { joined } from "./session-start.ts";

type Files = Omit<Extract<Happening, { kind: "files" }>, "kind">;

const MOST_FILES = 100;
const MOST_FOLDERS = 8;

export async function afterFiles(
  call: Call,
  { read = [], written = [], edited = [], parts = [], isDeaf }: Files,
): Promise<string> {
  const touches = [
    ...written.map((typed) => ({ typed, type: "file_write" as const })),
    ...edited.map((typed) => ({ typed, type: "file_edit" as const })),
    ...read.map((typed) => ({ typed, type: undefined })),
  ];
  const placed = touches.slice(0, MOST_FILES).flatMap(({ typed, type }) => {
    const repo = !typed.includes("\0") && cloneOfFile(resolveTyped(call.folder, typed), call.folder);
    const path = repo && toRepoPath(repo, call.folder, typed);
    return repo && path && path !== "."
      ? [{ repo, path, type, parts: parts.filter(({ file }) => file === typed) }]
      : [];
  });
  const digests: string[] = [];
  for (const files of groupBy(placed, ({ repo }) => repo.root).values()) {
    const here = inClone(call, files[0]?.repo);
    if (!here) continue;
    record(
      here,
      files.flatMap(({ type, path }) => (type ? fileEvent(type, path) : [])),
    );
    digests.push(fromClone(call, here.store.repo, (await rulesOnArrival(here)) ?? ""));
    const { repo, dir } = here.store;
    const shared = watchedAmong(here.store, isDeaf ? [] : files.flatMap(({ path, type }) => (type ? path : [])));
    if (shared.length > 0)
      digests.push(fromClone(call, repo, await (await import("./tasks.ts")).overlapsWith(here, shared)));
    const noted = files.filter(({ path }) => mayHaveNotes(repo, dir, path) || mayBeInLineage(repo.root, path));
    if (noted.length === 0 || isDeaf) continue;
    const atHand = [...groupBy(noted, ({ path }) => path)].map(([path, [first]]) => ({
      path,
      parts: first?.parts ?? [],
    }));
    const changed = noted.flatMap(({ path, type }) => (type ? path : []));
    const { digestFor } = await import("./notes.ts");
    digests.push(fromClone(call, here.store.repo, await digestFor(here, { atHand, changed }, call.event.call)));
  }
  return joined(...digests);
}

/** Empty unless a rule holds it. */
export async function beforeCommand(call: Call, command: string): Promise<string> {
  const denials: string[] = [];
  for (const here of clonesOf(call, command))
    denials.push(fromClone(call, here.store.repo, await holdCommand(here, command)));
  return joined(...denials);
}

/** Those that a command's steps run in. */
function clonesOf(call: Call, command: string): (CallInClone & { ranIn: string })[] {
  const folders = unique(
    stepsOf(command).flatMap((step) => (step.isTrivial ? [] : resolveTyped(call.folder, ...step.folders))),
  );
  const places = folders.slice(0, MOST_FOLDERS).flatMap((folder) => {
    const ranIn = fs.existsSync(folder) ? folder : call.folder;
    const repo = locateClone(ranIn);
    return repo ? [{ repo, ranIn }] : [];
  });
  return [...groupBy(places, ({ repo }) => repo.root).values()].flatMap((same) => {
    const { repo, ranIn = "" } = same.at(-1) ?? {};
    const here = inClone(call, repo);
    return here ? [{ ...here, ranIn }] : [];
  });
}

export async function afterCommand(call: Call, run: CommandRun): Promise<string> {
  const activities = activitiesOf(run, call.folder).slice(0, MOST_FILES);
  const read: string[] = [];
  const parts: (LineWindow & { file: string })[] = [];
  for (const activity of activities) {
    if (activity.kind === "read") {
      const files = activity.files
        .slice(0, MOST_FILES)
        .map((file) => resolveTyped(activity.folder, file))
        .filter(fs.existsSync);
      read.push(...files);
      parts.push(...files.flatMap((file) => activity.lines.map((window) => ({ ...window, file }))));
      continue;
    }
    const here = inClone(call, locateClone(fs.existsSync(activity.folder) ? activity.folder : call.folder));
    if (here) record(here, await eventsOf(here, activity));
  }
  for (const here of discardsEdits(run.command) ? clonesOf(call, run.command) : [])
    attempt(here, () => recordDesignTurn(here.store, here.session, "rethink"));
  if (call.event.isDeaf) return "";
  // A pipe hides dbt's exit status too, and `make` may have run it.
  const mayBeDbt = run.exit || (read.length === 0 && /\bdbtf?\s/.test(run.command));
  const failures = mayBeDbt ? (await import("../../recall/dbt/failures.ts")).failuresIn(run.output) : [];
  const errors = failures.length > 0 || hasFailed(run, activities) ? errorLinesIn(run.output) : [];
  const answers: string[] = [];
  for (const here of clonesOf(call, run.command)) {
    const rules = await rulesAfterCommand(here, run.command);
    const notes =
      errors.length > 0 &&
      (await (await import("./notes.ts")).digestForFailure(here, errors, run.output, here.ranIn, failures));
    answers.push(fromClone(call, here.store.repo, joined(rules, notes)));
  }
  return joined(...answers, await afterFiles(call, { read, parts }));
}

/** A pipe hides a test's exit status, and a file that was printed may hold any words. */
function hasFailed({ exit, output }: CommandRun, activities: readonly Activity[]): boolean {
  if (exit || activities.some((activity) => activity.kind === "test" && activity.outcome === "test_fail")) return true;
  return exit === undefined && activities.every(({ kind }) => kind !== "read") && looksFailed(output);
}

async function eventsOf({ store }: CallInClone, activity: Exclude<Activity, { kind: "read" }>): Promise<NewEvent[]> {
  const masked = (text: string): Promise<string> => maskSecrets(text, store.config.deny);
  // Our own "Passed:" would have the patterns for passwords compiled at every run.
  if (activity.kind === "test") return [testEvent(activity.outcome, await masked(activity.command))];
  const commit = commitEvent(hurried(store, 500).repo, activity);
  return commit ? [{ ...commit, summary: await masked(commit.summary) }] : [];
}
