import { expect, test } from "vitest";
import { onTerminal, solo } from "../../support/scratch.ts";

const AGENT = { env: { CODEX_THREAD_ID: "1" } };

test("config reads and changes settings, names the nearest right word, and mends a file that stops all else", () => {
  const ana = solo();
  expect(ana.json("config", "list")).toMatchObject({ journal: true, remote: "origin", deny: [], upstream: null });
  expect(ana.ok("config", "set", "Trust-Committers", "OFF")).toBe("trust_committers = false (was true)\n");
  ana.ok("config", "set", "deny", "Project Falcon", "acme");
  ana.ok("config", "set", "deny", "--add", "Initech, Inc");
  ana.ok("config", "set", "deny", "--remove", "ACME");
  expect(ana.ok("config", "get", "deny")).toBe("Project Falcon\nInitech, Inc\n");
  expect(ana.json("config", "unset", "trust_committers")).toEqual({ key: "trust_committers", value: true, was: false });

  const before = ana.config;
  for (const [args, nearest] of [
    [["get", "atribution"], "attribution"],
    [["set", "auto-push", "on"], "push_with_git"],
    [["unset", "agent_publishing"], "allow_agent_publish"],
    [["set", "attribution", "name"], "named"],
    [["set", "journal", "flase"], "false"],
    [["set", "remote", "orign"], "origin"],
  ] as const)
    expect(ana.error(["config", ...args])).toMatchObject({
      status: 2,
      message: expect.stringContaining(`is "${nearest}"`),
    });
  expect(ana.error(["config", "set", "trusted", "Ben"]).status).toBe(2);
  expect(ana.error(["config", "set", "device", "abcdef"]).status).toBe(2);
  for (const args of [
    ["set", "allow_agent_publish", "true"],
    ["set", "trusted", "e@x.io"],
    ["unset", "deny"],
  ])
    expect(ana.error(["config", ...args], AGENT).code).toBe("agent-setting");
  expect(ana.config).toEqual(before);

  ana.configure({ journal: "no", denylist: ["x"], later_key: 1 });
  expect(ana.error(["list"]).code).toBe("bad-config");
  expect(ana.run(["config", "set", "journal", "no"], AGENT).status).toBe(0);
  ana.ok("config", "unset", "denylist");
  expect(ana.config).toEqual({ ...before, journal: false, later_key: 1 });
});

test("setup asks once about the name, keeps the pseudonym by default, and starts the team's list", () => {
  const ana = solo();
  const setup = ["setup", "--agent", "codex", "--no-auto-fetch", "--no-auto-push"];
  ana.ok(...setup, "--shared", "--yes");
  expect(ana.config.attribution).toBe("pseudonym");
  expect(ana.read(".logbook/team")).toMatch(new RegExp(`\n${ana.config.user}\n$`));
  expect(onTerminal(ana, [...setup, "--shared"], { answer: ["y\n", "y\n"] }).stderr).toContain(
    "Publish your name (ana)",
  );
  expect(ana.config.attribution).toBe("named");
  ana.ok("config", "unset", "attribution");
  expect(onTerminal(ana, [...setup, "--shared"]).stderr).not.toContain("Publish your name");
});
