import { expect, test } from "vitest";
import { ClaudeSession } from "../../support/agent.ts";
import { connect } from "../../support/mcp-client.ts";
import { onTerminal, solo } from "../../support/scratch.ts";
import { Planner } from "../../support/tasks.ts";

const beads = (...rows: object[]) => ({
  ".beads/issues.jsonl": rows.map((row, at) => JSON.stringify({ id: `bd-${at}`, ...row })).join("\n"),
});
const bySlug = (clone, field: string) =>
  Object.fromEntries(clone.json("task", "list", "--all").map((task) => [task.slug, task[field]]));

test("triage asks about each dormant task, and status counts one tag", () => {
  const ana = solo();
  const old = (title: string, at: number) => ({ title, created_at: `2020-01-0${at + 1}T00:00:00Z` });
  ana.write(beads(...["Kept", "Dropped", "Skipped"].map(old), { title: "Fresh", labels: ["perf"] }));
  ana.ok("import", "--yes");
  expect(onTerminal(ana, ["triage"], { answer: ["k\n", "d\n", "s\n"] }).status).toBe(0);
  expect(bySlug(ana, "status")).toEqual({ kept: "pending", dropped: "dropped", skipped: "pending", fresh: "pending" });
  expect(ana.json("triage", "--dormant")).toMatchObject([{ slug: "skipped" }]);
  expect(ana.ok("status")).toContain("kept");
  const tagged = ana.ok("status", "--tag", "PERF");
  expect(tagged).toContain("fresh");
  expect(tagged).not.toMatch(/kept|skipped/);
});

test("MCP assigns, filters by assignee, and passes over someone else's task", async () => {
  const mcp = await connect(solo());
  await mcp.ok("task-create", { title: "Theirs", assignee: "zed@corp.test", priority: "1" });
  await mcp.ok("task-create", { title: "Ours", assignee: "me" });
  const theirs = await mcp.ok("task-list", { assignee: "Zed@corp.test" });
  expect(theirs).toMatch(/theirs .*assigned to [0-9a-f]{10}/);
  expect(theirs).not.toMatch(/zed@|\bours/);
  expect(await mcp.ok("task-next")).toMatch(/^ours /);
  await mcp.ok("task-update", { slug: "theirs", assignee: "none" });
  expect(await mcp.ok("task-next")).toMatch(/^theirs /);
});

test("a reworded todo closes its task, and one about other work does not", async () => {
  const ana = solo();
  const planner = new Planner(ana);
  for (const title of ["Add a retry loop", "Cache server errors"]) await planner.add(title);
  const todos = ["Implement the retry loop in the uploader", "Do not cache server errors"];
  const tool_input = { todos: todos.map((content) => ({ content, status: "completed" })) };
  new ClaudeSession(ana).reply("PostToolUse-TodoWrite", { tool_input });
  expect(bySlug(ana, "status")).toEqual({ "add-a-retry-loop": "done", "cache-server-errors": "pending" });
});

test("an import takes files as people save them, and refuses too much on stdin", () => {
  const ana = solo();
  ana.write({
    ...beads({ title: "Named", assignee: "Yan Li (yan@corp.test)" }, { title: "Odd\0", assignee: "ask yan@corp.test" }),
    "backlog/tasks/task-1 - Menu.md": "---\nid:\u00A0task-1\ntitle:\u00A0Menu\n---\n<!-- AC:BEGIN --> \n- [ ] Opens\n",
    "backlog/tasks/task-2 - Soon.md": "---\nid: task-2\ntitle: Soon\npriority: High.\nassignee: kim\n---\n",
    "backlog/tasks/task-3 - Vague.md": "---\nid: task-3\ntitle: Vague\npriority: soonish\n---\n",
  });
  expect(ana.ok("import", "--yes")).toMatch(/imported with no assignee.*priority is not high/s);
  expect(bySlug(ana, "priority")).toMatchObject({ soon: 1, vague: 3 });
  expect(bySlug(ana, "assignee")).toMatchObject({
    named: expect.stringMatching(/^[0-9a-f]{10}$/),
    odd: null,
    soon: "kim",
  });
  expect(ana.json("task", "show", "menu").body).toBe("- [ ] Opens");
  const piped = (input: string) => ana.run(["import", "-", "--yes"], { input });
  expect(piped('[{"id":"bd-9","title":"Listed","issue_type":"bug"}]').stdout).toContain("bd export");
  expect(piped(" ".repeat(64 * 1024 * 1024 + 1))).toMatchObject({
    status: 1,
    stderr: expect.stringContaining("over the limit of 64 MiB"),
  });
});
