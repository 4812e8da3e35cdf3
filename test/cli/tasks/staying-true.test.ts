import { expect, test } from "vitest";
import { parsePlan } from "../../../src/tasks/capture/plan-steps.ts";
import { isRewording } from "../../../src/tasks/capture/reworded-steps.ts";
import { namesClosedBy } from "../../../src/tasks/check/closings.ts";
import { ClaudeSession } from "../../support/agent.ts";
import { scratch, solo } from "../../support/scratch.ts";

const states = (clone) =>
  Object.fromEntries(clone.json("task", "list", "--all").map(({ slug, status }) => [slug, status]));

test.each([
  ["Implement the retry loop in the uploader", "Add a retry loop", true],
  ["Retry failed upload chunks", "Retry failed chunks", true],
  ["Add tests for the retry loop", "Add a retry loop", false],
  ["Remove the retry loop", "Add a retry loop", false],
  ["Do not cache server errors", "Cache server errors", false],
])("%s rewords %s: %s", (todo, title, isSure) => expect(isRewording(todo, title)).toBe(isSure));

test.each([
  ["Work\n\nCloses a-b, c-d and e-f.", ["a-b", "c-d", "e-f"]],
  ["Implements a-b (#12)", ["a-b"]],
  ["Fix login-page typo", []],
  ["Does not close a-b", []],
])("%j closes %j", (message, names) => expect(namesClosedBy(message)).toEqual(names));

test.each([
  ["## Setup\n- [ ] **E1.1** Buy it\n## More\n### Later\n- [ ] T-012 — New panel\n", ["Buy it", "New panel"]],
  [
    "## First\n- [ ] Add a menu\n## Rest\n### M0\n- [ ] Basic CI\n## Risks\n- [ ] Cold cache\n",
    ["Add a menu", "Basic CI"],
  ],
  ["- [ ] 1.1 One\n-\u00A0[\u00A0]\u00A01.2 Two\n\u001B[32m- [ ] 1.3 Three\u001B[0m\n", ["One", "Two", "Three"]],
])("every open box of %j is a step", (checklist, titles) =>
  expect(parsePlan(checklist).steps.map(({ title }) => title)).toEqual(titles),
);

test("a plan keeps its shape, and is dropped in one command", () => {
  const ana = solo();
  ana.write({
    "tasks.md":
      "# Tasks: Search\n## Phase 1: Storage\n- [x] T001 Create the table\n- [ ] T002 [P] Add the index\n## 2. Page\n- [ ] 2.1 show results\n",
  });
  expect(ana.json("task", "capture", "tasks.md").map(({ title, parent }) => [title, parent])).toEqual([
    ["Search", null],
    ["Storage", "search"],
    ["Add the index", "storage"],
    ["Page", "search"],
    ["show results", "page"],
  ]);
  expect(ana.json("task", "start").slug).toBe("add-the-index");
  ana.ok("task", "done");
  ana.ok("task", "abandon", "search");
  expect(states(ana)).toMatchObject({ storage: "done", page: "dropped", "show-results": "dropped" });
});

test("a teammate sees whose a task is and its pushed files, and a merged commit closes it", () => {
  const [ana, ben] = scratch().team("ana", "ben");
  const address = ana.git("config", "user.email");
  ana.ok("task", "add", "Retry chunks", "--assignee", address);
  ana.ok("task", "publish", "retry-chunks", "--yes", "--push");
  ben.ok("sync");
  expect(ben.run(["task", "next"]).status).toBe(4);
  expect(JSON.stringify(ben.json("task", "list", "--assignee", address))).toMatch(/"assignee":"[0-9a-f]{10}"/);
  const main = ana.git("branch", "--show-current");
  ana.write({ "known.ts": "old\n" });
  ana.commit("Start");
  ana.git("push", "-q", "origin", main);
  ana.ok("task", "start");
  ana.git("switch", "-qc", "work");
  ana.write({ "upload.ts": "retry\n" });
  ana.commit("Closes retry-chunks");
  ana.git("push", "-q", "origin", "work");
  ana.write({ "known.ts": "unpushed\n", "new-plan.ts": "unpushed\n" });
  ana.commit("Other work");
  ana.ok("task", "edit", "retry-chunks", "--assignee", "me, Zed (zed@corp.test)");
  ana.ok("task", "publish", "retry-chunks", "--yes", "--push");
  const published = ana.git("log", "--patch", "--format=", "--glob=refs/logbook/log");
  expect(published).toContain("upload.ts");
  for (const kept of ["known.ts", "new-plan.ts", "zed@", address]) expect(published).not.toContain(kept);
  ben.ok("sync");
  const session = new ClaudeSession(ben);
  ben.write({ "upload.ts": "mine\n" });
  expect(JSON.stringify(session.edit("upload.ts"))).toContain("retry-chunks");
  expect(JSON.stringify(session.edit("upload.ts") ?? "")).not.toContain("retry-chunks");
  ana.git("push", "-q", "origin", `work:${main}`);
  expect(states(ana)).toEqual({ "retry-chunks": "done" });
});

test("trackers are imported once, a later import brings their state, and old tasks are folded", () => {
  const ana = solo();
  const issue = { url: "https://github.com/acme/shop/issues/7", title: "Slow cart" };
  const gh = (state: string) => ana.run(["import", "-", "--yes"], { input: JSON.stringify([{ ...issue, state }]) });
  ana.write({
    ".beads/issues.jsonl":
      '{"id":"bd-1","title":"Old","status":"open","priority":0,"created_at":"2020-01-01T00:00:00Z"}\n',
    "backlog/tasks/task-1 - Menu.md":
      "---\nid: task-1\ntitle: Menu\nstatus: In Progress\nassignee: @kim\n---\n- [ ] #1 Opens\n",
    ".logbook/inbox.md": "- 2026-04-01 — Cache avatars ✅ DONE\n",
    "../memory/a.md": "---\ndescription: Amounts are cents\ntype: project\n---\n**Why:** Floats drift.\n",
    "../memory/b.md": "---\ndescription: A data engineer\ntype: user\n---\nNew to Go.\n",
    "../memory/c.md": "---\ndescription: User prefers small commits\ntype: feedback\n---\nOne a step.\n",
    "../memory/d.md": "## Habits\n- The user always wants to be asked\n  before a push\n",
    "backlog/config.yml": "statuses: [To Do, In Progress, Review, Done]\n",
  });
  for (const args of [[], [], ["../memory"]]) ana.ok("import", ...args, "--yes");
  for (const state of ["OPEN", "CLOSED"]) gh(state);
  expect(states(ana)).toEqual({ old: "pending", menu: "in_progress", "slow-cart": "done" });
  expect(ana.json("task", "show", "bd-1").priority).toBe(1);
  expect(ana.read(".logbook/config.jsonc")).toContain('"review"');
  expect(ana.summaries()).toEqual(["Amounts are cents"]);
  expect(ana.json("context")).toMatchObject({ dormant: 1, inbox: 0 });
  ana.ok("triage", "--keep", "old");
  expect(ana.json("triage", "--dormant")).toEqual([]);
});
