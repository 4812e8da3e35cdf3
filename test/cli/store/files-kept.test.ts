import fs from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test, vi } from "vitest";
import { writeAtomically } from "../../../src/platform/files.ts";
import { connect } from "../../support/mcp-client.ts";
import { failure } from "../../support/other-systems.ts";
import { PROJECT } from "../../support/sandbox.ts";
import { scratch, solo } from "../../support/scratch.ts";

test.each([0o664, 0o666, 0o600, 0o775])("a file that is replaced keeps its mode, %o, whatever the umask", (mode) => {
  const folder = scratch().folder("files");
  folder.write({ settings: "old" });
  fs.chmodSync(folder.path("settings"), mode);
  writeAtomically(folder.path("settings"), "new");
  expect([folder.read("settings"), fs.statSync(folder.path("settings")).mode & 0o777]).toEqual(["new", mode]);
});

test("a file is replaced although the rename is refused once", () => {
  const folder = scratch().folder("files");
  folder.write({ settings: "old" });
  onTestFinished(() => void vi.restoreAllMocks());
  vi.spyOn(fs, "renameSync").mockImplementationOnce(failure("EPERM"));
  writeAtomically(folder.path("settings"), "new");
  expect([folder.read("settings"), fs.readdirSync(folder.dir)]).toEqual(["new", ["settings"]]);
});

function installationFor(ana) {
  const copy = ana.sandbox.folder("installation");
  for (const name of ["bin", "dist"])
    fs.cpSync(join(PROJECT, name), copy.path(name), {
      recursive: true,
      filter: (path) => !/\.(?:cache|map)$/.test(path),
    });
  fs.symlinkSync(join(PROJECT, "node_modules"), copy.path("node_modules"));
  return copy;
}

test("a running server outlives an upgrade that replaces its code", async () => {
  const ana = solo();
  ana.note("Refunds are left out", "--paths", "fct_revenue.sql");
  const copy = installationFor(ana);
  const server = await connect(ana, { args: [copy.path("bin/logbook.js"), "mcp"] });
  fs.rmSync(copy.path("dist/parts"), { recursive: true });
  expect(await server.ok("note-search", { query: "refunds" })).toContain("Refunds are left out");
});

test("a damaged code cache is dropped, wherever the damage is", () => {
  const ana = solo();
  ana.note("Reaches the agent", "--paths", "fct_revenue.sql");
  const copy = installationFor(ana);
  const args = [copy.path("bin/logbook.js"), "hook", "claude-code", "UserPromptSubmit"];
  const prompt = () => ana.exec(process.execPath, args, { input: '{"prompt":"fct_revenue"}' });
  ana.ok("status");
  prompt();
  const cache = `dist/${fs.readdirSync(copy.path("dist")).find((name) => name.endsWith(".cache"))}`;
  for (const place of [0.1, 0.3, 0.5, 0.8]) {
    const bytes = fs.readFileSync(copy.path(cache));
    const start = Math.floor(bytes.length * place) - 2000;
    copy.write({ [cache]: bytes.fill(0xa5, start, start + 4000) });
    expect(prompt()).toMatchObject({ status: 0, stdout: expect.stringContaining("Reaches the agent") });
    expect(fs.readFileSync(copy.path(cache)).equals(bytes)).toBe(false);
  }
});
