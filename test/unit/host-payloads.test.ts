// Each adapter, on the payloads that its real client sent.
import fs from "node:fs";
import fc from "fast-check";
import { expect, test } from "vitest";
import { callingHost, HOSTS } from "../../src/hosts/registry.ts";

function payloadOf(file: string) {
  return JSON.parse(fs.readFileSync(`fixtures/hosts/${file}.json`, "utf8"));
}

function read(file: string) {
  const [folder, name] = file.split("/");
  const event = name.replace("claude-format-", "").split("-")[0];
  const host = callingHost(name.startsWith("claude-format") ? "claude-code" : folder, payloadOf(file));
  expect(host.name).toBe(folder);
  return host.readEvent(event, payloadOf(file), {});
}

const command = (exit: number | undefined) => ({ kind: "command", exit });
const todo = (fields: object) => ({ kind: "todos", todos: [fields] });
const started = todo({ title: "one", status: "in_progress" });

test.each(
  Object.entries({
    "claude-code/SessionStart-fork": { kind: "start", source: "fork" },
    "claude-code/PostToolUse-Read": { read: ["/repo/a.txt"] },
    "claude-code/PostToolUse-Read-subagent": { subagent: { type: "general-purpose" } },
    "claude-code/PostToolUse-Edit": { edited: ["/repo/a.txt"] },
    "claude-code/PostToolUse-Bash": command(0),
    "claude-code/PostToolUse-Bash-background": command(undefined),
    "claude-code/PostToolUseFailure-Bash-failed": command(3),
    "claude-code/PostToolUse-ExitPlanMode": { kind: "plan", markdown: "# Plan\n1. do one\n" },
    "claude-code/PostToolUse-TodoWrite": started,
    "claude-code/PostToolUse-TaskCreate": todo({ id: "1", title: "one" }),
    "claude-code/PostToolUse-TaskUpdate": todo({ id: "1", status: "completed" }),
    "claude-code/Stop": { mayAsk: true },
    "claude-code/Stop-active": { mayAsk: false },
    "codex/PostToolUse-apply_patch": { written: ["new.txt"], edited: ["a.txt"] },
    "codex/PostToolUse-apply_patch-via-shell": { cwd: "/repo/sub", written: ["viash.txt"] },
    "codex/PostToolUse-Bash-failed": command(undefined),
    "codex/PostToolUse-update_plan": started,
    "codex/SubagentStart": { kind: "subagent" },
    "codex/Stop-active": { mayAsk: false },
    "gemini/SessionStart-clear": { kind: "start", isDeaf: true },
    "gemini/BeforeAgent-hook-context": { prompt: expect.not.stringContaining("hook_context") },
    "gemini/AfterTool-replace": { edited: ["/repo/a.txt"] },
    "gemini/AfterTool-run_shell_command": command(0),
    "gemini/AfterTool-run_shell_command-failed": command(3),
    "gemini/AfterTool-write_todos": started,
    "gemini/PreCompress-manual": { kind: "compaction" },
    "gemini/AfterAgent-active": { mayAsk: false },
    "copilot/sessionStart-new": { kind: "start", source: "startup" },
    "copilot/postToolUse-bash": command(0),
    "copilot/postToolUse-bash-failed": command(3),
    "copilot/claude-format-PostToolUse-Bash-failed": command(3),
    "copilot/postToolUse-edit": { edited: ["/repo/a.txt"] },
    "copilot/claude-format-PostToolUse-Edit": { edited: ["/repo/a.txt"] },
    "copilot/agentStop-active": { mayAsk: false },
    "vscode/PreToolUse-read_file": { read: ["/repo/upload.js"], parts: [{ start: 1, end: 2 }] },
    "vscode/PreToolUse-run_in_terminal": { kind: "before-command" },
    "vscode/PostToolUse-create_file": { written: ["/repo/fix.txt"] },
    "vscode/PostToolUse-replace_string_in_file": { edited: ["/repo/upload.js"], parts: [{ oldText: "two" }] },
    "vscode/PostToolUse-run_in_terminal-failed": { ...command(undefined), hasEnded: true },
    "qwen-code/PostToolUse-read_file": { read: ["/repo/upload.js"], parts: [{ start: 2, end: 3 }] },
    "qwen-code/PostToolUse-edit": { edited: ["/repo/upload.js"], parts: [{ oldText: "two" }] },
    "qwen-code/PreToolUse-run_shell_command": { kind: "before-command" },
    "qwen-code/PostToolUse-run_shell_command": command(0),
    "qwen-code/PostToolUseFailure-run_shell_command": command(3),
  }),
)("%s", (file, event) => {
  expect(read(file)).toMatchObject({ ...event, session: expect.any(String) });
});

test.each([
  "claude-code/UserPromptSubmit-task-notification",
  "claude-code/PostToolUseFailure-Read-failed",
  "claude-code/PostToolUse-mcp",
  "claude-code/SubagentStop-compaction",
  "gemini/PreCompress-auto",
  "gemini/AfterTool-read_file-failed",
  "copilot/postToolUseFailure-view-failed",
  "qwen-code/UserPromptSubmit-after-tool",
])("%s needs nothing of us", (file) => {
  expect(read(file)).toBeUndefined();
});

const ALL = fs
  .readdirSync("fixtures/hosts", { recursive: true, encoding: "utf8" })
  .filter((file) => file.endsWith(".json") && !file.includes("transcript-"))
  .map((file) => file.replaceAll("\\", "/").slice(0, -".json".length));

test("a hook installed for Claude Code knows which host runs it", () => {
  const borrowers = ALL.filter((file) => /^(claude-code|codex|vscode)\/|claude-format/.test(file));
  expect(borrowers.length).toBeGreaterThan(80);
  for (const file of borrowers)
    expect([file, callingHost("claude-code", payloadOf(file)).name]).toEqual([file, file.split("/")[0]]);
});

test("whatever stands in a payload's field, an adapter gives a well-formed event or none", () => {
  const texts = ["session", "cwd", "call", "prompt", "command", "output", "markdown", "source", "reason"];
  const damage = fc.record({
    at: fc.nat(),
    inner: fc.nat(),
    isDeep: fc.boolean(),
    value: fc.jsonValue({ maxDepth: 2 }),
  });
  const keyOf = (object: object, at: number) => Object.keys(object)[at % Object.keys(object).length];
  fc.assert(
    fc.property(
      fc.constantFrom(...ALL),
      fc.constantFrom(...HOSTS),
      damage,
      (file, other, { at, inner, isDeep, value }) => {
        const payload = payloadOf(file);
        const part = payload[keyOf(payload, at)];
        if (isDeep && part && typeof part === "object") part[keyOf(part, inner)] = value;
        else payload[keyOf(payload, at)] = value;
        const name = file.split("/")[1].replace("claude-format-", "").split("-")[0];
        for (const host of [callingHost(file.split("/")[0], payload), other]) {
          for (const event of [host.readEvent(name, payload, {}), host.readEvent(name, value, {})]) {
            const fields = { ...event };
            const strings = [...texts.map((key) => fields[key]), fields.read, fields.written, fields.edited].flat();
            expect(strings.filter((text) => text !== undefined && typeof text !== "string")).toEqual([]);
          }
        }
      },
    ),
    { seed: 9, numRuns: 1500 },
  );
});
