// Trust for people whose commits do not bear the address that they write under.
import { expect, test } from "vitest";
import { entries, type Folder, recordId, userId } from "../../support/sandbox.ts";
import { solo } from "../../support/scratch.ts";

const NO_REPLY = "77+cy@users.noreply.github.com";
const [CY, DEE, EVE] = ["cy", "dee", "eve"].map((name) => userId(`${name}@example.com`));

function toldAtStart(clone: Folder, host = "claude-code") {
  const input = JSON.stringify({ session_id: recordId(), cwd: clone.dir, source: "startup" });
  return clone.run(["hook", host, "SessionStart"], { input }).stdout;
}

test("a squashed teammate is held back with a word, until .mailmap, a trailer or the team's list is on the default branch", () => {
  const ana = solo();
  const body = { summary: "Retry uploads twice", why: "The gateway drops the first" };
  for (const [user, more] of [
    [CY, {}],
    [DEE, { anonymous: true }],
    [EVE, { display: "Eve" }],
  ] as const)
    ana.sandbox.remote.forgeRef(`refs/logbook/log/${user}/aa`, entries({ body, ...more }));
  const claimant = userId("fay@example.com");
  ana.sandbox.remote.forgeRef(`refs/logbook/log/${claimant}/aa`, { [`tasks/${recordId()}.${recordId()}.json`]: {} });
  ana.git("commit", "--quiet", "--allow-empty", "-m", "Squashed (#7)", `--author=Cy <${NO_REPLY}>`);
  ana.git("push", "--quiet");
  ana.ok("sync");
  const why = () =>
    Object.fromEntries(
      ana
        .json("trust")
        .filter(({ notes }) => notes > 0)
        .map((writer) => [writer.user, writer.why]),
    );

  expect(toldAtStart(ana, "copilot")).not.toContain("logbook trust");
  const { systemMessage, hookSpecificOutput } = JSON.parse(toldAtStart(ana));
  expect(systemMessage.match(/logbook trust \w+/g).sort()).toEqual(
    [CY, DEE, EVE].map((id) => `logbook trust ${id}`).sort(),
  );
  expect(systemMessage).toContain("lists 1 more such writer");
  expect(ana.ok("status")).toContain(`task changes by ${claimant} are held back`);
  ana.ok("trust", "--block", claimant);
  expect(hookSpecificOutput).toBeUndefined();
  expect(toldAtStart(ana)).toBe("");
  expect(ana.ok("status").split(`logbook trust ${CY}`)).toHaveLength(2);

  expect(ana.error(["trust", "--team", EVE], { env: { CODEX_THREAD_ID: "1" } }).code).toBe("agent-trust");
  expect(ana.json("trust", "--team", "Eve@example.com")).toMatchObject({ changed: true, trust: "untrusted" });
  expect(ana.read(".logbook/team")).toMatch(new RegExp(`^# .*\n${EVE}  # Eve\n$`));
  ana.commit("Pair\n\n* one\n\nCo-Authored-By: Dee <dee@example.com>\n\n* two", {
    ".mailmap": `Cy <cy@example.com> <${NO_REPLY}>\n`,
  });
  expect(why()).toEqual({ [CY]: "stranger", [DEE]: "stranger", [EVE]: "stranger" });
  ana.git("push", "--quiet");
  expect(why()).toEqual({ [CY]: "mailmap", [DEE]: "co-author", [EVE]: "team" });
  expect(ana.prompt("Why do uploads retry twice at the gateway?")).toContain("The gateway drops the first");
  expect(ana.ok("trust") + ana.ok("status")).not.toMatch(new RegExp(`${DEE}|Cy|Held back`));

  ana.ok("trust", "--block", NO_REPLY);
  expect(why()[CY]).toBe("blocked");
  ana.git("push", "--quiet", "--force", "origin", "HEAD~:main");
  expect(why()).toEqual({ [CY]: "stranger", [DEE]: "stranger", [EVE]: "stranger" });
});
