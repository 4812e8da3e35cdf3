import fs from "node:fs";
import { expect, test } from "vitest";
import { ClaudeSession } from "../../support/agent.ts";
import { LAUNCHER } from "../../support/sandbox.ts";
import { scratch, solo } from "../../support/scratch.ts";

const SETUP = ["setup", "--yes", "--no-auto-fetch", "--no-auto-push", "--agent"];
const FILES = [".claude/settings.local.json", ".mcp.json", ".claude/skills/logbook-next/SKILL.md"];

test("one setup covers the worktrees that exist and those made later, with or without git's hooks", () => {
  const ana = solo();
  const [early, late, quiet] = ["early", "late", "quiet"].map((name) => ana.sandbox.folder(name));
  ana.git("worktree", "add", "--quiet", "--detach", early.dir);
  expect(ana.ok(...SETUP, "claude")).toMatch(/early\/ \(another worktree: 20 files/);
  expect(ana.exec("git", ["worktree", "add", "--quiet", "--detach", late.dir])).toMatchObject({
    status: 0,
    stderr: "",
  });
  const hooksOff = ["-c", "core.hooksPath=none", "-c", "hook.logbook-post-checkout.enabled=false"];
  ana.git(...hooksOff, "worktree", "add", "--quiet", "--detach", quiet.dir);
  expect(fs.existsSync(quiet.path(".mcp.json"))).toBe(false);
  expect(ana.sandbox.folder("home").read(".claude/settings.json")).toContain("hook claude-code SessionStart");
  new ClaudeSession(quiet).context("SessionStart-startup");
  for (const tree of [early, late, quiet]) {
    expect(FILES.map((name) => tree.read(name))).toEqual(FILES.map((name) => ana.read(name)));
    expect(tree.git("status", "--porcelain")).toBe("");
  }

  // A removed worktree is forgotten, and one made in its place is covered again.
  for (const tree of [early, late]) ana.git("worktree", "remove", tree.dir);
  ana.exec("git", ["worktree", "add", "--quiet", "--detach", late.dir]);
  expect(late.read(".mcp.json")).toBe(ana.read(".mcp.json"));
  expect(ana.read(".git/logbook/setup.json")).not.toContain("early");

  // All worktrees share one list of exclusions, so a file that gains the user's settings shows in each.
  late.write({ ".mcp.json": late.read(".mcp.json").replace('"mcpServers": {', '$&"mine":{"command":"mine"},') });
  ana.ok("list");
  expect([late, quiet].map((tree) => tree.git("status", "--porcelain"))).toEqual(["?? .mcp.json", ""]);
  expect(late.read(".mcp.json")).not.toContain(LAUNCHER);

  ana.git("worktree", "move", quiet.dir, `${quiet.dir}-moved`);
  ana.ok("uninstall", "--yes");
  expect(ana.sandbox.folder("quiet-moved").git("status", "--porcelain", "--ignored")).toBe("");
  expect(ana.git("status", "--porcelain", "--ignored")).toBe("");
});

test("the user-level copy of the hooks can be declined, and is left out of a tracked or unreadable file", () => {
  const ana = solo();
  const home = ana.sandbox.folder("home");
  home.write({ ".codex/config.toml": 'model = "x"\n', ".gemini/settings.json": "{", ".claude/settings.json": "{}" });
  ana.sandbox.folder("home/.claude").git("init", "--quiet");
  ana.sandbox.folder("home/.claude").git("add", "settings.json");
  const { status, stderr } = ana.run([...SETUP, "claude", "codex", "gemini"]);
  expect([status, home.read(".claude/settings.json"), home.read(".gemini/settings.json")]).toEqual([0, "{}", "{"]);
  expect(stderr).toMatch(/git tracks .*\.claude.settings\.json[\s\S]*\.gemini.settings\.json:1/);
  expect(home.read(".codex/hooks.json")).toBe(ana.read(".codex/hooks.json"));
  expect(home.read(".codex/config.toml")).toContain('"--auto"');
  ana.ok(...SETUP, "codex", "--no-user-hooks");
  expect(ana.json(...SETUP, "codex").changes).toEqual([]);
  expect([fs.readdirSync(home.path(".codex")), home.read(".codex/config.toml")]).toEqual([
    ["config.toml"],
    'model = "x"\n',
  ]);
});

test("user-level hooks that stay for another clone pass by the one that was uninstalled", () => {
  const [ana, ben] = scratch().team("ana", "ben");
  for (const clone of [ana, ben]) clone.ok(...SETUP, "claude");
  ana.note("Refunds are left out", "--paths", "fct_revenue.sql");
  ana.ok("uninstall", "--yes");
  expect(ana.sandbox.folder("home").read(".claude/settings.json")).toContain("hook claude-code");
  expect(ana.prompt("fct_revenue")).toBe("");
  ana.ok("init");
  expect(ana.prompt("fct_revenue")).toContain("Refunds are left out");
});
