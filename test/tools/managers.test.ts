// Beside real hook managers, which .ci/tools installs.
import fs from "node:fs";
import { expect, test } from "vitest";
import { HAS_CONFIG_HOOKS, hookFiles, notesArrive, setUp } from "../support/git-hooks.ts";
import type { Folder } from "../support/sandbox.ts";
import { eventually, solo } from "../support/scratch.ts";

const preCommitConfig = (hooks: string[][]) =>
  JSON.stringify({
    default_install_hook_types: ["pre-push", "post-commit", "post-rewrite"],
    repos: [
      {
        repo: "local",
        hooks: hooks.map(([stage, script, always_run = true]) => ({
          id: script,
          name: script,
          entry: `sh ${script}`,
          language: "system",
          stages: [stage],
          always_run,
        })),
      },
    ],
  });

const PRE_COMMIT = {
  ".pre-commit-config.yaml": preCommitConfig([
    ["pre-push", "guard.sh"],
    ["post-commit", "count.sh"],
  ]),
};

const MANAGERS = {
  "pre-commit": { files: PRE_COMMIT, install: ["pre-commit", "install"] },
  prek: { files: PRE_COMMIT, install: ["prek", "install"] },
  Husky: { files: { ".husky/pre-push": "sh guard.sh\n", ".husky/post-commit": "sh count.sh\n" }, install: ["husky"] },
  Lefthook: {
    files: {
      "lefthook.yml": JSON.stringify({
        "pre-push": { jobs: [{ run: "sh guard.sh" }] },
        "post-commit": { jobs: [{ run: "sh count.sh" }] },
      }),
    },
    install: ["lefthook", "install"],
  },
};

function withManager(name: string, files = MANAGERS[name].files) {
  const ana = solo();
  ana.commit("Checks", { ...files, "guard.sh": "[ ! -f .git/refuse ]\n", "count.sh": "echo ran >> .git/commits\n" });
  return ana;
}

function install(clone: Folder, name: string) {
  const [program, ...args] = MANAGERS[name].install;
  expect(clone.exec(program, args)).toMatchObject({ status: 0 });
}

test.each(
  Object.keys(MANAGERS).flatMap((name) => [
    [name, "before"],
    [name, "after"],
  ]),
)("%s, installed %s setup", async (name, when) => {
  const [ana, without] = [withManager(name), withManager(name)];
  install(without, name);
  if (when === "before") install(ana, name);
  setUp(ana);
  // Managers are installed again whenever a team's dependencies are.
  install(ana, name);
  ana.ok("publish", ana.note("Goes along"), "--yes");
  ana.commit("Work", { "a.txt": "a\n" });
  expect(ana.read(".git/commits")).toBe("ran\n");

  ana.write({ ".git/refuse": "" });
  expect(ana.exec("git", ["push", "--quiet"]).status).toBe(1);
  ana.write({ ".git/refuse": null });
  ana.note("Waits for review");
  const { status, stdout, stderr } = ana.exec("git", ["push", "--quiet"]);
  expect(status).toBe(0);
  // Husky's folder is the team's, and only config hooks can run beside it.
  const runs = HAS_CONFIG_HOOKS || name !== "Husky";
  expect(ana.run(["doctor"]).stdout).toMatch(runs ? "✓ git hooks" : "✗ git hooks");
  if (runs) {
    expect(stdout + stderr).toContain("logbook review");
    expect(await notesArrive(ana)).toBe(true);
    expect(await eventually(() => fs.existsSync(ana.path(".git/logbook/hook-log/git.post-commit")))).toBe(true);
  }
  ana.ok("uninstall", "--yes");
  expect(hookFiles(ana)).toEqual(hookFiles(without));
  expect(ana.git("status", "--porcelain")).toBe("");
});

test.each(["pre-commit", "prek"])("a guard in Python that %s finds in place still runs", (name) => {
  const ana = withManager(name);
  const guard = '#!/usr/bin/env python3\nimport sys\nsys.exit("secret" in sys.stdin.read())\n';
  ana.write({ ".git/hooks/pre-push": guard }, 0o755);
  setUp(ana);
  install(ana, name);
  const push = (branch: string) => ana.exec("git", ["push", "--quiet", "origin", `HEAD:refs/heads/${branch}`]).status;
  expect([push("secret"), push("open")]).toEqual([1, 0]);
});

test.each(["pre-commit", "prek"])("sending notes has %s neither stash the user's edits nor fix their files", (name) => {
  const ana = withManager(name, {
    ".pre-commit-config.yaml": preCommitConfig([
      ["pre-push", "fix.sh", false],
      ["pre-push", "look.sh"],
    ]),
    "fix.sh": "echo fixed >> old.txt\n",
    "look.sh": "cat edited.txt >> .git/seen\n",
    "old.txt": "old\n",
    "edited.txt": "committed\n",
  });
  install(ana, name);
  ana.write({ "edited.txt": "edited\n" });
  for (const summary of ["The first push", "A later one"]) ana.share(summary);
  expect([ana.read("old.txt"), ana.read(".git/seen")]).toEqual(["old\n", "edited\nedited\n"]);
});

test("the lines that doctor gives for Husky make the hooks run", async () => {
  const ana = withManager("Husky");
  install(ana, "Husky");
  setUp(ana);
  const { details } = JSON.parse(ana.run(["doctor", "--json"]).stdout).checks.find(({ name }) => name === "git hooks");
  for (const [, hook, line] of details.flatMap((detail) => [...detail.matchAll(/^(\S+): (\(logbook .*)/g)]))
    fs.appendFileSync(ana.path(`.husky/${hook}`), `${line}\n`);
  ana.write({ "node_modules/.bin/logbook": `#!/bin/sh\nsh .git/logbook/run "$@"\n` }, 0o755);
  expect(ana.ok("doctor")).toContain("✓ git hooks");
  ana.ok("publish", ana.note("Goes along"), "--yes");
  ana.git("push", "--quiet");
  expect(await notesArrive(ana)).toBe(true);
});
