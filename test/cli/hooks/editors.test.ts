// VS Code, with payloads from the real client, and Antigravity, with those of its documents.
import { expect, test } from "vitest";
import { captured, deliver } from "../../support/agent.ts";
import { solo } from "../../support/scratch.ts";

function withNotes() {
  const ana = solo();
  ana.commit("Add", { "fct_revenue.sql": "select 1\n", "upload.js": "one\ntwo\n", "parse.js": "a\n" });
  ana.note("Refunds excluded", "--why", "prompt-canary", "--paths", "fct_revenue.sql");
  ana.note("Two attempts", "--why", "file-canary", "--paths", "upload.js");
  return ana;
}

test("VS Code runs Copilot CLI's hook file, and is answered in the shape that it reads", () => {
  const ana = withNotes();
  ana.ok("setup", "--agent", "vscode", "--yes", "--no-auto-fetch");
  expect(ana.read(".github/hooks/logbook.json")).toContain("hook copilot userPromptSubmitted");
  expect(JSON.parse(ana.read(".vscode/mcp.json")).servers.logbook.type).toBe("stdio");
  const send = (event: string, name: string, changes = {}) =>
    deliver(ana, "copilot", event, { ...captured("vscode", name, ana), ...changes });
  const output = (hookEventName: string, text: string) => ({
    hookSpecificOutput: { hookEventName, additionalContext: expect.stringContaining(text) },
  });
  expect(send("userPromptSubmitted", "UserPromptSubmit")).toEqual(output("UserPromptSubmit", "prompt-canary"));
  expect(send("preToolUse", "PreToolUse-read_file")).toEqual(output("PreToolUse", "file-canary"));
  expect(send("postToolUse", "PostToolUse-read_file")).toBeUndefined();
  expect(send("postToolUse", "PostToolUse-read_file", { session_id: "other" })).toEqual(
    output("PostToolUse", "file-canary"),
  );
  send("postToolUse", "PostToolUse-run_in_terminal-failed");
  send("postToolUse", "PostToolUse-create_file");
  send("postToolUse", "PostToolUse-run_in_terminal-failed", { tool_use_id: "2", tool_response: "ℹ pass 1\nℹ fail 0" });
  expect(send("agentStop", "Stop").hookSpecificOutput).toMatchObject({
    decision: "block",
    reason: expect.stringContaining("tests failed"),
  });
  expect(ana.ok("doctor")).toMatch(/✓ vscode .*\n.* last ran/);
});

test("Antigravity hears of a file's notes before its next step, and until then they are not spent", () => {
  const ana = withNotes();
  const home = ana.sandbox.folder("home");
  const found = () => ana.json("setup", "--dry-run").agents.filter((name) => /gemini|antigravity/.test(name));
  home.write({ ".gemini/antigravity-cli/settings.json": "{}", ".gemini/GEMINI.md": "" });
  expect(found()).toEqual(["antigravity"]);
  home.write({ ".gemini/settings.json": "{}" });
  expect(found()).toEqual(["gemini", "antigravity"]);

  const theirs = '{"lint": {"Stop": [{"command": "./lint"}]}}';
  ana.write({ ".agents/hooks.json": theirs });
  ana.ok("setup", "--agent", "agy", "--yes", "--no-auto-fetch");
  const { lint, logbook } = JSON.parse(ana.read(".agents/hooks.json"));
  expect([lint.Stop.length, Object.keys(logbook)]).toEqual([
    1,
    ["SessionStart", "PreInvocation", "PostToolUse", "Stop"],
  ]);

  const transcriptPath = home.path("transcript.jsonl");
  const send = (event: string, fields: object, conversationId = "one") =>
    deliver(ana, "antigravity", event, { conversationId, workspacePaths: [ana.dir], transcriptPath, ...fields });
  const call = (stepIdx: number, name: string, args: object) =>
    send("PostToolUse", { stepIdx, toolCall: { name, args } });
  const lastUserInput = "<USER_REQUEST>Why is fct_revenue lower?</USER_REQUEST><ADDITIONAL_METADATA>upload.js";
  const said = (reply) => reply?.injectSteps[0].systemMessage.systemMessage.match(/\w+-canary/g);
  expect(said(send("PreInvocation", { lastUserInput }))).toEqual(["prompt-canary"]);
  expect(call(1, "view_file", { AbsolutePath: ana.path("upload.js"), StartLine: 1, EndLine: 2 })).toBeUndefined();
  expect(said(send("PreInvocation", { invocationNum: 2, lastUserInput }))).toEqual(["file-canary"]);
  expect(send("PreInvocation", { invocationNum: 3, lastUserInput })).toBeUndefined();

  const steps = [
    { step_index: 0, type: "USER_INPUT", content: "<USER_REQUEST>\nAnd fct_revenue?\n</USER_REQUEST>" },
    { step_index: 2, content: "The command exited with code 1.\nOutput:\n" },
    { step_index: 4, content: "The command exited with code 0.\nOutput:\n" },
  ];
  home.write({ "transcript.jsonl": steps.map((step) => JSON.stringify(step)).join("\n") });
  call(2, "run_command", { CommandLine: "npm test" });
  call(3, "replace_file_content", { TargetFile: ana.path("parse.js"), StartLine: 1, EndLine: 1 });
  call(4, "run_command", { CommandLine: "npm test" });
  expect(send("Stop", { terminationReason: "USER_CANCELED" })).toBeUndefined();
  expect(send("Stop", { terminationReason: "NO_TOOL_CALL", fullyIdle: true })).toMatchObject({ decision: "continue" });

  // An earlier version sends no prompt, and knows no system message.
  send("PostToolUse", { stepIdx: 9, toolCall: { name: "run_command", args: { CommandLine: "cat upload.js" } } }, "two");
  expect(send("PreInvocation", {}, "two").injectSteps[0].ephemeralMessage).toMatch(/prompt-canary[\s\S]*file-canary/);
  ana.ok("uninstall", "--yes");
  expect(ana.read(".agents/hooks.json")).toBe(theirs);
});
