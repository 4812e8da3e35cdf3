import fs from "node:fs";
import { expect, test } from "vitest";
import { solo } from "../../support/scratch.ts";

const SETTINGS = ".claude/settings.local.json";
const EVENTS = [
  "SessionStart",
  "UserPromptSubmit",
  "PostToolUse",
  "PostToolUseFailure",
  "SubagentStart",
  "Stop",
  "SessionEnd",
  "PreToolUse",
];

test("a dry run changes nothing; the written hooks run as they stand, with any PATH", () => {
  const ana = solo();
  ana.note("Reaches the agent", "--paths", "fct_revenue.sql");
  expect(ana.ok("install", "--agent", "claude-code")).toMatch(/^\+.*UserPromptSubmit[\s\S]*dry run/m);
  expect(fs.existsSync(ana.path(".claude"))).toBe(false);
  ana.ok("install", "--agent", "claude-code", "--write");
  expect(ana.git("status", "--porcelain")).toBe("");
  expect(ana.json("install", "--write")).toMatchObject({ changed: false });
  expect(ana.ok("doctor")).toContain("✓ claude-code");

  const { hooks } = JSON.parse(ana.read(SETTINGS));
  expect(Object.keys(hooks)).toEqual(EVENTS);
  const { command } = hooks.UserPromptSubmit[0].hooks[0];
  const input = JSON.stringify({ prompt: "fct_revenue" });
  ana.ok("status");
  expect(ana.exec("/bin/sh", ["-c", command], { input }).stdout).toContain("Reaches the agent");

  const removed = command.replace("bin/logbook.js", "gone/logbook.js");
  expect(ana.exec("/bin/sh", ["-c", removed], { input })).toEqual({ status: 0, stdout: "", stderr: "" });
  ana.write({ [SETTINGS]: ana.read(SETTINGS).replace(command, removed) });
  expect(ana.run(["doctor"])).toMatchObject({ status: 1, stdout: expect.stringContaining("no longer exists") });
});

test("keeps foreign hooks, comments, CRLF, a byte-order mark and a symbolic link, and --remove restores the bytes", () => {
  const ana = solo();
  const theirs = { model: "opus", hooks: { SessionStart: [{ hooks: [{ type: "command", command: "echo hi" }] }] } };
  const original = `\uFEFF// mine\n${JSON.stringify(theirs, null, "\t")}\n`.replaceAll("\n", "\r\n");
  ana.write({ "dotfiles/claude.json": original, ".claude/keep": "" });
  fs.symlinkSync("../dotfiles/claude.json", ana.path(SETTINGS));
  expect(ana.json("install", "--write", "--pretool").events).toEqual(EVENTS);
  expect(ana.read(SETTINGS)).toMatch(/"PreToolUse"[^}]*"matcher": "Edit\|Write/);
  expect(fs.lstatSync(ana.path(SETTINGS)).isSymbolicLink()).toBe(true);
  expect(ana.read(SETTINGS)).toMatch(/^\uFEFF\/\/ mine[\s\S]*echo hi[\s\S]*hook claude-code SessionStart/);
  expect(ana.read(SETTINGS)).not.toMatch(/[^\r]\n/);
  ana.ok("install", "--remove", "--write");
  expect(ana.read(SETTINGS)).toBe(original);
});

test("replaces the Python tool's hooks", () => {
  const ana = solo();
  const python = (event: string) => [
    {
      hooks: [
        { type: "command", command: `"/usr/bin/python3" -m getlogbook capture --event ${event} --agent claude-code` },
      ],
    },
  ];
  ana.write({ [SETTINGS]: JSON.stringify({ hooks: { SessionStart: python("SessionStart"), Stop: python("Stop") } }) });
  expect(ana.ok("doctor")).toContain("Python tool's hooks");
  ana.ok("install", "--write");
  expect(ana.read(SETTINGS)).not.toContain("getlogbook capture");
  expect(Object.keys(JSON.parse(ana.read(SETTINGS)).hooks).sort()).toEqual(EVENTS.toSorted());
});

test.each(['{\n  "hooks": {\n', '{ "hooks": [] }', "[]"])(
  "leaves alone a file that it cannot understand: %j",
  (text) => {
    const ana = solo();
    ana.write({ [SETTINGS]: text });
    expect(ana.error(["install", "--write"])).toMatchObject({
      status: 1,
      message: expect.stringMatching(/settings\.local\.json:\d+:\d+/),
    });
    expect(ana.read(SETTINGS)).toBe(text);
  },
);
