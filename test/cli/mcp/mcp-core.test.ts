import { Client } from "@modelcontextprotocol/client";
import { expect, test } from "vitest";
import { connect } from "../../support/mcp-client.ts";
import { PROJECT } from "../../support/sandbox.ts";
import { scratch, solo } from "../../support/scratch.ts";

const SETUP = ["setup", "--yes", "--no-auto-fetch", "--no-auto-push", "--agent", "copilot"];

test("a new setup connects the core tools; an earlier one, an import of worklog and the bare command keep all", async () => {
  const sandbox = scratch();
  const [ana, ben] = sandbox.team("ana", "ben");
  ben.configure({ push_with_git: false });
  for (const clone of [ana, ben]) clone.ok(...SETUP);
  const { args } = JSON.parse(ana.read(".mcp.json")).mcpServers.logbook;
  const [core, bare, earlier, elsewhere] = await Promise.all([
    connect(ana, { args }),
    connect(ana),
    connect(ben, { args }),
    connect(sandbox.folder("home"), { args }),
  ]);
  const listing = async ({ client }) => (await client.listTools()).tools;
  const [tools, all] = [await listing(core), await listing(bare)];
  expect(Buffer.byteLength(JSON.stringify({ tools }) + core.client.getInstructions())).toBeLessThan(8000);
  expect(tools.map(({ name }) => name)).toEqual(
    expect.arrayContaining([
      "note-write",
      "note-search",
      "note-confirm",
      "note-move",
      "note-retire",
      "briefing",
      "task-create",
      "task-start",
      "task-update",
    ]),
  );
  expect(all.length).toBeGreaterThanOrEqual(35);
  expect(await listing(earlier)).toEqual(all);
  expect([await listing(elsewhere), elsewhere.client.getInstructions()]).toEqual([[], undefined]);
  await core.ok("inbox-add", { text: "A tool that is not listed still answers" });
  ana.ok("import", `${PROJECT}/fixtures/imports/worklog`, "--yes");
  expect(await listing(core)).toEqual(all);
});

test("a client of the revision 2026-07-28 is served, named in the journal, and asked for its roots", async () => {
  const ana = solo();
  const options = { capabilities: { roots: {} }, versionNegotiation: { mode: { pin: "2026-07-28" } } };
  const client = new Client({ name: "codex-mcp-client", version: "1" }, options);
  client.setRequestHandler("roots/list", () => ({ roots: [{ uri: ana.url }] }));
  const mcp = await connect(ana.sandbox.folder("home"), { client });
  expect([client.getNegotiatedProtocolVersion(), client.getInstructions()]).toEqual([
    "2026-07-28",
    expect.stringContaining("note-write"),
  ]);
  await mcp.ok("task-create", { title: "Found" });
  expect(ana.json("task", "list")).toMatchObject([{ slug: "found" }]);
  expect(ana.json("journal")).toMatchObject([{ agent: "codex", event_type: "session_start" }]);
});
