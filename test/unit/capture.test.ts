import { expect, test } from "vitest";
import { openRepository } from "../../src/git/repository.ts";
import { openStore } from "../../src/store/store.ts";
import { applyTodos } from "../../src/tasks/capture/apply-todos.ts";
import { capturePlan } from "../../src/tasks/capture/capture-plan.ts";
import { addTask } from "../../src/tasks/edit/add.ts";
import { changeTasks } from "../../src/tasks/edit/edit.ts";
import { startTask } from "../../src/tasks/edit/start-and-close.ts";
import { deleteTask, updateTask } from "../../src/tasks/edit/update.ts";
import { readTasks } from "../../src/tasks/storage/cached-views.ts";
import { scratch } from "../support/scratch.ts";

const AGENT = { agent: "claude-code", session: "one" };
const plan = (title: string, ...steps: string[]) =>
  `# ${title}\n\n## Context\nIt fails.\n\n## Steps\n${steps.map((step, at) => `${at + 1}. ${step}\n`).join("")}`;

function clone() {
  const store = openStore(openRepository(scratch().clone("ana").dir, true));
  return {
    store,
    change: (work, actor = {}) => changeTasks(store, actor, work),
    capture: (markdown: string, actor = AGENT) => capturePlan(store, actor, markdown),
    todos: (...todos) => applyTodos(store, AGENT, todos),
    states: async () =>
      Object.fromEntries((await readTasks(store, { closed: true })).map(({ slug, status }) => [slug, status])),
  };
}

test("a plan is queued once, whatever became of its tasks, and a revision adds only what is new", async () => {
  const { capture, change, states } = clone();
  const first = plan("Retry uploads", "Add a retry loop", "Log each attempt", "Add tests");
  expect((await capture(first)).message).toBe(
    'Logbook queued 3 tasks from the plan, starting with "Add a retry loop".',
  );
  await change((edit) => [deleteTask(edit, "add-tests"), updateTask(edit, "log-each-attempt", { title: "Trace" })]);
  expect(await capture(first, { ...AGENT, session: "two" })).toMatchObject({ added: [], steps: 3, message: undefined });
  const revised = await capture(plan("Safer uploads", "Add the `retry` loop", "Trace", "Cap the delay"));
  expect(revised.message).toBe('Logbook queued "Cap the delay" from the plan.');
  expect(Object.keys(await states())).toEqual([
    "retry-uploads",
    "add-a-retry-loop",
    "log-each-attempt",
    "cap-the-delay",
  ]);
});

test("another plan's step of the same name is a task of its own, and a person's task is not doubled", async () => {
  const { capture, change, todos, states } = clone();
  await change((edit) => addTask(edit, { title: "Resize images" }));
  await capture(plan("Retry", "Add a retry loop", "Add tests"), { ...AGENT, session: "earlier" });
  const { added, steps } = await capture(plan("Images", "Resize images", "Cache them", "Serve WebP", "Add tests"));
  expect([steps, added.map(({ slug }) => slug)]).toEqual([4, ["images", "cache-them", "serve-webp", "add-tests-2"]]);
  await todos({ title: "Add tests", status: "completed" });
  expect(await states()).toMatchObject({ "add-tests": "pending", "add-tests-2": "done" });
});

test("todos start and finish tasks that exist, create none, and are silent when nothing changes", async () => {
  const { change, todos, states } = clone();
  const titles = ["Add a retry loop", "Do not cache errors", "Log attempts"];
  await change((edit) => titles.map((title) => addTask(edit, { title })));
  const list = [
    { title: "Step 1: Adding the retry loop", status: "in_progress" },
    { title: "Cache errors", status: "completed" },
    { title: "Log attempts", status: "cancelled" },
  ];
  expect(await todos(...list)).toBe('Logbook: started "Add a retry loop".');
  expect(await todos(...list)).toBeUndefined();
  const done = { title: "Add a retry loop", status: "completed" };
  expect(await todos(done)).toBe('Logbook: finished "Add a retry loop".');
  await change((edit) => updateTask(edit, "add-a-retry-loop", { status: "pending" }));
  expect(await todos(done)).toBeUndefined();
  expect(Object.values(await states())).toEqual(["pending", "pending", "pending"]);
});

test("a todo that is updated by its id alone is known, and many changes take three lines", async () => {
  const { change, todos } = clone();
  const titles = ["Parse input", "Check input", "Store input", "Show input", "Drop input"];
  await change((edit) => titles.map((title) => addTask(edit, { title })));
  expect(await todos({ id: "7", title: "Parse input" })).toBeUndefined();
  expect(await todos({ id: "8", status: "completed" })).toBeUndefined();
  expect(await todos({ id: "7", status: "completed" })).toBe('Logbook: finished "Parse input".');
  expect(await todos(...titles.map((title) => ({ title, status: "completed" })))).toBe(
    'Logbook: finished "Check input".\nLogbook: finished "Store input".\nLogbook: updated 2 more tasks.',
  );
});

test("a todo leaves alone another session's task, and a title that two tasks have", async () => {
  const { change, todos, states } = clone();
  await change((edit) => ["Fix login", "Add tests", "Add tests"].map((title) => addTask(edit, { title })));
  await change((edit) => startTask(edit, "fix-login"), { agent: "codex", session: "other" });
  expect(await todos(...["Fix login", "Add tests"].map((title) => ({ title, status: "completed" })))).toBeUndefined();
  expect(await states()).toEqual({ "fix-login": "in_progress", "add-tests": "pending", "add-tests-2": "pending" });
});

test("task capture reads a list on stdin, with its tags, and says when there is nothing to queue", () => {
  const ana = scratch().clone("ana");
  const input = "\uFEFF- Fix the login crash #bug #auth\r\n- Paint the header #fff\r\n- Close #12\r\n";
  const capture = () => ana.run(["task", "capture", "--tag", "q1", "--json"], { input });
  expect(JSON.parse(capture().stdout).map(({ title, tags }) => [title, tags.sort()])).toEqual([
    ["Fix the login crash", ["auth", "bug", "q1"]],
    ["Paint the header #fff", ["q1"]],
    ["Close #12", ["q1"]],
  ]);
  expect(capture()).toMatchObject({ status: 0, stdout: "[]\n" });
  expect(ana.error(["task", "capture"], { input: "Looks good to me." })).toMatchObject({ status: 4, code: "no-steps" });
});
