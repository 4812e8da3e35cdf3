import { onTestFinished } from "vitest";
import { type Folder, LAUNCHER, Sandbox } from "./sandbox.ts";

/** A sandbox that is removed when the test ends. */
export function scratch(...initFlags: string[]) {
  const sandbox = new Sandbox(...initFlags);
  onTestFinished(() => sandbox.remove());
  return sandbox;
}

/** One person's clone, with one commit. */
export function solo() {
  return scratch().team("ana")[0];
}

/** A prompt discards what was typed before it, so the answer comes once something listens. */
const PRETEND_TERMINAL = `
  const keyboard = new (require("stream").PassThrough)();
  Object.defineProperty(process, "stdin", { value: keyboard });
  keyboard.isTTY = process.stdout.isTTY = process.stderr.isTTY = true;
  let answers;
  const next = () => (answers ??= require("fs").readFileSync(0, "utf8").split("\\0")).shift() ?? "";
  keyboard.on("resume", () => setImmediate(() => setImmediate(() => keyboard.write(next()))));`;

/** Runs a command that believes it has a terminal, and types `answer` at it, or one for each question. */
export function onTerminal(folder: Folder, args: string[], { answer = "" as string | string[], env = {} } = {}) {
  const pretend = folder.sandbox.folder("terminal");
  pretend.write({ "tty.cjs": PRETEND_TERMINAL });
  const options = { input: [answer].flat().join("\0"), env: { NO_COLOR: "1", ...env } };
  return folder.exec(process.execPath, ["--require", pretend.path("tty.cjs"), LAUNCHER, ...args], options);
}

/** An `$EDITOR` that applies a function to the file's text. */
export function editorThat(folder: Folder, change: (text: string) => string) {
  const tools = folder.sandbox.folder("editor");
  const script = `const fs = require("fs"), file = process.argv[2]; fs.writeFileSync(file, (${change})(fs.readFileSync(file, "utf8")));`;
  tools.write({ "edit.cjs": script });
  return { EDITOR: `"${process.execPath}" "${tools.path("edit.cjs")}"` };
}

export async function eventually(holds: () => boolean) {
  // Within the test's own time-out, so that a failure names the check.
  for (const end = Date.now() + 90_000; Date.now() < end; ) {
    if (holds()) return true;
    await new Promise((wake) => setTimeout(wake, 100));
  }
  return false;
}
