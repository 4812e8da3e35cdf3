// The commands that setup writes, run by the shells that hosts use, from a folder with an awkward name.
import { spawnSync } from "node:child_process";
import { expect, test } from "vitest";
import { withInput } from "../../../src/setup/git-hooks/our-lines.ts";
import { launchCommand, localLaunch, PORTABLE_LAUNCH, writeStarter } from "../../../src/setup/launch.ts";
import { scratch } from "../../support/scratch.ts";

const NAME = "Ana O'Neil’s $HOME (x86) & `co`";
const ECHO = 'console.log(process.argv.slice(2).join(" "), require("fs").readFileSync(0, "utf8").trim());';

for (const [shell, form, ...flags] of [
  ["sh", "hook", "-c"],
  ["zsh", "hook", "-c"],
  ["pwsh", "powershellHook", "-NoProfile", "-Command"],
]) {
  const isThere = spawnSync(shell, [...flags, "exit 0"]).status === 0;
  test.runIf(isThere)(`${shell} passes the payload on, and is silent once Logbook is gone`, () => {
    const folder = scratch().folder(NAME);
    folder.write({ "logbook.js": ECHO });
    const command = localLaunch(folder.path("logbook.js"))[form]("codex", "Stop");
    const run = () => folder.exec(shell, [...flags, command], { input: '{"prompt":"größe"}' });
    expect(run()).toMatchObject({
      status: 0,
      stdout: expect.stringMatching(/^hook codex Stop {"prompt":"größe"}\s+$/),
    });
    folder.write({ "logbook.js": null });
    expect(run()).toEqual({ status: 0, stdout: "", stderr: "" });
  });

  test.runIf(isThere)(`${shell} runs a shared hook: by the PATH, by the clone's installation, or in silence`, () => {
    const folder = scratch().folder(NAME);
    const command = PORTABLE_LAUNCH.nativeHook("codex", "Stop");
    const run = (env?) => folder.exec(shell, [...flags, command], { input: '{"prompt":"größe"}', env });
    folder.git("init", "--quiet");
    folder.git("-c", "user.name=A", "-c", "user.email=a@example.com", "commit", "--allow-empty", "--message", "Start");
    folder.git("worktree", "add", "--quiet", "--detach", "side");
    expect(run()).toEqual({ status: 0, stdout: "", stderr: "" });
    folder.write({ "logbook.js": ECHO, "bin/logbook": "#!/bin/sh\necho by the PATH\n" }, 0o755);
    writeStarter(folder.path(".git/logbook"), folder.path("logbook.js"));
    const inWorktree = folder.exec(shell, [...flags, command], { input: '{"prompt":"größe"}', cwd: "side" });
    expect(inWorktree).toEqual({ status: 0, stdout: 'hook codex Stop {"prompt":"größe"}\n', stderr: "" });
    expect(run({ PATH: `${folder.path("bin")}:${process.env.PATH}` }).stdout).toBe("by the PATH\n");
  });
}

test.for(["sh", "bash"])("%s says nothing when a git hook's command ends without reading its input", (shell) => {
  // More than a pipe holds, so that the write fails however the processes are scheduled.
  const input = "refs/heads/main\n".repeat(10_000);
  const script = ["trap '' PIPE", ...withInput("true"), "grep -c main"].join("\n");
  expect(scratch().folder("any").exec(shell, ["-c", script], { input })).toEqual({
    status: 0,
    stdout: "10000\n",
    stderr: "",
  });
});

test("on Windows, Git Bash gets forward slashes, and the other hosts PowerShell", () => {
  const launcher = "C:\\Users\\Ana O'Neil\\logbook.js";
  expect(launchCommand(launcher, "win32")).toContain(`'C:/Users/Ana O'\\''Neil/logbook.js'`);
  expect(localLaunch(launcher, "win32").nativeHook("codex", "Stop")).toContain("'C:\\Users\\Ana O''Neil\\logbook.js'");
});
