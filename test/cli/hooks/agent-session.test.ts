// What an agent is given and asked as its session goes on.
import fs from "node:fs";
import { describe, expect, test } from "vitest";
import { ClaudeSession, captured, deliver } from "../../support/agent.ts";
import { solo } from "../../support/scratch.ts";

const AGENT = { CLAUDECODE: "1" };

function withNote() {
  const ana = solo();
  ana.commit("Add upload", { "src/upload.ts": "retry(2)\n" });
  ana.note("Two attempts only");
  ana.commit("Add another", { "other.ts": "" });
  return ana;
}

test("a file's notes come when it is first read or edited, and again after a compaction", () => {
  const session = new ClaudeSession(withNote());
  expect(session.read("other.ts")).toBe("");
  expect(session.read("src/upload.ts")).toContain("Two attempts only");
  expect(session.edit("src/upload.ts")).toBe("");
  expect(session.context("SessionStart-resume")).toBe("");
  expect(session.context("SessionStart-compact")).toContain("Two attempts only");
  expect(new ClaudeSession(session.clone).shell("cd src && sed -n 1,9p upload.ts")).toContain("Two attempts only");
});

test("a subagent gets the notes and what changed before the first failure", () => {
  const session = new ClaudeSession(withNote());
  session.edit("before.ts");
  session.shell("npm test");
  session.edit("src/upload.ts");
  session.shell("npm test", 1);
  session.edit("after.ts");
  const briefing = session.context("SubagentStart");
  expect(briefing).toContain("Two attempts only");
  expect(briefing).toContain("Recent edits, newest first: after.ts, src/upload.ts, before.ts\n");
  expect(briefing).toContain("Last test: Failed: npm test\n");
  expect(briefing).toContain("Changed just before the first failure: src/upload.ts\n");
  expect(session.context("PostToolUse-Read-subagent", { tool_input: { file_path: "src/upload.ts" } })).toBe("");
});

describe("asking for the reason", () => {
  test("once for each piece of work, with a command that runs; the note waits for a person", async () => {
    const ana = solo();
    const session = new ClaudeSession(ana);
    ana.write({ "it's.ts": "mended\n" });
    session.mend("it's.ts");
    expect(session.stop({ stop_hook_active: true })).toBe("");
    expect(session.stop({}, { CLAUDE_CODE_ENTRYPOINT: "sdk-cli" })).toBe("");
    const input = JSON.stringify({ ...captured("claude-code", "Stop", ana), session_id: session.id, cwd: ana.dir });
    const runs = await Promise.all([1, 2].map(() => ana.start(["hook", "claude-code", "Stop"], { input })));
    const requests = runs.flatMap(({ stdout }) =>
      stdout ? JSON.parse(stdout).hookSpecificOutput.additionalContext : [],
    );
    expect(requests).toEqual([expect.stringMatching(/tests failed[\s\S]*may decline/)]);
    session.commit("Fix the upload", {});
    expect(session.stop()).toBe("");

    const command = requests[0].split("\n").find((line: string) => line.includes("--summary"));
    expect(ana.exec("sh", ["-c", command], { env: AGENT }).status).toBe(0);
    const [note] = ana.json("list", "--scope", "private").filter(({ provenance }) => provenance !== "inferred");
    expect(note).toMatchObject({ provenance: "agent-written", paths: ["it's.ts"] });
    expect(ana.error(["publish", note.id, "--yes"], { env: AGENT }).status).toBe(1);
    expect(new ClaudeSession(ana).reply("SessionStart-startup").systemMessage).toContain("1 agent-written note awaits");
  });

  test("after a fix or a revert, and not after other work", () => {
    const session = new ClaudeSession(solo());
    session.read("a.ts");
    session.shell("npm test", 1);
    session.shell("npm test");
    session.commit("Add a feature", { "a.ts": "1\n" });
    session.commit("Fix a typo", { "a.ts": "2\n" });
    expect(session.stop()).toBe("");
    session.commit("fix(api): count refunds once", { "b.ts": "1\n" });
    expect(session.stop()).toMatch(/committed a fix[\s\S]*--paths b\.ts/);
    session.commit('Revert "Add a feature"', { "a.ts": "" });
    expect(session.stop()).toMatch(/reverted a commit[\s\S]*--paths a\.ts/);
  });

  test("not when a note was written, or the setting is off", () => {
    const ana = solo();
    const session = new ClaudeSession(ana);
    session.mend("a.ts");
    ana.note("Already explained", "--paths", "a.ts");
    expect(session.stop()).toBe("");
    session.mend("b.ts");
    ana.configure({ ask_for_reasons: false });
    expect(session.stop()).toBe("");
    ana.configure({ ask_for_reasons: true });
    expect(session.stop()).toContain("--paths b.ts");
  });

  test("in each host's own way", () => {
    const ana = solo();
    const block = { decision: "block", reason: expect.stringContaining("--paths a.ts") };
    for (const [host, event] of [
      ["codex", "Stop"],
      ["gemini", "AfterAgent"],
      ["copilot", "agentStop"],
    ]) {
      new ClaudeSession(ana, host).mend("a.ts");
      const payload = { ...captured(host, event, ana), cwd: ana.dir, session_id: host, sessionId: host };
      const reply = deliver(ana, host, event, payload);
      // Codex drops an answer with any other key.
      expect(reply).toEqual(host === "gemini" ? { ...block, systemMessage: expect.any(String) } : block);
    }
  });
});

