// Which lines a tool call was about, and commands that have yet to run.
import fs from "node:fs";
import { expect, test } from "vitest";
import { patchEvent } from "../../src/hosts/events.ts";
import { callingHost } from "../../src/hosts/registry.ts";
import { activitiesOf } from "../../src/journal/shell/activity.ts";

const END = Number.POSITIVE_INFINITY;

test.each([
  ["sed -n '120,160p' a.c", [[120, 160]]],
  [
    "sed -n -e '5p' -e '9,+2p' a.c",
    [
      [5, 5],
      [9, 11],
    ],
  ],
  [
    "sed -n '1,9p;40,$p' a.c",
    [
      [1, 9],
      [40, END],
    ],
  ],
  ["nl -ba a.c | sed -n '30,60p'", [[30, 60]]],
  ["tail -n +100 a.c | head -20", [[100, 119]]],
  ["head a.c", [[1, 10]]],
  ["head -n 40 a.c", [[1, 40]]],
  ["bat -r 7:9 a.c", [[7, 9]]],
  ["sed -i 's/1,2p/x/' a.c", []],
  ["cat a.c; head -3 b.c", []],
  ["tail -20 a.c", []],
])("%s", (command, windows) => {
  const [first] = activitiesOf({ command, exit: 0, output: "" }, "/repo");
  expect(first.lines.map(({ start, end }) => [start, end])).toEqual(windows);
});

test("each hunk of a patch is a replacement in its own file", () => {
  const patch =
    "*** Begin Patch\n*** Add File: n.c\n+x\n*** Update File: a.c\n@@ int f()\n keep\n-old\n+new\n@@\n-gone\n*** End Patch";
  expect(patchEvent(patch).parts).toEqual([
    { file: "a.c", oldText: "keep\nold", newText: "keep\nnew" },
    { file: "a.c", oldText: "gone", newText: "" },
  ]);
});

function read(file, input = {}) {
  const [folder, name] = file.split("/");
  const payload = JSON.parse(fs.readFileSync(`fixtures/hosts/${file}.json`, "utf8"));
  Object.assign(payload.tool_input ?? payload.toolArgs, input);
  return callingHost(name.startsWith("claude-format") ? "claude-code" : folder, payload).readEvent(
    name.replace("claude-format-", "").split("-")[0],
    payload,
    {},
  );
}

test.each([
  ["claude-code/PostToolUse-Read", { offset: 20, limit: 11 }],
  ["gemini/AfterTool-read_file", { start_line: 20, end_line: 30 }],
  ["copilot/postToolUse-view", { view_range: [20, 30] }],
])("%s gives its window, and none for a whole file", (file, input) => {
  expect(read(file, input).parts).toMatchObject([{ start: 20, end: 30 }]);
  expect(read(file).parts).toEqual([]);
});

test.each([
  "claude-code/PostToolUse-Edit",
  "codex/PostToolUse-apply_patch",
  "gemini/AfterTool-replace",
  "copilot/postToolUse-edit",
])("%s gives what it replaced", (file) => {
  expect(read(file).parts).toMatchObject([{ oldText: "hello", newText: "bye" }]);
});

test.each([
  "claude-code/PreToolUse-Bash",
  "codex/PreToolUse-Bash",
  "gemini/BeforeTool-run_shell_command",
  "copilot/preToolUse-bash",
  "copilot/claude-format-PreToolUse-Bash",
])("%s is a command that has yet to run", (file) => {
  expect(read(file)).toMatchObject({ kind: "before-command", command: expect.stringContaining("env > env.txt") });
});

test.each(["codex/PreToolUse-apply_patch", "gemini/BeforeTool-replace", "copilot/preToolUse-edit"])(
  "%s is no command",
  (file) => expect(read(file)).toBeUndefined(),
);
