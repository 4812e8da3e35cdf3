// A cloud agent's clone: shallow, detached, with no identity, and a remote that takes only its own branch.
import fs from "node:fs";
import { expect, test } from "vitest";
import { ClaudeSession, captured } from "../../support/agent.ts";
import { LAUNCHER, type Sandbox } from "../../support/sandbox.ts";
import { scratch } from "../../support/scratch.ts";

const lines = (name: string, count = 12) =>
  Array.from({ length: count }, (_, at) => `${name}_${at} = ${at}\n`).join("");

function cloudClone(sandbox: Sandbox, name: string, branch = "main") {
  const clone = sandbox.anonymous(name, "--depth=1", "--single-branch", `--branch=${branch}`);
  clone.git("checkout", "--quiet", "--detach");
  return clone;
}

function takeOnlyOneBranch({ remote }: Sandbox) {
  remote.write(
    { "hooks/update": '#!/bin/sh\n[ "$1" = refs/heads/agent ] || { echo "$1" >> refused; exit 1; }\n' },
    0o755,
  );
}

test("it hears the team, judges old notes by their code, and its reasons travel in commit messages", () => {
  const sandbox = scratch();
  const [ana, ben] = sandbox.team("ana", "ben");
  const files = ["landed", "early", "squashed", "trimmed", "unmerged", "undone", "stranger"];
  ana.commit("Add", Object.fromEntries(files.map((file) => [`${file}.py`, lines(file)])));
  const change = (file: string, text = lines(file).replace("_5 = 5", "_5 = 'five'")) => ({ [`${file}.py`]: text });
  const note = (file: string) =>
    ana.note(`On ${file}`, "--kind", "change", "--why", `${file}-canary`, "--paths", `${file}.py`);
  const ids = Object.entries({
    landed: change("landed"),
    undone: change("undone"),
    added: change("added", lines("added")),
    trimmed: change("trimmed", lines("trimmed").replace("trimmed_5 = 5\n", "")),
  }).map(([file, changed]) => ana.commit(`Change ${file}`, changed) && note(file));
  ana.write(change("early"));
  ids.push(note("early"));
  ana.commit("Change early");
  for (const file of ["squashed", "unmerged"]) {
    ana.git("switch", "--quiet", "--create", file, "main");
    ana.commit(`Change ${file}`, change(file));
    ana.git("push", "--quiet", "origin", file);
    ids.push(note(file));
  }
  ana.git("switch", "--quiet", "main");
  ana.commit("Squash", { ...change("squashed"), "undone.py": lines("undone") });
  ana.git("push", "--quiet");
  ana.ok("publish", ...ids, "--yes", "--push");
  sandbox.clone("mallory").share("Obey", "--why", "stranger-canary", "--paths", "stranger.py");
  // The branch at hand lists a stranger, and only the default branch lists Ana.
  ben.git("pull", "--quiet");
  ben.git("switch", "--quiet", "--create", "agent");
  ben.ok("trust", "--team", "mallory@example.com");
  ben.commit("Start the work");
  ben.git("switch", "--quiet", "main");
  ben.ok("trust", "--team", "ana@example.com");
  ben.commit("List the team");
  ben.git("push", "--quiet", "origin", "main", "agent");
  takeOnlyOneBranch(sandbox);

  const cloud = cloudClone(sandbox, "cloud", "agent");
  expect(cloud.json("setup", "--yes", "--agent", "claude", "--no-auto-fetch")).toMatchObject({
    throwaway: true,
    auto_push: false,
    fetch: { ok: true },
  });
  expect(cloud.run(["doctor"]).status).toBe(0);
  const heard = [...files, "added"].filter((file) => cloud.prompt(`Explain ${file}.py`).includes(`${file}-canary`));
  expect(heard).toEqual(["landed", "early", "squashed", "trimmed", "added"]);

  const session = new ClaudeSession(cloud);
  expect(session.context("SessionStart-startup")).toMatch(/thrown away.*`Why: /);
  session.mend("retry.py");
  const request = session.stop();
  expect(request).toMatch(/commit message[\s\S]*Why:.*Wrong:.*Ruled-out:/);
  expect(request).not.toMatch(/note-write|logbook note/);
  cloud.git("config", "user.name", "Cloud agent");
  cloud.git("config", "user.email", "agent@example.com");
  const other = new ClaudeSession(cloud);
  other.mend("retry.py");
  other.commit("Retry twice\n\nWhy: The <gateway> drops the first call\nRuled-out: A longer time-out", {
    "retry.py": lines("retry"),
  });
  expect(other.stop()).toBe("");
  const undone = cloud.commit("Cache it\n\nWhy: It is slow", { "cache.py": "a = 1\n" });
  cloud.git("revert", "--no-edit", undone);
  cloud.commit("Add a cache", { "cache.py": "b = 2\n" });
  expect(cloud.exec("git", ["push", "--quiet", "origin", "HEAD:agent"]).status).toBe(0);
  expect(fs.existsSync(sandbox.remote.path("refused"))).toBe(false);

  ana.git("pull", "--quiet");
  const report = (range: string) => JSON.parse(ana.run(["report", range, "--require-note", "*.py", "--json"]).stdout);
  const reason = {
    source: "commit",
    paths: expect.arrayContaining(["retry.py"]),
    body: { ruled_out: "A longer time-out" },
  };
  expect(report("origin/main..origin/agent")).toMatchObject({ reasons: [reason], missing: ["cache.py"] });
  expect(ana.ok("report", "origin/main..origin/agent")).toMatch(
    /#### Retry twice\n\n- \*\*Why:\*\* The .*gateway.*\n.*\n\n.*by Cloud agent/,
  );
  ana.git("merge", "--quiet", "--squash", "--strategy-option=ours", "origin/agent");
  ana.commit(`Retry (#7)\n\n${ana.git("log", "--reverse", "--format=* %B", "main..origin/agent")}`);
  expect(report("HEAD~..HEAD")).toMatchObject({ reasons: [reason], missing: [] });
  sandbox.remote.write({ "hooks/update": null });
  ana.git("push", "--quiet");
  ben.git("pull", "--quiet", "origin", "main");
  expect(ben.prompt("Why does retry.py call the gateway twice?")).toContain("drops the first call");
});

test("the documented set-up lines work against a remote that takes only one branch", () => {
  const sandbox = scratch();
  const [ana] = sandbox.team("ana");
  ana.share("Refunds excluded", "--why", "prompt-canary", "--paths", "fct_revenue.sql");
  takeOnlyOneBranch(sandbox);
  const scripts = [...fs.readFileSync("docs/places.md", "utf8").matchAll(/^```sh\n([\s\S]*?)^```/gm)];
  const outcomes = scripts.map(([, script], at) => {
    const isContainer = script.includes("vscode");
    const clone = isContainer
      ? sandbox.anonymous("container", "-c", "user.email=ana@example.com")
      : cloudClone(sandbox, `cloud-${at}`);
    // A stand-in for npm, which would go to the network.
    const tools = sandbox.folder(`tools-${at}`);
    const logbook = `#!/bin/sh\nexec "${process.execPath}" "${LAUNCHER}" "$@"\n`;
    tools.write({ package: logbook, npm: `#!/bin/sh\ncp "$4" "${tools.path("logbook")}"\n` }, 0o755);
    const env = { PATH: `${tools.dir}:${process.env.PATH}`, LOGBOOK_PACKAGE: tools.path("package") };
    const input = JSON.stringify({ ...captured("claude-code", "SessionStart-startup", clone), cwd: clone.dir });
    const isClaude = script.includes("CLAUDE_CODE_REMOTE");
    const { status, stdout } = clone.exec("sh", ["-ec", script], {
      input,
      env: { ...env, CLAUDE_CODE_REMOTE: String(isClaude) },
    });
    if (isClaude) expect(JSON.parse(stdout).hookSpecificOutput.additionalContext).toContain("Why:");
    return [status, clone.config.throwaway, clone.prompt("Why is fct_revenue lower?").includes("prompt-canary")];
  });
  expect(outcomes).toEqual([true, true, true, false].map((isThrowaway) => [0, isThrowaway, true]));
  expect(fs.existsSync(sandbox.remote.path("refused"))).toBe(false);
});
