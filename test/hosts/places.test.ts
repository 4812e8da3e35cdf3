// Real clients that start somewhere else than where `setup` was run.
import { expect, test } from "vitest";
import { scratch } from "../support/scratch.ts";
import { type Client, runClient } from "./client.ts";
import { claude, codex, copilot, gemini, opencode, pi, qwen } from "./clients.ts";

const PROMPT = "Why is fct_revenue lower?";

function setUp(client: Client, name = "api", sandbox = scratch()) {
  // As for a user who has run the client before.
  client.configure(sandbox.folder("home"), "http://127.0.0.1:1");
  const clone = sandbox.clone(`work/${name}`, "ana");
  clone.commit("Add models", { "fct_revenue.sql": "select 1\n", "upload.js": "retry(2)\n" });
  clone.note("Refunds excluded", "--why", `prompt-canary-${name}`, "--paths", "fct_revenue.sql");
  clone.note("Two attempts", "--why", `file-canary-${name}`, "--paths", "upload.js");
  clone.ok("setup", "--agent", client.name, "--yes", "--no-auto-fetch");
  return clone;
}

test.each([
  { client: claude, flags: ["--worktree", "side"] },
  { client: codex, flags: ["--worktree"] },
  { client: gemini, flags: ["--worktree", "side"] },
  { client: copilot, flags: ["--worktree", "side"] },
])("$client.name has notes and tools in a worktree of its own making", async ({ client, flags }) => {
  const clone = setUp(client);
  const script = [client.mcp("task-create", { title: "From the worktree" })];
  const { requests } = await runClient(client, clone, [...client.headless(PROMPT), ...flags], script);
  expect(clone.git("worktree", "list").split("\n")).toHaveLength(2);
  expect(requests[0]).toContain("prompt-canary-api");
  expect(clone.json("task", "list")).toMatchObject([{ slug: "from-the-worktree" }]);
});

test.each([claude, codex, gemini, copilot, opencode, qwen, pi])(
  "$name has each clone's notes in a folder above them",
  async (client) => {
    const { sandbox } = setUp(client);
    const web = setUp(client, "web", sandbox);
    const args = [
      ...client.headless("Why is api/fct_revenue.sql lower?"),
      ...(client === codex ? ["--skip-git-repo-check"] : []),
    ];
    const { requests } = await runClient(client, sandbox.folder("work"), args, [client.read(web.path("upload.js"))]);
    expect(requests.map((request) => request.match(/\w+-canary-\w+/g))).toEqual([
      ["prompt-canary-api"],
      ["prompt-canary-api", "file-canary-web"],
    ]);
  },
);
