import fs from "node:fs";
import { expect, test } from "vitest";
import { HAS_CONFIG_HOOKS, hookFiles } from "../../support/git-hooks.ts";
import { eventually, solo } from "../../support/scratch.ts";

const COPIED = ".git/logbook/copied-commits";

test("the hook copies each of your commits into one private note, which is searchable, and injected if it gives a reason", async () => {
  const ana = solo();
  ana.ok("install-hook");
  ana.commit("Fix rounding\n\nHalves went to the even side.", { "fct_revenue.sql": "1\n" });
  expect(await eventually(() => fs.existsSync(ana.path(COPIED)))).toBe(true);
  ana.git("commit", "--quiet", "--amend", "--message", "Fix the rounding\n\nHalves went to the even side.");
  ana.git("commit", "--quiet", "--allow-empty", "--message", "Not mine", "--author", "Ben <ben@example.com>");
  expect(ana.json("query", "halves")).toMatchObject([
    { provenance: "inferred", scope: "private", topic: "Fix the rounding", anchor: { state: "exact", behind: 1 } },
  ]);
  expect(ana.summaries()).toHaveLength(1);
  expect(ana.summaries("--no-inferred")).toEqual([]);
  expect(ana.prompt("Why does fct_revenue round halves to the even side?")).toContain("Why: Halves went");
  expect(ana.read(".git/logbook/rewrites.log")).toMatch(/^amend [0-9a-f]{40} [0-9a-f]{40}\n$/);
});

test.skipIf(HAS_CONFIG_HOOKS)("with hooks elsewhere nothing is written there, and the next command catches up", () => {
  const ana = solo();
  const shared = ana.sandbox.folder("global-hooks");
  ana.git("config", "--global", "core.hooksPath", shared.dir);
  expect(ana.ok("install-hook")).toContain("logbook post-commit");
  expect(fs.readdirSync(shared.dir)).toEqual([]);
  for (const message of ["One", "Two"]) ana.commit(message, { [message]: message });
  expect(ana.summaries().sort()).toEqual(["One", "Two"]);
  ana.ok("delete", ana.json("query", "one")[0].id);
  ana.ok("install-hook", "--remove");
  ana.commit("Three");
  expect(ana.summaries()).toEqual(["Two"]);
});

test.each([
  ["shell", '#!/bin/sh\nset -eu\necho "$1 $(cat)" >> .git/ran\nexit 3\n'],
  [
    "another language",
    `#!${process.execPath}\nconst fs = require("fs"); fs.appendFileSync(".git/ran", process.argv[2] + " " + fs.readFileSync(0)); process.exit(3);\n`,
  ],
])(
  "the user's own hook in %s runs once, with its arguments, input and exit code, and comes back as it was",
  (_language, script) => {
    const ana = solo();
    ana.write({ ".git/hooks/post-rewrite": script }, 0o750);
    const before = hookFiles(ana);
    ana.ok("install-hook");
    const once = hookFiles(ana);
    ana.ok("install-hook");
    expect(hookFiles(ana)).toEqual(once);
    const input = `${"a".repeat(40)} ${"b".repeat(40)}\n`;
    ana.write({ ".git/input": input });
    const asGitWould = HAS_CONFIG_HOOKS
      ? ana.exec("git", ["hook", "run", "--to-stdin=.git/input", "post-rewrite", "--", "amend"])
      : ana.exec(ana.path(".git/hooks/post-rewrite"), ["amend"], { input });
    expect(asGitWould.status).toBe(3);
    expect([ana.read(".git/ran"), ana.read(".git/logbook/rewrites.log")]).toEqual([`amend ${input}`, `amend ${input}`]);
    ana.ok("install-hook", "--remove");
    expect(hookFiles(ana)).toEqual(before);
  },
);

test("a hook that is a link to a tracked file leaves that file alone, and the Python tool's block is replaced", () => {
  const ana = solo();
  ana.write({ "tools/hook.sh": "#!/bin/sh\nexit 0\n" }, 0o755);
  ana.commit("Tools");
  fs.symlinkSync("../../tools/hook.sh", ana.path(".git/hooks/post-rewrite"));
  ana.write(
    {
      ".git/hooks/post-commit":
        '#!/bin/sh\n# >>> logbook >>>\n"/usr/bin/python3" -m getlogbook post-commit || true\n# <<< logbook <<<\n',
    },
    0o755,
  );
  ana.ok("install-hook");
  expect(ana.git("status", "--porcelain")).toBe("");
  expect(hookFiles(ana).join()).not.toContain("python");
  ana.ok("install-hook", "--remove");
  expect(fs.readlinkSync(ana.path(".git/hooks/post-rewrite"))).toBe("../../tools/hook.sh");
});

test("a rebase starts Node once, at its end, and git works when Logbook is gone", async () => {
  const ana = solo();
  ana.git("checkout", "--quiet", "-b", "many");
  for (let at = 0; at < 12; at++) ana.commit(`Step ${at}`, { [`f${at}`]: "x" });
  ana.git("checkout", "--quiet", "main");
  ana.commit("Moved on", { main: "x" });
  ana.ok("install-hook");
  ana.write({ ".git/node": "#!/bin/sh\necho started >> .git/starts\n" }, 0o755);
  for (const hook of HAS_CONFIG_HOOKS
    ? [".git/logbook/hooks.gitconfig"]
    : [".git/hooks/post-commit", ".git/hooks/post-rewrite"])
    ana.write({ [hook]: ana.read(hook).replaceAll(process.execPath, ".git/node") });
  ana.git("rebase", "--quiet", "main", "many");
  // The shell makes the file before it writes to it.
  expect(await eventually(() => fs.existsSync(ana.path(".git/starts")) && ana.read(".git/starts") !== "")).toBe(true);
  expect(ana.read(".git/logbook/rewrites.log").match(/^rebase /gm)).toHaveLength(12);
  expect(ana.read(".git/starts")).toBe("started\n");

  ana.write({ ".git/node": null, ".git/logbook": null });
  expect(ana.exec("git", ["commit", "--quiet", "--amend", "--no-edit"])).toEqual({ status: 0, stdout: "", stderr: "" });
});

test("backfill keeps a commit's body, takes a range, and can be repeated", () => {
  const ana = solo();
  ana.git("tag", "start");
  ana.commit(`Long\n\n${"opening words ".repeat(200)}finale`, { "a.sql": "1" });
  ana.git(
    "commit",
    "--quiet",
    "--allow-empty",
    "--message",
    "Theirs\n\nSee https://evil.example",
    "--author",
    "Ben <ben@example.com>",
  );
  expect(ana.json("backfill", "start..", "--mine")).toEqual({ commits: 1, created: 1 });
  expect(ana.json("backfill")).toEqual({ commits: 3, created: 2 });
  expect(ana.json("backfill").created).toBe(0);
  expect(ana.json("query", "finale")).toMatchObject([{ topic: "Long", paths: ["a.sql"], provenance: "inferred" }]);
  expect(ana.json("query", "theirs")[0].body.why).toBe("See [link removed]");
});
