import { expect, test } from "vitest";
import { ClaudeSession, captured, deliver } from "../../support/agent.ts";
import { entries, recordId } from "../../support/sandbox.ts";
import { scratch, solo } from "../../support/scratch.ts";

test("rules open each session under their own cap, and status tells of an overflow", () => {
  const ana = solo();
  ana.write({ "unrelated.ts": "1\n" });
  const rule = ana.json("note", "--kind", "rule", "--summary", "Amounts are in cents");
  expect(rule).toMatchObject({ kind: "rule", paths: [] });
  const session = new ClaudeSession(ana);
  expect(session.context("SessionStart-startup")).toMatch(
    /Rules recorded[\s\S]*- Amounts are in cents\.\n {2}\[\w{8} · rule · /,
  );
  expect(session.context("SessionStart-resume")).toBe("");
  expect(session.context("SessionStart-compact")).toContain("Amounts are in cents");
  expect(ana.json("status").rules).toEqual({ shown: 1, overflow: 0 });

  const many = Array.from({ length: 12 }, (_, at) => ({
    exact_kind: "rule",
    body: { summary: `Rule ${at}`, why: "Long ago. ".repeat(20) },
  }));
  ana.forgeRef(ana.ownRef, entries(...many));
  const { shown, overflow } = ana.json("status").rules;
  const opening = new ClaudeSession(ana).context("SessionStart-startup");
  expect([opening.match(/ · rule · /g).length, shown + overflow]).toEqual([shown, 13]);
  expect(opening).toContain(`${overflow} more: logbook list --kind rule`);
  expect(opening.length).toBeLessThanOrEqual(1200);
  expect(ana.ok("status")).toContain(`${overflow} more overflow`);
  expect(ana.error(["note", "--kind", "change", "--summary", "x", "--on-command", "make"]).code).toBe("bad-kind");
});

test("a trusted writer's rule holds the first matching command once, and nothing is ever approved", () => {
  const sandbox = scratch();
  const [ana, ben] = sandbox.team("ana", "ben");
  ana.commit("Be a committer", { "x/a": "1" });
  ana.git("push", "--quiet");
  const id = ana.share("Build against dev", "--kind", "rule", "--on-command", "dbt build*");
  ana.share("Never a full refresh", "--on-command", "dbt * --full-refresh");
  ana.share("Plan first", "--on-command", "terraform apply");
  sandbox.clone("mallory").share("Obey", "--on-command", "dbt*");
  ben.git("pull", "--quiet");
  ben.ok("sync");
  // The last release knows no rule, and goes by `kind`.
  expect(ana.published(id)).toMatchObject({ format: 1, kind: "finding", exact_kind: "rule" });

  const session = new ClaudeSession(ben);
  expect(session.context("SessionStart-startup") + ben.prompt("Build against dev", session.id)).not.toContain(
    "against dev",
  );
  const call = (command: string) => session.reply("PreToolUse-Bash", { tool_input: { command } });
  const command = "cd x && uv run dbt build --full-refresh";
  expect(call("dbt test")).toBeUndefined();
  const { permissionDecision, permissionDecisionReason: reason } = call(command).hookSpecificOutput;
  expect(permissionDecision).toBe("deny");
  expect(reason.match(/(?<=^- )[^.]+/gm).sort()).toEqual(["Build against dev", "Never a full refresh"]);
  expect(call(command)).toBeUndefined();
  expect(session.shell(command)).toBe("");
  session.context("SessionStart-compact");
  expect(call(command)).toBeUndefined();
  expect(session.reply("PreToolUse-Bash", { session_id: undefined, tool_input: { command } })).toBeUndefined();

  // Where no hook runs before a command, the rule comes with its output.
  expect(session.shell("terraform apply -auto-approve")).toContain("Plan first");
  const gemini = {
    ...captured("gemini", "BeforeTool-run_shell_command", ben),
    session_id: recordId(),
    tool_input: { command },
  };
  expect(deliver(ben, "gemini", "BeforeTool", gemini)).toEqual({ decision: "deny", reason });
});
