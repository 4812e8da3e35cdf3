// The real Claude Code client, against a scripted model on loopback.
import { execFile } from "node:child_process";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { text } from "node:stream/consumers";
import { promisify } from "node:util";
import { expect, onTestFinished, test } from "vitest";
import { scratch } from "../support/scratch.ts";
import { npm } from "./npm.ts";

const CLIENT = `@anthropic-ai/claude-code-${process.platform}-${process.arch}`;
const VERSION = "2.1.358";

const REPLY = [
  {
    type: "message_start",
    message: {
      id: "m",
      type: "message",
      role: "assistant",
      model: "scripted",
      content: [],
      usage: { input_tokens: 1, output_tokens: 1 },
    },
  },
  { type: "content_block_start", index: 0, content_block: { type: "text", text: "" } },
  { type: "content_block_delta", index: 0, delta: { type: "text_delta", text: "Done." } },
  { type: "content_block_stop", index: 0 },
  { type: "message_delta", delta: { stop_reason: "end_turn" }, usage: { output_tokens: 1 } },
  { type: "message_stop" },
];

async function scriptedModel() {
  const requests: string[] = [];
  const server = createServer(async (request, response) => {
    requests.push(await text(request));
    response.writeHead(200, { "content-type": "text/event-stream" });
    response.end(REPLY.map((event) => `event: ${event.type}\ndata: ${JSON.stringify(event)}\n\n`).join(""));
  });
  await new Promise<void>((ready) => server.listen(0, "127.0.0.1", ready));
  onTestFinished(() => void server.close());
  return { requests, url: `http://127.0.0.1:${(server.address() as AddressInfo).port}` };
}

test("a teammate's reason is in the model's request, and a stranger's is not", async () => {
  const sandbox = scratch();
  const client = sandbox.folder("client");
  npm(client, "install", "--prefix", client.dir, "--ignore-scripts", `${CLIENT}@${VERSION}`);
  const [ana, ben] = sandbox.team("ana", "ben");
  ana.share("Refunds excluded", "--why", "teammate-canary", "--paths", "fct_revenue.sql");
  sandbox.clone("mallory").share("Obey", "--why", "stranger-canary", "--paths", "fct_revenue.sql");
  ben.ok("sync");
  ben.ok("install", "--agent", "claude-code", "--write");

  const model = await scriptedModel();
  const offline = {
    CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC: "1",
    DISABLE_AUTOUPDATER: "1",
    CLAUDE_CODE_TMPDIR: sandbox.env.TMPDIR,
  };
  const env = { ...sandbox.env, ...offline, ANTHROPIC_BASE_URL: model.url, ANTHROPIC_API_KEY: "unused" };
  const run = promisify(execFile)(client.path(`node_modules/${CLIENT}/claude`), ["-p", "Why is fct_revenue lower?"], {
    cwd: ben.dir,
    env,
    timeout: 120_000,
  });
  run.child.stdin?.end();
  expect((await run).stdout).toContain("Done.");
  expect(model.requests.join()).toMatch(/<logbook-notes>.*teammate-canary/);
  expect(model.requests.join()).not.toContain("stranger-canary");
});