describe("tasks", () => {
  const PLAN =
    "# Plan\n\n## Context\n- Uploads fail\n\n## Steps\n1. Task 1: Add a retry helper\n2. Use it in the uploader\n";

  test("an approved plan is queued once, todos move its tasks, and the next session is told", () => {
    const ana = solo();
    const session = new ClaudeSession(ana);
    const approve = () => session.reply("PostToolUse-ExitPlanMode", { tool_response: { plan: PLAN } });
    expect(approve().systemMessage).toContain("2 tasks");
    expect(approve()).toBeUndefined();
    const todos = [
      { content: "Add a retry helper", status: "in_progress" },
      { content: "Look around", status: "in_progress" },
    ];
    expect(session.reply("PostToolUse-TodoWrite", { tool_input: { todos } }).systemMessage).toContain("retry");
    expect(session.reply("PostToolUse-TodoWrite", { tool_input: { todos } })).toBeUndefined();
    expect(ana.json("task", "list").map(({ title }) => title)).toEqual([
      "Plan: Add a retry helper",
      "Add a retry helper",
      "Use it in the uploader",
    ]);
    expect(ana.json("task", "list").map(({ status }) => status)).toEqual(["pending", "in_progress", "pending"]);

    ana.ok("session-end", "--summary", "The helper lacks a test");
    const next = new ClaudeSession(ana);
    const start = next.reply("SessionStart-startup");
    expect(start.hookSpecificOutput.additionalContext).toMatch(/Add a retry helper/);
    expect(start.hookSpecificOutput.additionalContext).toMatch(/The helper lacks a test/);
    expect(start.systemMessage).toContain("Use it in the uploader");
    expect(next.context("SessionStart-resume")).toBe("");
    expect(next.context("SessionStart-compact")).toContain("Add a retry helper");
  });

  test("Codex's and Gemini's plans are read from their files, and Gemini is briefed again after a compaction", () => {
    const ana = solo();
    const line = captured("codex", "transcript-Plan", ana);
    line.payload.item.text = PLAN;
    const transcript_path = ana.sandbox.folder("codex").path("rollout.jsonl");
    fs.writeFileSync(transcript_path, `${JSON.stringify(line)}\n`);
    deliver(ana, "codex", "UserPromptSubmit", {
      ...captured("codex", "UserPromptSubmit-plan-approved", ana),
      transcript_path,
    });
    expect(ana.json("task", "list")).toHaveLength(3);

    const gemini = (name: string) =>
      deliver(ana, "gemini", name.split("-")[0], { ...captured("gemini", name, ana), session_id: "one" });
    const { returnDisplay } = captured("gemini", "AfterTool-exit_plan_mode", ana).tool_response;
    ana.sandbox.folder(".").write({ [returnDisplay.split(ana.sandbox.dir)[1]]: "1. Document the limits\r\n" });
    gemini("AfterTool-exit_plan_mode");
    expect(ana.json("task", "list")).toHaveLength(4);
    expect(gemini("BeforeAgent")).toBeUndefined();
    gemini("PreCompress-manual");
    expect(gemini("BeforeAgent").hookSpecificOutput.additionalContext).toContain("Add a retry helper");
  });
});

// These payloads follow Cursor's documents: none was captured.
test("Cursor gets notes, is journalled and is asked, also through Claude Code's hooks", () => {
  const ana = withNote();
  const common = { conversation_id: "one", cursor_version: "2.4", workspace_roots: [ana.dir] };
  const send = (hook_event_name: string, fields: object, host = "cursor") =>
    deliver(ana, host, hook_event_name, { ...common, hook_event_name, ...fields });
  const runTests = (exitCode: number, host?: string) =>
    send(
      "postToolUse",
      {
        tool_use_id: `run-${exitCode}`,
        tool_name: "Shell",
        tool_input: { command: "npm test" },
        tool_output: JSON.stringify({ exitCode }),
      },
      host,
    );
  runTests(1);
  runTests(1, "claude-code");
  expect(send("afterFileEdit", { file_path: ana.path("src/upload.ts") })).toBeUndefined();
  expect(send("postToolUse", { tool_name: "Write", tool_input: { file_path: "src/upload.ts" } })).toEqual({
    additional_context: expect.stringContaining("Two attempts only"),
  });
  runTests(0);
  expect(ana.json("journal").map(({ agent, event_type }) => `${agent} ${event_type}`)).toEqual([
    "cursor test_fail",
    "cursor file_edit",
    "cursor test_pass",
  ]);
  expect(send("stop", { status: "completed", loop_count: 1 })).toBeUndefined();
  expect(send("stop", { status: "completed", loop_count: 0 }).followup_message).toContain("src/upload.ts");
});
