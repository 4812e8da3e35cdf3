// Our refs, under tools that walk or rewrite every ref.
import { spawnSync } from "node:child_process";
import { expect, test } from "vitest";
import { scratch } from "../support/scratch.ts";
import { source } from "../support/source.ts";

const hasFilterRepo = spawnSync("git", ["filter-repo", "--version"]).status === 0;

test.skipIf(!hasFilterRepo).each([
  ["removes a file", ["--invert-paths", "--path", "dump.txt"], "rewritten"],
  ["keeps one folder, which empties our commits", ["--path", "models"], "rewritten"],
  ["moves everything into a folder, our records too", ["--to-subdirectory-filter", "app"], "orphaned|rewritten"],
  ["renames every author, ours too", ["--name-callback", "return b'Someone'"], "rewritten"],
])("nothing is lost when git filter-repo %s", (_name, flags, state) => {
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
  for (const clone of [ana, ben, ana]) clone.ok("sync");
  expect(ana.summaries()).toEqual(["Private", "Shared", "From ben"]);
  const cleo = sandbox.anonymous("cleo");
  cleo.ok("sync", "--fetch-only");
  for (const clone of [ben, cleo]) {
    expect(clone.summaries()).toEqual(["Shared", "From ben"]);
    expect(clone.json("task", "list")).toMatchObject([{ slug: "planned" }]);
  }
  for (const clone of [ana, cleo]) expect(clone.json("show", id).anchor.state).toMatch(new RegExp(state));
});
