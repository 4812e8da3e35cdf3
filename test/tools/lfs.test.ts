// Beside the real git-lfs, which .ci/tools installs.
import { createHash } from "node:crypto";
import fs from "node:fs";
import { expect, test } from "vitest";
import { HAS_CONFIG_HOOKS, hookFiles, notesArrive, setUp, setUpAsFirstRelease } from "../support/git-hooks.ts";
import type { Folder } from "../support/sandbox.ts";
import { eventually, solo } from "../support/scratch.ts";

/** LFS as a package manager leaves it: its filter is on for every repository, and it adds its hooks when first used. */
function withLfs() {
  const ana = solo();
  ana.git("lfs", "install", "--skip-repo");
  return ana;
}

function commitLarge(clone: Folder, content: string, ...settings: string[]) {
  clone.git("lfs", "track", "*.bin");
  clone.write({ [`${content}.bin`]: content });
  clone.git("add", "--all");
  clone.git(...settings, "commit", "--quiet", "--message", "Add data");
}

/** So that Logbook has no chance to hand the hook over before the push. */
const UNSEEN = ["-c", "core.hooksPath=none", "-c", "hook.logbook-post-commit.enabled=false"];

function hasArrived({ sandbox }: Folder, content: string) {
  const oid = createHash("sha256").update(content).digest("hex");
  return fs.existsSync(sandbox.remote.path(`lfs/objects/${oid.slice(0, 2)}/${oid.slice(2, 4)}/${oid}`));
}

function lfsOwnHooks() {
  const plain = withLfs();
  plain.git("lfs", "install");
  return hookFiles(plain);
}

test.each(["before", "after"])(
  "with LFS first used %s setup, content and notes arrive, and LFS has its hooks",
  async (when) => {
    const ana = withLfs();
    if (when === "before") ana.git("lfs", "install");
    setUp(ana);
    ana.ok("publish", ana.note("Goes along"), "--yes");
    commitLarge(ana, "one", ...UNSEEN);
    ana.note("Waits for review");
    expect(ana.exec("git", ["push", "--quiet"])).toMatchObject({
      status: 0,
      stderr: expect.stringContaining("logbook review"),
    });
    expect(hasArrived(ana, "one")).toBe(true);
    expect(await notesArrive(ana)).toBe(true);

    expect(ana.exec("git", ["lfs", "install"]).status).toBe(0);
    expect(ana.run(["doctor"]).status).toBe(0);
    commitLarge(ana, "two");
    ana.git("push", "--quiet");
    expect(hasArrived(ana, "two")).toBe(true);
    ana.ok("uninstall", "--yes");
    expect(hookFiles(ana)).toEqual(lfsOwnHooks());
  },
);

test.each(["before", "after"])("with LFS first used %s setup, an upload that fails stops the push", (when) => {
  const ana = withLfs();
  if (when === "before") ana.git("lfs", "install");
  setUp(ana);
  commitLarge(ana, "one", ...UNSEEN);
  ana.sandbox.remote.write({ lfs: "a file where LFS wants a folder" });
  expect(ana.exec("git", ["push", "--quiet"]).status).toBe(1);
  expect(ana.sandbox.remote.git("log", "--format=%s", "main")).not.toContain("Add data");
});

test("content arrives where LFS stores it outside the clone, and when Logbook is gone", () => {
  const ana = withLfs();
  setUp(ana);
  ana.git("config", "lfs.storage", ana.sandbox.folder("storage").dir);
  ana.write({ ".git/logbook": null });
  commitLarge(ana, "one");
  ana.git("push", "--quiet");
  expect(hasArrived(ana, "one")).toBe(true);
});

test("a clone that does not use LFS never runs it", () => {
  const ana = withLfs();
  setUp(ana);
  ana.git("lfs", "env");
  ana.write({ "a.txt": "a" });
  ana.git("add", "--all");
  const traced = [["commit", "--message", "Plain"], ["push"]].map(
    (args) => ana.exec("git", args, { env: { GIT_TRACE: "1" } }).stderr,
  );
  expect(traced.join("")).not.toContain("git-lfs");
  expect(traced.join("")).toContain("git push");
  expect(hookFiles(ana)).toHaveLength(HAS_CONFIG_HOOKS ? 0 : 4);
});

test.each(["a command", "the push itself"])(
  "content that the first release kept back arrives, mended by %s",
  async (first) => {
    const ana = withLfs();
    setUpAsFirstRelease(ana);
    commitLarge(ana, "lost", ...UNSEEN);
    ana.git("push", "--quiet", "--no-verify");
    ana.git("checkout", "--quiet", "-b", "unpushed");
    commitLarge(ana, "private", ...UNSEEN);
    ana.git("checkout", "--quiet", "main");
    commitLarge(ana, "next", ...UNSEEN);
    if (first === "a command") expect(ana.run(["list"]).stderr).toContain("git lfs push --all origin");
    ana.git("push", "--quiet");
    expect(await eventually(() => ana.run(["doctor"]).stdout.includes("lfs last ran"))).toBe(true);
    expect(["lost", "next", "private"].map((content) => hasArrived(ana, content))).toEqual([true, true, false]);
    expect(ana.ok("doctor")).not.toContain("Git LFS");
    expect(ana.exec("git", ["lfs", "install"]).status).toBe(0);
  },
);

test("an LFS hook into which the first release put its lines is LFS's own again", () => {
  const ana = withLfs();
  ana.git("lfs", "install");
  setUpAsFirstRelease(ana);
  expect(ana.exec("git", ["lfs", "install"]).status).toBe(2);
  expect(ana.run(["list"]).stderr).not.toContain("LFS");
  expect(ana.exec("git", ["lfs", "install"]).status).toBe(0);
});
