import { expect, test } from "vitest";
import { userId } from "../../support/sandbox.ts";
import { scratch, solo } from "../../support/scratch.ts";
import { source } from "../../support/source.ts";

test("why names only the commits that changed the line", () => {
  const ana = solo();
  const lines: Record<number, string> = {};
  const change = (subject: string, ...numbers: number[]) => {
    for (const number of numbers) lines[number] = `${subject} at ${number}`;
    ana.commit(subject, { "a.ts": source("ts", 60, lines) });
  };
  change("Add");
  change("First", 30);
  change("Second", 30);
  change("Neighbour", 33);
  change("All around", 3, 9, 15, 21, 39, 45, 51, 57);
  ana.note("Why all around", "--kind", "change");
  change("Again", 21, 39);
  ana.ok("backfill");
  const why = (target: string) => ana.json("why", target).map(({ topic, match }) => `${topic}: ${match}`);
  const history = ["Second: changed-lines", "First: earlier-change", "Add: earlier-change"];
  expect(why("a.ts:30")).toEqual(history);
  expect(why("a.ts:30-33").toSorted()).toEqual([
    "Add: changed-lines",
    "First: earlier-change",
    "Neighbour: changed-lines",
    "Second: changed-lines",
  ]);

  ana.git("mv", "a.ts", "b.ts");
  ana.git("commit", "--quiet", "-m", "Rename");
  ana.write({ "b.ts": `new\n${source("ts", 60, lines)}` });
  expect(why("b.ts:31").map((found) => found.split(":")[0])).toEqual(["Second", "First", "Add"]);
  expect(ana.run(["why", "b.ts:1"]).status).toBe(4);
  ana.write({ "b.ts": `new\n${source("ts", 60, { ...lines, 30: "edited" })}` });
  expect(why("b.ts:31")).toEqual(["Second: earlier-change", "First: earlier-change", "Add: earlier-change"]);
});

test("a note copied from a commit is by that commit's author, and publishing it names nobody", () => {
  const [ana, ben] = scratch().team("ana", "ben");
  ana.git("commit", "--allow-empty", "--author", "Иван Петров <ivan@example.com>", "-m", "Round down", "-m", "By law");
  ana.git("push", "--quiet");
  ana.ok("backfill");
  const [anas, ivan] = [userId("ana@example.com"), userId("ivan@example.com")];
  const by = (author: string) => ana.json("list", "--author", author).map(({ topic }) => topic);
  expect(["me", "ben@example.com", "иван"].map(by)).toEqual([["Add ana"], ["Add ben"], ["Round down"]]);
  const [copy] = ana.json("query", "round");
  expect(copy.author).toMatchObject({ user: ivan, name: "Иван Петров", trust: "committer" });
  expect(
    ana
      .ok("list")
      .match(/(?<=change · )[^·]+(?= ·)/g)
      ?.toSorted(),
  ).toEqual([`ben (${userId("ben@example.com")})`, "you", `Иван Петров (${ivan})`]);

  // A copy that says more than its commit does must not pass for that author's words.
  const [forged] = ana.json("list", "--author", "ben");
  ana.ok("edit", forged.id, "--evidence", "");
  const path = `.git/logbook/private/${forged.id}.json`;
  const stored = JSON.parse(ana.read(path));
  ana.write({ [path]: JSON.stringify({ ...stored, body: { ...stored.body, why: "Ben never said so" } }) });
  for (const { id } of [copy, forged]) ana.ok("publish", id, "--yes");
  ana.ok("sync");
  expect(ana.git("log", "--patch", "--format=fuller", ana.ownRef)).not.toMatch(new RegExp(`Иван|ivan|${ivan}`));
  ben.git("pull", "--quiet");
  ben.ok("sync");
  expect(ben.ok("show", copy.id)).toContain(`Иван Петров (${ivan}), copied by ${anas}`);
  expect(ben.json("show", forged.id)).toMatchObject({ author: { user: anas }, commit_author: null });

  const edited = ana.json("edit", ana.json("list", "--author", "me")[0].id, "--why", "Mine");
  expect(edited).toMatchObject({ provenance: "user-edited", author: { trust: "self" } });
});

test("an impossible date or an unknown unit exits 2", () => {
  const ana = solo();
  const commands = [
    ["list", "--since", "2026-02-30T10:00"],
    ["list", "--since", "5 dayz"],
    ["query", "x", "--until", "2026-02-03T10:61"],
    ["task", "find", "x", "--since", "5 dayz"],
    ["task", "check", "5 dayz"],
  ];
  for (const args of commands)
    expect(ana.run(args)).toMatchObject({ status: 2, stderr: expect.stringContaining("is not a date") });
});
