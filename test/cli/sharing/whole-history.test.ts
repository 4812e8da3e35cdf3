// Our refs, under tools that walk or rewrite every ref.
import { spawnSync } from "node:child_process";
import fs from "node:fs";
import { expect, test } from "vitest";
import { openRepository } from "../../../src/git/repository.ts";
import { editOwnRef } from "../../../src/store/refs/own-ref.ts";
import { openStore } from "../../../src/store/store.ts";
import { recordId } from "../../support/sandbox.ts";
import { scratch, solo } from "../../support/scratch.ts";
import { source } from "../../support/source.ts";

test("50 publishes add few commits to a graph of everything, and the documented command hides them", async () => {
  const ana = solo();
  const store = openStore({ ...openRepository(ana.dir, true), env: ana.sandbox.env });
  for (const id of Array.from({ length: 50 }, () => recordId())) {
    const records = [{ folder: "entries", id, content: JSON.stringify({ id, body: { summary: id } }) }];
    await editOwnRef(store, () => ({ message: "logbook: publish", records }));
  }
  ana.ok("init", "--transport", "branches");
  expect(ana.json("sync").entries).toBe(50);
  ana.git("fetch", "--quiet");
  expect(Number(ana.git("rev-list", "--count", "--all", "^main"))).toBeLessThanOrEqual(3);
  const [command] = fs.readFileSync("docs/sharing.md", "utf8").match(/^git log --graph .*/m);
  expect(ana.exec("sh", ["-c", `${command} --format=%s`]).stdout).toBe("* Add ana\n");
});

test("a tree that we write is the one that git would, whatever else its ref holds", () => {
  const ana = solo();
  const others = ["entries.md", "entries0", "\uFB01", "\u{1F600}", "more/file"];
  ana.forgeRef(ana.ownRef, Object.fromEntries(others.map((name) => [name, name])));
  ana.ok("publish", ana.note("Retry"), "--yes");
  const input = ana.git("ls-tree", "-z", ana.ownRef);
  expect(input.split("\0")).toHaveLength(others.length + 2);
  expect(ana.gitWith({ input }, "mktree", "-z")).toBe(ana.git("rev-parse", `${ana.ownRef}^{tree}`));
});

const hasFilterRepo = spawnSync("git", ["filter-repo", "--version"]).status === 0;

test.skipIf(!hasFilterRepo).each([
  [
    "removes a file, and renames every author",
    ["--invert-paths", "--path", "dump.txt", "--name-callback", "return b'X'"],
    false,
    "rewritten",
  ],
  ["keeps one folder, which empties our commits", ["--path", "models"], true, "rewritten"],
  ["moves everything into a folder, our records too", ["--to-subdirectory-filter", "app"], true, "orphaned"],
])("nothing is lost when git filter-repo %s", (_name, flags, drops, state) => {
  const sandbox = scratch();
  const [ana, ben] = sandbox.team("ana", "ben");
  ana.commit("Model", { "models/a.sql": source("sql", 20), "dump.txt": "large\n" });
  ana.commit("Fix", { "models/a.sql": source("sql", 20, { 10: "where paid\nand not refunded" }) });
  ana.git("push", "--quiet");
  ben.share("From ben");
  const id = ana.share("Shared", "--kind", "change");
  ana.ok("task", "add", "Planned");
  ana.ok("task", "publish", "planned", "--yes", "--push");
  ana.note("Private");
  ben.ok("sync");

  ana.git("filter-repo", "--force", "--quiet", ...flags);
  ana.git("remote", "add", "origin", sandbox.remote.url);
  ana.git("push", "--quiet", "--force", "--mirror", "origin");
  const waysOut = ana.run(["sync"]).stderr.match(/(?<=`logbook )[^`]*publish[^`]*/g) ?? [];
  expect(waysOut).toEqual(drops ? [`publish ${id.slice(12)}`, "task publish planned"] : []);
  for (const command of waysOut) ana.ok(...command.split(" "), "--yes", "--push");
  ben.ok("sync");
  expect(ana.run(["sync"])).toMatchObject({ status: 0, stderr: "" });
  expect(ana.summaries()).toEqual(["Private", "Shared", "From ben"]);
  const cleo = sandbox.anonymous("cleo");
  cleo.ok("sync", "--fetch-only");
  for (const clone of [ben, cleo]) {
    expect(clone.summaries()).toEqual(["Shared", "From ben"]);
    expect(clone.json("task", "list")).toMatchObject([{ slug: "planned" }]);
  }
  for (const clone of [ana, cleo]) expect(clone.json("show", id).anchor.state).toBe(state);
});
