// Pipes, signals and progress.
import { spawn } from "node:child_process";
import { once } from "node:events";
import net from "node:net";
import { text } from "node:stream/consumers";
import { expect, onTestFinished, test } from "vitest";
import { type Folder, LAUNCHER } from "../support/sandbox.ts";
import { onTerminal, solo } from "../support/scratch.ts";

function launch(folder: Folder, args: string[]) {
  return spawn(process.execPath, [LAUNCHER, ...args], { ...folder.spawnOptions(), stdio: "pipe" });
}

test("with its pipe closed a command is quiet, finishes its work and keeps its exit code", async () => {
  const ana = solo();
  const id = ana.note("Previewed to nobody");
  const unread = async (args: string[], streams = ["stdout"]) => {
    const child = launch(ana, args);
    for (const stream of streams) child[stream].destroy();
    const said = streams.includes("stderr") ? "" : text(child.stderr);
    return [(await once(child, "close"))[0], await said];
  };
  for (const args of [["publish", id, "--yes", "--push"], ["list"], ["export"], ["--help"], ["completion", "zsh"]])
    expect(await unread(args), args[0]).toEqual([0, ""]);
  expect(ana.sandbox.remote.allObjects()).toContain("Previewed to nobody");
  expect(await unread(["show", "0badc0de", "--json"])).toEqual([4, ""]);
  expect(await unread(["show", "0badc0de"], ["stdout", "stderr"])).toEqual([4, ""]);
});

test.skipIf(process.platform === "win32")("Ctrl-C ends a sync in silence, and takes git with it", async () => {
  const ana = solo();
  const silent = net.createServer().listen(0, "127.0.0.1");
  onTestFinished(() => void silent.close());
  await once(silent, "listening");
  ana.git("remote", "set-url", "origin", `http://127.0.0.1:${(silent.address() as net.AddressInfo).port}/x.git`);
  const child = launch(ana, ["sync", "--timeout", "600"]);
  const said = text(child.stderr);
  const [socket] = await once(silent, "connection");
  const ended = Promise.all([once(child, "close"), once(socket.resume(), "close")]);
  child.kill("SIGINT");
  expect([(await ended)[0], await said]).toEqual([[null, "SIGINT"], ""]);
  ana.git("remote", "set-url", "origin", ana.sandbox.remote.url);
  ana.ok("sync");
});

test("Ctrl-C at a question is quiet, and does nothing", () => {
  const ana = solo();
  const { status, stderr } = onTerminal(ana, ["publish", ana.note("Maybe")], { answer: "\u0003" });
  expect(status).toBe(130);
  expect(stderr).not.toMatch(/error/i);
  expect(ana.git("for-each-ref", "refs/logbook")).toBe("");
});

test("progress and a coloured help are for terminals alone", () => {
  const ana = solo();
  expect(ana.run(["sync"]).stderr).toBe("");
  expect(onTerminal(ana, ["sync"]).stderr).toContain("Fetching…\r\r\u001b[K");
  expect(onTerminal(ana, ["--help"], { env: { NO_COLOR: "" } }).stdout).toContain("\u001b[1mStart here:");
  for (const plain of [ana.ok("--help"), onTerminal(ana, ["--help"]).stdout]) expect(plain).not.toContain("\u001b");
});
