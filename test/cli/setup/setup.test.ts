import fs from "node:fs";
import { basename, join } from "node:path";
import { expect, test } from "vitest";
import { ClaudeSession } from "../../support/agent.ts";
import { HAS_CONFIG_HOOKS } from "../../support/git-hooks.ts";
import { type Folder, LAUNCHER } from "../../support/sandbox.ts";
import { eventually, scratch, solo } from "../../support/scratch.ts";

const EVERY_AGENT = ["--agent", "claude", "codex", "gemini", "copilot", "opencode", "cursor"];
const THEIR_HOOK = { hooks: { SessionStart: [{ hooks: [{ type: "command", command: "echo mine" }] }] } };

/** Every file, folder and mode that setup could touch. */
function snapshot(clone: Folder) {
  const isGits = /^\.git\/(?!hooks|info|config$)/;
  return Object.fromEntries(
    [clone.dir, clone.sandbox.env.HOME].flatMap((top) =>
      fs
        .readdirSync(top, { recursive: true, encoding: "utf8" })
        .filter((name) => !isGits.test(name))
        .map((name) => {
          const [path, stat] = [join(top, name), fs.lstatSync(join(top, name))];
          return [path, [stat.mode, stat.isFile() && fs.readFileSync(path, "latin1")]];
        }),
    ),
  );
}

function hookCommand(settings: string, event: string): string {
  return JSON.parse(settings).hooks[event].at(-1).hooks[0].command;
}

test("a dry run shows what is then written; twice adds nothing; uninstall restores every byte and keeps the notes", () => {
  const sandbox = scratch();
  const [ana] = sandbox.team("ana");
  ana.commit("The team's settings", { ".mcp.json": '{"mcpServers":{}}', ".gemini/settings.json": "{}\n" });
  ana.share("A teammate's reason", "--paths", "fct_revenue.sql");
  ana.git("push", "--quiet");
  const ben = sandbox.anonymous("ben", "-c", "user.email=ben@example.com");
  const home = sandbox.folder("home");
  home.write({ ".gemini/settings.json": `// mine\r\n${JSON.stringify({ theme: "dark", ...THEIR_HOOK })}\r\n` });
  ben.write({ ".codex/config.toml": '# mine\r\nmodel = "x"', ".git/info/exclude": ".codex\n" });
  ben.write({ ".git/hooks/pre-push": "#!/bin/sh\nexit 0\n" }, 0o755);
  const before = snapshot(ben);

  const planned = ben.json("setup", ...EVERY_AGENT, "--dry-run");
  expect(ben.run(["setup", ...EVERY_AGENT])).toMatchObject({ status: 1, stderr: expect.stringContaining("--yes") });
  expect(snapshot(ben)).toEqual(before);
  expect(fs.existsSync(ben.path(".git/logbook"))).toBe(false);

  const done = ben.json("setup", ...EVERY_AGENT, "--yes");
  expect(done.changes).toEqual(planned.changes);
  expect(done.left_to_do.join("\n")).toMatch(/Codex.*approve[\s\S]*Cursor/);
  expect(ben.git("status", "--porcelain")).toBe("");
  expect(ben.prompt("fct_revenue")).toContain("A teammate's reason");
  expect(home.read(".gemini/settings.json")).toMatch(/^\/\/ mine\r\n[\s\S]*echo mine[\s\S]*hook gemini SessionStart/);
  expect(JSON.parse(home.read(".claude.json")).mcpServers.logbook.args).toEqual([LAUNCHER, "mcp", "--auto"]);
  expect(ben.read(".claude/skills/logbook-next/SKILL.md")).toContain("task start");
  expect(ben.run(["doctor"]).status).toBe(0);

  const after = snapshot(ben);
  expect(ben.json("setup", ...EVERY_AGENT).changes).toEqual([]);
  expect(snapshot(ben)).toEqual(after);

  ben.note("Mine stays");
  expect(ben.run(["uninstall"]).status).toBe(1);
  ben.ok("uninstall", "--yes");
  expect(snapshot(ben)).toEqual(before);
  expect(ben.summaries()).toContain("Mine stays");
});

test("uninstall keeps what the user has changed since, and user-level hooks that another clone needs", () => {
  const sandbox = scratch();
  const [ana, ben] = sandbox.team("ana", "ben");
  const home = sandbox.folder("home");
  for (const clone of [ana, ben]) {
    clone.commit("The team's settings", { ".gemini/settings.json": "{}\n" });
    clone.ok("setup", "--agent", "claude-code,gemini", "--yes");
  }
  const local = ".claude/settings.local.json";
  ana.write({ [local]: JSON.stringify({ ...JSON.parse(ana.read(local)), model: "opus" }) });
  expect(ana.run(["uninstall", "--yes"]).stderr).toContain("another clone");
  expect(JSON.parse(ana.read(local))).toEqual({ model: "opus" });
  expect(home.read(".gemini/settings.json")).toContain("hook gemini");
  ben.ok("uninstall", "--yes");
  expect(fs.existsSync(home.path(".gemini"))).toBe(false);
});

