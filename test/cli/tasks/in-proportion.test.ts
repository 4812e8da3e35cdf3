import fs from "node:fs";
import { expect, test } from "vitest";
import { publishTasks } from "../../../src/api/sharing/publish-tasks.ts";
import { keepPrivate, planReview } from "../../../src/api/sharing/review.ts";
import { reviewQueue } from "../../../src/api/sharing/review-queue.ts";
import { exportTasks } from "../../../src/api/tasks/export.ts";
import { addTask } from "../../../src/tasks/edit/add.ts";
import { moveTask } from "../../../src/tasks/edit/start-and-close.ts";
import { readBacklog } from "../../../src/tasks/storage/backlog.ts";
import { withTasks } from "../../../src/tasks/storage/cached-views.ts";
import { scratch, solo } from "../../support/scratch.ts";
import { type Planner, planners } from "../../support/tasks.ts";

/** After a replay it is undefined. */
const derivedSince = (clone: Planner, revision: string) =>
  withTasks(clone.store, {}, (all) => all.derivedSince(revision));

test("what is published, or arrives, reaches only its own tasks, and gives what a replay does", async () => {
  const [ana, ben] = planners(scratch().team("ana", "ben"));
  const aside = await ana.add("Aside");
  const revision = await withTasks(ana.store, {}, (all) => all.revision());
  await ana.add("Plan");
  await ana.add("Step", { parent: "plan" });
  await ana.share("step");
  // The tie has waited for the parent, and leaves by itself.
  expect(await ana.share("plan")).toMatchObject({ sent: 1 });
  expect((await ben.sync()).arrived).toEqual(["plan", "step"]);
  await ben.update("plan", { slug: "scheme" });
  await ben.share("scheme");
  expect(await ana.sync()).toMatchObject({ arrived: [], renamed: [{ from: "plan", to: "scheme" }], withdrawn: 0 });
  expect((await ana.show("step")).parent).toBe("scheme");

  // The commit is here before its task.
  await ben.add("Late");
  await ben.publish("late");
  ben.folder.commit("Closes late");
  ben.folder.git("push", "-q", "origin", "main");
  await ana.sync();
  ben.folder.git("push", "-q", "origin", ben.folder.ownRef);
  await ana.sync();
  expect((await ana.tasks()).at(-1)).toMatchObject({ slug: "late", status: "done" });
  expect(await ana.tasks()).toEqual((await readBacklog(ana.store)).tasks);
  const derived = await derivedSince(ana, revision);
  expect(derived?.length).toBeGreaterThan(0);
  expect(derived).not.toContain(aside.id);
});

test("a later export makes only what has changed, and still guards and mends its files", async () => {
  const [ana] = planners([solo()]);
  for (const title of ["One", "Two"]) await ana.add(title);
  await ana.add("Three", { blockedBy: ["one"] });
  const again = () => exportTasks(ana.caller);
  const pathOf = (slug: string) =>
    `logbook-tasks/queued/${fs.readdirSync(ana.folder.path("logbook-tasks/queued")).find((name) => name.endsWith(`_${slug}.md`))}`;
  expect(await again()).toMatchObject({ tasks: 3, written: 5 });
  expect(await again()).toMatchObject({ written: 0, removed: 0 });
  await ana.update("one", { slug: "first" });
  expect(await again()).toMatchObject({ written: 3, removed: 1 });
  expect(ana.folder.read(pathOf("three"))).toContain("Blocked by: first");
  ana.folder.write({ [pathOf("two")]: "My own words" });
  await expect(again()).rejects.toMatchObject({ code: "would-overwrite" });
  ana.folder.write({ [pathOf("two")]: null });
  expect(await again()).toMatchObject({ written: 1 });
});

test("a large export is brought up to date as if it were made anew, and loses no edit", async () => {
  const [ana] = planners([solo()]);
  await ana.batch((edit) => {
    for (let at = 0; at < 2002; at++) addTask(edit, { title: `Step ${at}`, priority: 1 + (at % 5) });
  });
  const exportTo = (dir: string) => exportTasks(ana.caller, { dir });
  const pathOf = (slug: string) => `kept/${ana.folder.read("kept/index.md").match(`\\S+_${slug}\\.md`)}`;
  await exportTo("kept");
  const edited = pathOf("step-7");
  ana.folder.write({ [edited]: "My own words" });
  await ana.update("step-1", { priority: 5, title: "Either | or" });
  await ana.update("step-2", { slug: "second" });
  await ana.batch((edit) => moveTask(edit, "step-3", "done"));
  await ana.add("First of all", { priority: 1 });
  expect(await exportTo("kept")).toMatchObject({ tasks: 2003, written: 5, removed: 2 });
  await ana.update("step-7", { body: "Theirs" });
  await expect(exportTo("kept")).rejects.toMatchObject({ code: "would-overwrite" });
  expect(ana.folder.read(edited)).toBe("My own words");
  ana.folder.write({ [edited]: null, [pathOf("step-8")]: null });
  expect(await exportTo("kept")).toMatchObject({ written: 2, removed: 0 });
  await exportTo("anew");
  expect(ana.folder.exec("git", ["diff", "--no-index", "kept", "anew"])).toMatchObject({ status: 0, stdout: "" });
});

test("a review keeps a task's new text private, until the task is named", async () => {
  const [ana] = planners([solo()]);
  const { id } = await ana.add("Retry");
  await ana.publish(id);
  await ana.update(id, { body: "Between ourselves" });
  expect((await reviewQueue(ana.caller)).items).toMatchObject([{ id, choices: ["publish", "edit", "keep", "skip"] }]);
  await keepPrivate(ana.caller, id);
  expect((await reviewQueue(ana.caller)).items).toEqual([]);
  await ana.update(id, { title: "Retry twice" });
  await (await planReview(ana.caller, { tasks: [id] })).confirm();
  expect(ana.folder.allObjects()).toContain("Retry twice");
  expect(ana.folder.allObjects()).not.toMatch(/Between ourselves|"kept"/);
  await (await publishTasks(ana.caller, [id])).confirm();
  expect(ana.folder.allObjects()).toContain("Between ourselves");
  expect(ana.folder.allObjects()).not.toContain('"kept"');
});

test("what is kept of a task leaves neither as its decision nor as its slug in another's text", async () => {
  const [ana] = planners([solo()]);
  const [cap, other] = [await ana.add("Pick a cap"), await ana.add("Other")];
  await ana.publish(cap.id, other.id);
  await ana.update(cap.id, { slug: "canary-acme" });
  ana.folder.ok("task", "decide", cap.id, "Five megabytes", "--why", "The canary said so");
  await keepPrivate(ana.caller, cap.id);
  await ana.update(other.id, { body: "After pick-a-cap is settled" });
  await ana.publish(other.id);
  ana.folder.run(["publish", "--all", "--yes"]);
  expect(ana.folder.allObjects()).toContain("After pick-a-cap is settled");
  expect(ana.folder.allObjects()).not.toContain("canary");
});
