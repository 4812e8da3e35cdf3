import fs from "node:fs";
import { expect, test } from "vitest";
import { scratch } from "../support/scratch.ts";

test("the demo checks its claims and keeps its clones where it is told", () => {
  const here = scratch().folder("here");
  const result = JSON.parse(here.run(["demo", "--dir", "kept", "--json"], { env: { CLAUDECODE: "1" } }).stdout);
  expect(result.claims.filter(({ holds }) => !holds)).toEqual([]);
  expect(result.claims.length).toBeGreaterThan(10);
  expect(fs.readdirSync(here.path("kept"))).toEqual(expect.arrayContaining(["ana", "ben", "mallory", "remote.git"]));
  expect(here.error(["demo", "--dir", "kept"])).toMatchObject({ status: 1, code: "folder-in-use" });
});

test("the demo exits 1 when a claim is false", () => {
  const here = scratch().folder("here");
  here.write({ "mute-hook.cjs": 'if (process.argv[2] === "hook") process.exit(0);' });
  const { status, stdout } = here.run(["demo"], { env: { NODE_OPTIONS: `--require ${here.path("mute-hook.cjs")}` } });
  expect(stdout).toContain("✗ Ana's reason is in the agent's context");
  expect(status).toBe(1);
});
