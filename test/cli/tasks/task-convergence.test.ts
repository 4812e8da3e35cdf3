import fc from "fast-check";
import { expect, onTestFinished, test, vi } from "vitest";
import { LogbookError } from "../../../src/platform/errors.ts";
import { addActivity } from "../../../src/tasks/edit/activity.ts";
import { addTask } from "../../../src/tasks/edit/add.ts";
import type { Edit } from "../../../src/tasks/edit/edit.ts";
import { linkTask, unlinkTask } from "../../../src/tasks/edit/links.ts";
import { addBlockers, removeBlockers } from "../../../src/tasks/edit/relations.ts";
import { blockTask, moveTask, startTask } from "../../../src/tasks/edit/start-and-close.ts";
import { deleteTask, updateTask } from "../../../src/tasks/edit/update.ts";
import { readBacklog } from "../../../src/tasks/storage/backlog.ts";
import { readContents } from "../../../src/tasks/views/detail.ts";
import { scratch } from "../../support/scratch.ts";
import { type Planner, planners } from "../../support/tasks.ts";

// Few words and few tasks, so that clones collide often.
const EDITS: Record<string, (edit: Edit, task: string, other: string, word: string) => unknown> = {
  add: (edit, _task, _other, word) => addTask(edit, { title: word }),
  retitle: (edit, task, _other, word) => updateTask(edit, task, { title: word, priority: word.length }),
  rewrite: (edit, task, _other, word) => updateTask(edit, task, { body: (stored) => `${stored} [[${word}]]` }),
  rename: (edit, task, _other, word) => updateTask(edit, task, { slug: word }),
  tag: (edit, task, _other, word) => updateTask(edit, task, { addTags: [word] }),
  untag: (edit, task, _other, word) => updateTask(edit, task, { removeTags: [word] }),
  nest: (edit, task, other) => updateTask(edit, task, { parent: other }),
  wait: (edit, task, other) => addBlockers(edit, task, [other]),
  free: (edit, task, other) => removeBlockers(edit, task, [other]),
  start: (edit, task) => startTask(edit, task, { force: true }),
  block: (edit, task, _other, word) => blockTask(edit, task, word),
  pause: (edit, task) => moveTask(edit, task, "pause"),
  done: (edit, task) => moveTask(edit, task, "done"),
  log: (edit, task, _other, word) => addActivity(edit, task, { text: word }),
  link: (edit, task, _other, word) => linkTask(edit, task, { url: word }),
  unlink: (edit, task, _other, word) => unlinkTask(edit, task, word),
  delete: (edit, task, _other, word) => word === "a" && deleteTask(edit, task),
};

const edit = fc.tuple(fc.constantFrom(...Object.keys(EDITS)), fc.nat(9), fc.nat(9), fc.constantFrom("a", "bb", "ccc"));
const step = fc.record({
  clone: fc.nat(2),
  edits: fc.array(edit, { minLength: 3, maxLength: 8 }),
  ending: fc.constantFrom("offline", "sync", "share"),
});
const order = fc.shuffledSubarray([0, 1, 2], { minLength: 3 });

function applyEdits(clone: Planner, edits: [string, number, number, string][]) {
  return clone.batch((edit) => {
    for (const [name, first, second, word] of edits) {
      const ids = edit.table.living().map(({ id }) => id);
      try {
        EDITS[ids.length > 0 ? name : "add"](edit, ids[first % ids.length], ids[second % ids.length], word);
      } catch (error) {
        if (!(error instanceof LogbookError && ["cycle", "slug-taken"].includes(error.code))) throw error;
      }
    }
  });
}

const shareAll = async (clone: Planner) => clone.share(...(await clone.tasks()).map(({ id }) => id));

/** All that a clone shows, less what says whose it is. */
async function viewOf(clone: Planner) {
  const backlog = await readBacklog(clone.store);
  const contents = await readContents(backlog, backlog.tasks);
  expect(await clone.tasks()).toEqual(backlog.tasks);
  return JSON.parse(
    JSON.stringify(contents, (key, value) => (["own", "overridden"].includes(key) ? undefined : value)),
  );
}

test("any order of edits and syncs converges, whatever the clocks say", async () => {
  const team = planners(scratch().team("ana", "ben", "cem"));
  const start = Date.now();
  vi.useFakeTimers({ toFake: ["Date"], shouldAdvanceTime: true });
  onTestFinished(() => void vi.useRealTimers());
  for (const title of ["One", "Two", "Three"]) await team[0].add(title);
  await shareAll(team[0]);
  for (const clone of team.slice(1)) await clone.sync();

  // Each run goes on from where the last one ended, so a failure cannot be shrunk.
  const converges = fc.asyncProperty(fc.array(step, { minLength: 5, maxLength: 7 }), order, async (steps, last) => {
    for (const { clone, edits, ending } of steps) {
      vi.setSystemTime(start + (clone - 1) * 86_400_000);
      await applyEdits(team[clone], edits);
      // What the change made of the snapshot is what a replay gives.
      await viewOf(team[clone]);
      if (ending !== "offline") await (ending === "sync" ? team[clone].sync() : shareAll(team[clone]));
    }
    for (const at of last) await shareAll(team[at]);
    for (const at of last.slice(0, -1)) await team[at].sync();
    const [first, ...others] = [await viewOf(team[0]), await viewOf(team[1]), await viewOf(team[2])];
    expect(first.length).toBeGreaterThan(0);
    expect(new Set(first.map(({ slug }) => slug)).size).toBe(first.length);
    for (const other of others) expect(other).toEqual(first);
  });
  const { SEED = 6, RUNS = 4 } = process.env;
  await fc.assert(converges, { seed: Number(SEED), numRuns: Number(RUNS), endOnFailure: true });
});
