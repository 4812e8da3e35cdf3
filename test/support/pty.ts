// A command on a real pseudo-terminal, which util-linux's `script` provides.
import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { onTestFinished } from "vitest";
import { shellWord } from "../../src/platform/text.ts";
import { type Folder, LAUNCHER } from "./sandbox.ts";

export const HAS_PTY = String(spawnSync("script", ["--version"]).stdout).includes("util-linux");

/** Each step waits for a text to appear, and then types. Gives what each wait saw, and last what followed. */
export async function onPty(folder: Folder, args: string[], steps: [string, string | (() => string)][], env = {}) {
  const line = `stty cols 100; exec ${[process.execPath, LAUNCHER, ...args].map(shellWord).join(" ")}`;
  const options = folder.spawnOptions({ env: { NO_COLOR: "1", SHELL: "/bin/sh", ...env } });
  const child = spawn("script", ["--quiet", "--return", "--command", line, "/dev/null"], options);
  onTestFinished(() => void child.kill());
  const screens = [""];
  child.stdout.setEncoding("utf8").on("data", (text: string) => {
    screens.push(screens.pop() + text.replaceAll("\r", ""));
    const [awaited, keys] = steps[screens.length - 1] ?? [];
    if (awaited === undefined || !screens.at(-1)?.includes(awaited)) return;
    screens.push("");
    child.stdin.write(typeof keys === "string" ? keys : keys());
  });
  const [status] = await once(child, "close");
  return { status, screens };
}
