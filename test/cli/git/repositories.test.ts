import fs from "node:fs";
import Database from "libsql";
import { describe, expect, test } from "vitest";
import { entries, type Folder, PROJECT } from "../../support/sandbox.ts";
import { scratch, solo } from "../../support/scratch.ts";

function expectFullRound(clone: Folder) {
  const commit = clone.commit("Model", { "models/fct_größe.sql": "select 1\n" });
  const id = clone.share("Round trip");
  expect(clone.json("show", id)).toMatchObject({
    scope: "shared",
    paths: ["models/fct_größe.sql"],
    anchor: { state: "exact", commit },
  });
  expect(clone.prompt("What is fct_größe?")).toContain("Round trip");
  expect(clone.exec("git", ["fsck", "--strict", "--no-dangling"])).toMatchObject({ status: 0, stdout: "" });
}

describe("the same results in", () => {
  test("a SHA-256 repository", () => {
    const sandbox = scratch("--object-format=sha256");
    const ana = sandbox.folder("ana");
    ana.git("init", "--quiet", "--object-format=sha256");
    for (const setting of [
      ["user.name", "ana"],
      ["user.email", "ana@example.com"],
    ])
      ana.git("config", ...setting);
    ana.git("remote", "add", "origin", sandbox.remote.url);
    ana.ok("init");
    expectFullRound(ana);
  });

  test("a detached HEAD, with settings that change git's output", () => {
    const ana = solo();
    const settings = {
      "color.ui": "always",
      "log.showSignature": "true",
      "diff.noprefix": "true",
      "core.quotePath": "false",
      "status.showUntrackedFiles": "no",
      "log.decorate": "full",
      "format.pretty": "oneline",
    };
    for (const setting of Object.entries(settings)) ana.git("config", ...setting);
    ana.git("checkout", "--quiet", "--detach");
    expectFullRound(ana);
  });

  test("a linked worktree, whose notes outlive it", () => {
    const ana = solo();
    ana.git("worktree", "add", "--quiet", "../side");
    expectFullRound(ana.sandbox.folder("side"));
    ana.git("worktree", "remove", "../side");
    expect(ana.json("list")).toMatchObject([{ topic: "Round trip", anchor: { state: "branch" } }]);
  });

  test("a submodule", () => {
    const ana = solo();
    ana.git("-c", "protocol.file.allow=always", "submodule", "--quiet", "add", ana.sandbox.remote.url, "inner");
    const inner = ana.sandbox.folder("ana/inner");
    for (const setting of [
      ["user.name", "ana"],
      ["user.email", "ana@example.com"],
    ])
      inner.git("config", ...setting);
    inner.ok("init");
    expectFullRound(inner);
    expect(ana.summaries()).toEqual([]);
  });

  test("a partial clone, where a hook never fetches", () => {
    const ana = solo();
    ana.sandbox.remote.git("config", "uploadpack.allowFilter", "true");
    ana.share("Lazy", "--paths", "fct_revenue.sql");
    const ben = ana.sandbox.clone("ben", "ben", "--filter=blob:none");
    ben.git("fetch", "--quiet", "origin", "+refs/logbook/log/*:refs/logbook-remote/origin/log/*");
    expect(ben.prompt("fct_revenue")).toBe("");
    // A hook that runs out of time leaves the rest to this.
    ben.run(["catch-up"]);
    expect(ben.allObjects()).not.toContain("Lazy");
    expect(ben.summaries()).toEqual(["Lazy"]);
    expect(ben.prompt("fct_revenue")).toContain("Lazy");
  });
});

describe("the index", () => {
  const INDEX = ".git/logbook/index.db";

  test("heals when deleted, ruined or cut short", () => {
    const ana = solo();
    ana.share("Shared");
    ana.note("Private");
    const views = ana.json("list");
    for (const damage of [null, "garbage ".repeat(1000), fs.readFileSync(ana.path(INDEX)).subarray(0, 9000)]) {
      ana.write({ [INDEX]: damage });
      expect(ana.json("list")).toEqual(views);
    }
  });

  test("of a later version is left alone, and one of an earlier version is rebuilt", () => {
    const ana = solo();
    ana.json("note", "--summary", "Kept");
    for (const version of [999, -1]) {
      const index = new Database(ana.path(INDEX));
      index.exec(`PRAGMA user_version = ${version}`);
      index.close();
      const bytes = fs.readFileSync(ana.path(INDEX));
      expect(ana.summaries()).toEqual(["Kept"]);
      expect(fs.readFileSync(ana.path(INDEX)).equals(bytes)).toBe(version > 0);
    }
  });

  test("being locked stops neither a read nor a hook", () => {
    const ana = solo();
    ana.json("note", "--summary", "Kept");
    const holder = new Database(ana.path(INDEX));
    holder.exec("BEGIN EXCLUSIVE");
    expect(ana.prompt("the ledger")).toBe("");
    expect(ana.summaries()).toEqual(["Kept"]);
    holder.exec("ROLLBACK");
    expect(ana.ok("doctor")).toContain("database is locked");
  });

  test("reads only what a ref gained", () => {
    const ana = solo();
    const ref = "refs/logbook-remote/origin/log/aaaaaaaaaa/bb";
    const first = entries({ body: { summary: "First" } });
    const tip = ana.forgeRef(ref, first);
    ana.ok("list");
    ana.forgeRef(ref, entries({ body: { summary: "Second" } }), tip);
    const blob = ana.git("rev-parse", `${ref}:${Object.keys(first)[0]}`);
    ana.write({ [`.git/objects/${blob.slice(0, 2)}/${blob.slice(2)}`]: null });
    expect(ana.summaries()).toEqual(["Second", "First"]);
    ana.git("update-ref", "-d", ref);
    expect(ana.summaries()).toEqual([]);
  });

  test("reports one damaged private file, which hides no other", () => {
    const ana = solo();
    const [damaged] = [ana.note("Damaged"), ana.note("Whole")];
    ana.ok("list");
    ana.write({ [`.git/logbook/private/${damaged}.json`]: '{"id": ' });
    expect(ana.summaries()).toEqual(["Whole"]);
    expect(ana.ok("doctor")).toContain(`${damaged} in private is not a JSON object`);
    expect(ana.error(["publish", damaged, "--yes"]).code).toBe("damaged-note");
    ana.ok("delete", damaged);
  });

  test("is not needed to write, publish or sync", () => {
    const ana = solo();
    const bare = ana.sandbox.folder("without-sqlite");
    for (const part of ["bin", "dist", "package.json"])
      fs.cpSync(`${PROJECT}/${part}`, bare.path(part), { recursive: true });
    const run = (args: string[], input = "") =>
      ana.exec(process.execPath, [bare.path("bin/logbook.js"), ...args], { input });
    const { id } = JSON.parse(run(["note", "--summary", "Saved anyway", "--json"]).stdout);
    expect(run(["publish", id, "--yes", "--push"]).status).toBe(0);
    expect(run(["hook", "claude-code", "UserPromptSubmit"], '{"prompt":"x"}')).toEqual({
      status: 0,
      stdout: "",
      stderr: "",
    });
    expect(run(["doctor"])).toMatchObject({ status: 1, stdout: expect.stringContaining("SQLite binary") });
    expect(ana.sandbox.remote.allObjects()).toContain("Saved anyway");
  });
});
