import fs from "node:fs";
import { expect, test } from "vitest";
import { userId } from "../support/sandbox.ts";
import { scratch } from "../support/scratch.ts";

const MODEL = "models/marts/fct_revenue.sql";

test("a reason written in one clone reaches the agent in another", () => {
  const [ana, ben] = scratch().team("ana", "ben");
  const commit = ana.commit("Exclude refunds", { [MODEL]: "select 1\nwhere not refund\n" });
  ana.git("push", "--quiet");
  const id = ana.share(
    "Refunds no longer count",
    "--kind",
    "change",
    "--why",
    "Refunds were positive",
    "--wrong",
    "3% high",
  );
  ben.git("pull", "--quiet");
  ben.commit("Later work", { "a.txt": "a\n" });

  expect(ben.ok("sync")).toMatch(/1 new note arrived.*\n.*Refunds no longer count/);
  expect(ben.json("show", id.slice(12))).toMatchObject({
    id,
    kind: "change",
    topic: "Refunds no longer count",
    body: { summary: "Refunds no longer count", why: "Refunds were positive", wrong: "3% high" },
    paths: [MODEL],
    provenance: "user-written",
    scope: "shared",
    author: {
      user: userId("ana@example.com"),
      device: ana.config.device,
      name: null,
      trust: "committer",
      verified: false,
    },
    anchor: { state: "exact", commit, behind: 1 },
  });
  const digest = ben.prompt("Why is fct_revenue lower?");
  expect(digest).toMatch(/^<logbook-notes>\n[\s\S]*\n<\/logbook-notes>$/);
  for (const part of [
    "Refunds were positive",
    "3% high",
    id.slice(12),
    ana.config.user,
    "user-written",
    "just now",
    "1 commit behind HEAD",
    "verify first",
  ]) {
    expect(digest).toContain(part);
  }
  expect(ben.ok("sync")).toContain("Nothing new");
});

test("CI reads with one shallow fetch, no init and no identity", () => {
  const sandbox = scratch();
  const [ana] = sandbox.team("ana");
  const old = ana.share("An old reason");
  ana.commit("Fix the model", { [MODEL]: "select 1\n" });
  ana.git("push", "--quiet");
  const id = ana.share("Totals were doubled");
  const ci = sandbox.anonymous("ci", "--depth=1");
  ci.git("fetch", "--depth=1", "origin", "+refs/logbook/log/*:refs/logbook-remote/origin/log/*");

  expect(ci.summaries()).toEqual(["Totals were doubled", "An old reason"]);
  expect(ci.json("query", "doubled")[0].anchor).toMatchObject({ state: "exact", behind: 0 });
  expect(ci.json("show", old).anchor).toMatchObject({ state: "unknown", commit: null });
  expect(ci.json("status")).toMatchObject({ initialised: false, notes: { shared: 2 } });
  expect(ci.ok("inject", "--file", MODEL)).toContain(id.slice(12));
  expect(ci.json("doctor").ok).toBe(true);
  expect(fs.existsSync(ci.path(".git/logbook/config.json"))).toBe(false);

  ci.git("fetch", "--quiet", "--unshallow");
  expect(ci.json("show", old).anchor).toMatchObject({ state: "exact", behind: 1 });
});
