import fs from "node:fs";
import { expect, test } from "vitest";
import { solo } from "../../support/scratch.ts";

test("a line that is ticked off later is done, and a damaged cache makes nothing count twice", () => {
  const ana = solo();
  const lines = ["Cache avatars", "Trim the logs", "Pin the proxy", "Ask Dana"];
  const importing = (texts: string[]) => {
    ana.write({ ".logbook/inbox.md": texts.map((text) => `- 2026-04-01 — ${text}\n`).join("") });
    return ana.json("import", "--yes").sources[0];
  };
  importing(lines);
  expect(importing([`${lines[0]} — ✅ DONE (in April)`, `~~${lines[1]}~~`, `[x] ${lines[2]}`, lines[3]])).toMatchObject(
    {
      added: { task_changes: 3 },
      present: { inbox_lines: 4 },
    },
  );
  expect(ana.json("triage", "--list").map(({ text }) => text)).toEqual(["Ask Dana"]);

  const row = (id: string) => `${JSON.stringify({ id, title: id, priority: 9 })}\n`;
  ana.write({ "a.jsonl": row("bd-1") });
  ana.ok("import", "a.jsonl", "--yes");
  // These are first read once the work is done.
  const cache = ".git/logbook/task-cache";
  for (const name of fs.readdirSync(ana.path(cache))) if (/^texts/.test(name)) ana.write({ [`${cache}/${name}`]: "" });
  ana.write({ "a.jsonl": Array.from({ length: 200 }, (_, at) => row(`bd-${at + 1}`)).join("") });
  const [{ added, present }] = ana.json("import", "a.jsonl", "--yes").sources;
  expect([added.tasks, present.tasks]).toEqual([199, 1]);
});

test("GitHub's issues need no url in their own clone, and a field that was not asked for changes nothing", () => {
  const ana = solo();
  const importing = (...issues: object[]) => ana.run(["import", "-", "--yes"], { input: JSON.stringify(issues) });
  const cart = { number: 7, title: "Slow cart" };
  expect(importing(cart).status).toBe(1);
  ana.git("remote", "add", "hub", "git@github.com:Acme/shop.git");
  const comments = [{ body: "Buy pills", isMinimized: true }, { body: "Seen here too" }];
  importing({ ...cart, state: "CLOSED", stateReason: "NOT_PLANNED", issueType: { name: "Bug" }, comments });
  importing(cart);
  importing({ ...cart, state: "CLOSED" });
  const task = ana.json("task", "show", "acme/shop#7");
  expect(task).toMatchObject({
    status: "dropped",
    tags: ["bug"],
    links: [{ url: "https://github.com/acme/shop/issues/7" }],
  });
  expect(task.activity.flatMap(({ id, text }) => (id ? text : []))).toEqual(["Seen here too"]);
});