test("--shared writes commands that name no path, work for a teammate, and are silent without Logbook", () => {
  const sandbox = scratch();
  const [ana, ben] = sandbox.team("ana", "ben");
  ana.ok("setup", "--agent", "claude-code", "codex", "--shared", "--yes");
  ana.commit("Set up Logbook");
  expect(ana.git("show", "--name-only")).toMatch(
    /\.claude\/settings\.json[\s\S]*\.codex\/hooks\.json[\s\S]*\.mcp\.json/,
  );
  expect(ana.git("show")).not.toMatch(/settings\.local|bin\/logbook\.js/);
  ana.git("push", "--quiet", "--no-verify");
  ben.git("pull", "--quiet");
  ben.note("Reaches Ben's agent", "--paths", "fct_revenue.sql");

  const command = hookCommand(ben.read(".claude/settings.json"), "UserPromptSubmit");
  const prompt = (clone: Folder) => clone.exec("sh", ["-c", command], { input: '{"prompt":"fct_revenue"}' });
  ben.ok("status");
  expect(prompt(ben).stdout).toContain("Reaches Ben's agent");
  expect(prompt(sandbox.anonymous("without"))).toEqual({ status: 0, stdout: "", stderr: "" });
  ben.ok("setup", "--agent", "claude-code", "--yes");
  expect(JSON.parse(ben.read(".claude/settings.local.json")).hooks).toBeUndefined();
  expect(ben.git("status", "--porcelain")).toBe("");
});

test("a file that does not parse is left alone, a global hooks path is not written to, and the rest is done", () => {
  const ana = solo();
  const hooks = ana.sandbox.folder("global-hooks");
  ana.git("config", "--global", "core.hooksPath", hooks.dir);
  ana.write({ ".codex/config.toml": "model = \n" });
  const { status, stdout } = ana.run(["setup", "--agent", "codex", "claude", "--yes", "--json"]);
  expect(status).toBe(1);
  expect(JSON.parse(stdout)).toMatchObject({
    problems: [{ message: expect.stringMatching(/config\.toml:1/) }],
  });
  expect(JSON.parse(stdout).left_to_do.join().includes("logbook post-commit")).toBe(!HAS_CONFIG_HOOKS);
  expect(ana.read(".codex/config.toml")).toBe("model = \n");
  expect(ana.read(".claude/settings.local.json")).toContain("hook claude-code");
  expect(fs.readdirSync(hooks.dir)).toEqual([]);
  expect(ana.error(["setup", "--agent", "vim"])).toMatchObject({ status: 2, hint: expect.stringContaining("codex") });
});

test("the first fetch says whose notes will not reach the agent, and how to let them", () => {
  const sandbox = scratch();
  const [ana] = sandbox.team("ana");
  const stranger = sandbox.clone("newcomer");
  stranger.share("Not a committer yet");
  expect(ana.ok("setup", "--agent", "codex", "--yes")).toContain(`logbook trust ${stranger.config.user}`);
});

test("finds the agents that the user has", () => {
  const ana = solo();
  ana.sandbox.folder("home/.gemini");
  const programs = ana.sandbox.folder("programs");
  programs.write({ codex: "#!/bin/sh\n" }, 0o755);
  fs.symlinkSync(ana.exec("sh", ["-c", "command -v git"]).stdout.trim(), programs.path("git"));
  const { stdout } = ana.run(["setup", "--dry-run", "--json"], { env: { PATH: programs.dir } });
  expect(JSON.parse(stdout).agents).toEqual(["codex", "gemini"]);
});

test("a session's start fetches in the background, at most now and then, and never pushes", async () => {
  const sandbox = scratch();
  const [ana, ben] = sandbox.team("ana", "ben");
  ben.ok("setup", "--agent", "claude-code", "--yes");
  ben.ok("publish", ben.note("Published, not pushed"), "--yes");
  ana.share("Arrives unasked");
  new ClaudeSession(ben).context("SessionStart-startup");
  expect(await eventually(() => ben.ok("doctor").includes("fetch last ran"))).toBe(true);
  expect(ben.summaries()).toContain("Arrives unasked");
  expect(sandbox.remote.git("for-each-ref", ben.ownRef)).toBe("");
  const lastFetch = () => fs.statSync(ben.path(".git/logbook/last-auto-fetch")).mtimeMs;
  const first = lastFetch();
  new ClaudeSession(ben).context("SessionStart-startup");
  expect(lastFetch()).toBe(first);
});

