// VS Code's real agent, in Chromium, against the scripted model.
import { spawn } from "node:child_process";
import { expect, onTestFinished, test } from "vitest";
import { ANSWER, scriptedModel } from "../hosts/model.ts";
import { launchChromium } from "../support/chromium.ts";
import { RECENT_NODE } from "../support/recent-node.ts";
import type { Folder } from "../support/sandbox.ts";
import { scratch } from "../support/scratch.ts";
import { CODE_SERVER } from "./install.ts";

async function openChat(clone: Folder, modelUrl: string) {
  const data = clone.sandbox.folder("home/data");
  const model = { id: "scripted", name: "Scripted", url: `${modelUrl}/v1/chat/completions`, toolCalling: true };
  const models = [{ ...model, maxInputTokens: 200_000, maxOutputTokens: 8000, editTools: ["find-replace"] }];
  const settings = {
    "chat.disableAIFeatures": false,
    "chat.permissions.default": "autoApprove",
    "workbench.startupEditor": "none",
  };
  data.write({
    "User/settings.json": JSON.stringify(settings),
    "User/chatLanguageModels.json": JSON.stringify([
      { name: "Scripted", vendor: "customendpoint", apiType: "chat-completions", models },
    ]),
  });
  const flags = [
    "--auth=none",
    "--bind-addr=127.0.0.1:0",
    "--disable-telemetry",
    "--disable-update-check",
    "--disable-workspace-trust",
  ];
  const server = spawn(RECENT_NODE, [CODE_SERVER, ...flags, `--user-data-dir=${data.dir}`], {
    env: clone.sandbox.env,
    detached: true,
  });
  onTestFinished(() => void process.kill(-server.pid, "SIGKILL"));
  let printed = "";
  server.stdout.on("data", (text) => (printed += text));
  server.stderr.resume();
  await expect.poll(() => printed, { timeout: 60_000 }).toMatch(/listening on http/);
  const browser = await launchChromium();
  onTestFinished(() => browser.close());
  const page = await browser.newPage();
  page.setDefaultTimeout(120_000);
  await page.goto(`${printed.match(/listening on (http\S+)/)[1]}?folder=${clone.dir}`);
  // The agent's extension is off until its models are first asked for.
  await page.locator(".chat-input-toolbars").getByText("Auto", { exact: true }).click();
  await page.getByText("Manage Models").click({ force: true });
  await page.locator(".chat-input-toolbars").getByText("Scripted").waitFor();
  await page.keyboard.press("Escape");
  return page;
}

test("VS Code gets notes in time, is held for a rule, is journalled, calls the tools and is asked for the reason", async () => {
  const [ana] = scratch().team("ana");
  const check = 'require("node:fs").statSync("fix.txt");\n';
  ana.commit("Add models", { "fct_revenue.sql": "select 1\n", "upload.js": "retry(2)\n" });
  ana.commit("Add a test", { "check.test.js": check });
  ana.git("push", "--quiet");
  ana.note("Mind rule-canary", "--on-command", "node -e *");
  ana.note("Refunds excluded", "--why", "prompt-canary", "--paths", "fct_revenue.sql");
  ana.note("Two attempts", "--why", "file-canary", "--paths", "upload.js");
  ana.ok("setup", "--agent", "vscode", "--yes", "--no-auto-fetch");
  const shell = (command: string) => ({
    name: "run_in_terminal",
    input: { command, explanation: "Run it", goal: "Test", mode: "sync", timeout: 60_000 },
  });
  const runTests = shell("node --test check.test.js");
  const append = shell(`node -e "require('fs').appendFileSync('ran', 'x')"`);
  const { requests, url } = await scriptedModel([
    { name: "read_file", input: { filePath: ana.path("upload.js"), startLine: 1, endLine: 1 } },
    append,
    append,
    runTests,
    { name: "create_file", input: { filePath: ana.path("fix.txt"), content: "mended" } },
    runTests,
    { name: "mcp_logbook_task-create", input: { title: "Generate the file" } },
  ]);
  const page = await openChat(ana, url);
  await page.locator(".interactive-input-editor").click();
  await page.keyboard.type("Why is fct_revenue lower?\n");
  await page.getByText(ANSWER).first().waitFor();
  await expect.poll(() => requests.at(-1), { timeout: 30_000 }).toContain("Logbook noticed");

  expect(requests.slice(0, 2).map((request) => request.match(/\w+-canary/g))).toEqual([
    ["prompt-canary"],
    ["prompt-canary", "file-canary"],
  ]);
  expect(requests[2]).toContain("rule-canary");
  expect(ana.read("ran")).toBe("x");
  const events = ana.json("journal", "--all").filter(({ agent }) => agent === "vscode");
  expect(events.map(({ event_type }) => event_type)).toEqual(["session_start", "test_fail", "file_write", "test_pass"]);
  expect(ana.json("task", "list")).toMatchObject([{ slug: "generate-the-file" }]);
});
