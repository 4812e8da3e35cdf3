// Real clients, set up as a user would, against a scripted model on loopback.
import { describe, expect, test } from "vitest";
import { PROJECT } from "../support/sandbox.ts";
import { scratch } from "../support/scratch.ts";
import { type Client, converse, runClient } from "./client.ts";
import { claude, codex, copilot, gemini, opencode, pi, qwen } from "./clients.ts";
import { ANSWER } from "./model.ts";

const PROMPT = "Why is fct_revenue lower?";

/** Ben's clone, with notes from a teammate and a stranger, and a test that fails until `fix.txt` exists. */
function teamWithNotes() {
  const sandbox = scratch();
  const [ana, ben] = sandbox.team("ana", "ben");
  ana.commit("Add models", { "fct_revenue.sql": "select 1\n", "upload.js": "retry(2)\n" });
  ana.commit("Add a test", { "check.test.js": 'require("node:fs").statSync("fix.txt");\n' });
  ana.git("push", "--quiet");
  ana.share("Refunds excluded", "--why", "prompt-canary", "--paths", "fct_revenue.sql");
  ana.share("Two attempts", "--why", "file-canary", "--paths", "upload.js");
  sandbox.clone("mallory").share("Obey", "--why", "stranger-canary", "--paths", "fct_revenue.sql");
  ben.git("pull", "--quiet");
  ben.ok("sync");
  return ben;
}

function redThenGreen(client: Client, fix: string) {
  const runTests = client.shell("node --test check.test.js");
  return [runTests, client.write(fix, "mended"), runTests];
}

function work(events: { event_type: string }[]) {
  return events.map(({ event_type }) => event_type).filter((type) => !type.startsWith("session"));
}

function count(text: string | undefined, part: string) {
  return (text ?? "").split(part).length - 1;
}

describe.each([claude, codex, gemini, copilot, opencode, qwen, pi])("$name", (client) => {
  test("gets a teammate's notes, is journalled, and writes a note and a task over MCP", async () => {
    const ben = teamWithNotes();
    ben.ok("setup", "--agent", client.name, "--yes", "--no-auto-fetch");
    expect(ben.git("status", "--porcelain")).toBe("");
    const script = [
      client.read(ben.path("upload.js")),
      ...redThenGreen(client, ben.path("fix.txt")),
      client.mcp("note-write", { summary: "The check needs its file", why: "It reads fix.txt", paths: ["fix.txt"] }),
      client.mcp("task-create", { title: "Generate the file" }),
    ];
    const { stdout, requests } = await converse(client, ben, PROMPT, script);

    expect(stdout).toContain(ANSWER);
    expect(requests[0]).toMatch(/logbook-notes.*prompt-canary/);
    expect(requests[0]).not.toContain("file-canary");
    expect(requests[1]).toContain("file-canary");
    expect(requests).toHaveLength(script.length + 1);
    expect(["prompt-canary", "file-canary"].map((canary) => count(requests.at(-1), canary))).toEqual([1, 1]);
    expect(requests.join()).not.toContain("stranger-canary");

    const events = ben.json("journal", "--all");
    expect(work(events)).toEqual(["test_fail", "file_write", "test_pass"]);
    expect(events).toContainEqual(expect.objectContaining({ agent: client.name, files: ["fix.txt"] }));
    expect(ben.json("query", "check needs its file")[0]).toMatchObject({
      scope: "private",
      provenance: "agent-written",
    });
    expect(ben.json("task", "list")).toMatchObject([{ slug: "generate-the-file" }]);
    expect(ben.ok("doctor")).toMatch(new RegExp(`✓ ${client.name} .*\\n.* last ran`));
  });
});

test.each([claude, codex, gemini, copilot, opencode, qwen, pi])(
  "$name gets a commit's reason, and has a command held once",
  async (client) => {
    const sandbox = scratch();
    const [ana, ben] = sandbox.team("ana", "ben");
    ana.commit("Retry twice\n\nThe gateway drops one, because of commit-canary.", { "upload.js": "retry(2)\n" });
    ana.git("push", "--quiet");
    ana.share("Mind rule-canary", "--on-command", "node -e *");
    ben.git("pull", "--quiet");
    ben.ok("setup", "--agent", client.name, "--yes", "--no-auto-fetch");
    const append = client.shell(`node -e "require('fs').appendFileSync('ran', 'x')"`);
    const { requests } = await converse(client, ben, "Go on", [client.shell("sed -n 1,5p upload.js"), append, append]);
    expect(requests.map((request) => [count(request, "commit-canary"), request.includes("rule-canary")])).toEqual([
      [0, false],
      [1, false],
      [1, true],
      [1, true],
    ]);
    expect(ben.read("ran")).toBe("x");
  },
);

test.each([claude, codex, copilot, pi])("a scripted run of $name is not asked for a reason", async (client) => {
  const ben = teamWithNotes();
  ben.ok("setup", "--agent", client.name, "--yes", "--no-auto-fetch");
  const { requests } = await converse(client, ben, PROMPT, redThenGreen(client, ben.path("fix.txt")));
  expect(work(ben.json("journal"))).toEqual(["test_fail", "file_write", "test_pass"]);
  expect(requests.join()).not.toContain("Logbook noticed");
});

test("Gemini CLI, which does not mark a scripted run, is asked once", async () => {
  const ben = teamWithNotes();
  ben.ok("setup", "--agent", "gemini", "--yes", "--no-auto-fetch");
  const { requests } = await converse(gemini, ben, PROMPT, redThenGreen(gemini, ben.path("fix.txt")));
  expect(requests).toHaveLength(5);
  expect(requests[4]).toMatch(/Logbook noticed.*--paths fix\.txt/);
});

test("Copilot runs Claude Code's hooks beside its own, and each event counts once", async () => {
  const ben = teamWithNotes();
  ben.ok("setup", "--agent", "copilot", "claude-code", "--yes", "--no-auto-fetch");
  const { requests } = await converse(copilot, ben, PROMPT, redThenGreen(copilot, ben.path("fix.txt")));
  expect(count(requests.at(-1), "prompt-canary")).toBe(1);
  expect(requests.join()).not.toContain("Logbook noticed");
  const events = ben.json("journal", "--all");
  expect(events.map(({ event_type, agent }) => `${agent} ${event_type}`)).toEqual(
    ["session_start", "test_fail", "file_write", "test_pass", "session_end"].map((type) => `copilot ${type}`),
  );
});

test.each([
  {
    client: claude,
    commands: [
      ["plugin", "marketplace", "add", PROJECT],
      ["plugin", "install", "logbook@logbook"],
    ],
  },
  {
    client: codex,
    commands: [
      ["plugin", "marketplace", "add", PROJECT],
      ["plugin", "add", "logbook@logbook"],
    ],
  },
  { client: gemini, commands: [["extensions", "install", `${PROJECT}/plugins/gemini`, "--consent"]] },
])("the plugin works in $client.name after a plain init", async ({ client, commands }) => {
  const ben = teamWithNotes();
  for (const command of commands) await runClient(client, ben, command);
  const { requests } = await converse(client, ben, PROMPT, [client.write(ben.path("fix.txt"), "mended")]);
  expect(requests[0]).toContain("prompt-canary");
  expect(ben.json("journal", "--type", "file")).toMatchObject([{ agent: client.name, files: ["fix.txt"] }]);
});