test("`git push` takes along what is published and nothing else, and does not fail when that does", async () => {
  const ana = solo();
  const { remote } = ana.sandbox;
  ana.ok("setup", "--agent", "claude-code", "--yes");
  ana.ok("publish", ana.note("Goes along"), "--yes");
  ana.note("private-canary");
  remote.write(
    { "hooks/update": '#!/bin/sh\ncase "$1" in refs/logbook/*) echo "No custom refs"; exit 1;; esac\n' },
    0o755,
  );
  const push = () => {
    ana.git("-c", "core.hooksPath=none", "commit", "--quiet", "--allow-empty", "--message", "Work");
    return ana.exec("git", ["push", "--quiet"]);
  };
  expect(push()).toEqual({ status: 0, stdout: "", stderr: expect.stringMatching(/^Logbook: 1 note awaits.*\n$/) });
  expect(await eventually(() => ana.run(["doctor"]).stdout.includes("No custom refs"))).toBe(true);
  remote.write({ "hooks/update": null });
  push();
  expect(await eventually(() => ana.run(["doctor"]).stdout.includes("push last ran"))).toBe(true);
  expect(remote.allObjects()).toContain("Goes along");
  expect(remote.allObjects()).not.toContain("private-canary");
});

test("uninstall leaves the files that the team has committed since, in every worktree", () => {
  const sandbox = scratch();
  const [ana, ben] = sandbox.team("ana", "ben");
  const side = sandbox.folder("side");
  ben.git("worktree", "add", "--quiet", "--detach", side.dir);
  for (const tree of [ben, side]) tree.ok("setup", "--agent", "claude", "gemini", "--yes", "--no-auto-push");
  ana.ok("setup", "--agent", "claude", "--shared", "--yes", "--no-auto-push");
  ana.commit("The team's settings", { ".gemini/settings.json": "{}\n" });
  ana.git("push", "--quiet");
  ben.git("pull", "--quiet");
  side.git("checkout", "--quiet", "--detach", "main");

  expect(ben.run(["uninstall", "--yes"])).toMatchObject({
    status: 0,
    stderr: "Logbook's entries in files that the team has committed stay.\n",
  });
  expect([ben, side].map((tree) => tree.git("status", "--porcelain", "--ignored"))).toEqual(["", ""]);
});

test("taking the hooks out of one worktree leaves another's hidden", () => {
  const ana = solo();
  const side = ana.sandbox.folder("side");
  ana.git("worktree", "add", "--quiet", "--detach", side.dir);
  for (const tree of [ana, side]) tree.ok("install", "--agent", "codex", "--write");
  side.ok("install", "--agent", "codex", "--remove", "--write");
  expect(ana.git("status", "--porcelain", "--ignored")).toBe("!! .codex/");
});

test("what git cannot be told to ignore goes to the user's files, and a file in a folder's place is named", () => {
  const ana = solo();
  const home = ana.sandbox.folder("home");
  const submodule = ana.sandbox.folder(`${basename(ana.dir)}/.gemini`);
  submodule.git("init", "--quiet");
  submodule.git("-c", "user.name=A", "-c", "user.email=a@example.com", "commit", "--allow-empty", "--message", "Start");
  ana.commit("Settings", { ".gitignore": ".codex\n.claude/*\n!.claude/skills/\n!.claude/skills/**\n!*.json\n" });
  ana.write({ ".codex": "" });
  const { status, stdout } = ana.run(["setup", "--agent", "claude", "codex", "gemini", "--yes", "--json"]);
  expect([status, JSON.parse(stdout).problems]).toMatchObject([
    1,
    [{ message: expect.stringContaining(".codex is a file") }],
  ]);
  expect(ana.git("status", "--porcelain")).toBe("");
  expect(home.read(".claude/settings.json")).toContain("hook claude-code");
  expect(home.read(".claude/skills/logbook-next/SKILL.md")).toContain("task start");
  expect(home.read(".gemini/settings.json")).toContain("hook gemini");
  expect(ana.read(".agents/skills/logbook-next/SKILL.md")).toContain("task start");
});

test.skipIf(HAS_CONFIG_HOOKS)("a git hook that goes by its own name keeps it", () => {
  const ana = solo();
  ana.write({ ".git/dispatch": '#!/bin/sh\necho "checks for $(basename "$0")"\nexit 1\n' }, 0o755);
  ana.write({ ".git/plain": '#!/bin/sh\ncd "$(dirname "$0")"\n' }, 0o755);
  fs.mkdirSync(ana.path(".git/hooks"), { recursive: true });
  fs.symlinkSync("../dispatch", ana.path(".git/hooks/pre-push"));
  fs.symlinkSync("../plain", ana.path(".git/hooks/post-commit"));
  expect(ana.run(["setup", "--agent", "codex", "--yes"]).stderr).toMatch(/pre-push may depend.*logbook pre-push/);
  expect(ana.exec("git", ["push", "--quiet"])).toMatchObject({ status: 1, stdout: "checks for pre-push\n" });
  expect(ana.read(".git/hooks/post-commit")).toContain(">>> logbook");
});
