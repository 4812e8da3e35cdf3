import fs from "node:fs";
import { expect, test } from "vitest";
import { ClaudeSession, deliver } from "../../support/agent.ts";
import { scratch, solo } from "../../support/scratch.ts";

test("a session above several clones gets each one's notes for the files that it names or touches", () => {
  const sandbox = scratch();
  const top = sandbox.folder("work");
  const [api, web] = ["api", "acme/web"].map((name) => {
    const clone = sandbox.clone(`work/${name}`, "ana");
    clone.commit("Start", { "src/retry.js": "a\n", "src/limits.js": "b\n", "src/cache.js": "c\n" });
    for (const file of ["retry", "limits", "cache"])
      clone.note(`Kept as it is`, "--why", `${file}Of${name.slice(-3)}`, "--paths", `src/${file}.js`);
    return clone;
  });
  api.note("Never log a token", "--kind", "rule", "--why", "ruleOfapi");
  const session = new ClaudeSession(top);
  const canaries = (text: string) => text.match(/\w+Of\w+/g);
  expect(session.reply("SessionStart-startup")).toBeUndefined();

  const named = session.context("UserPromptSubmit", { prompt: "Explain @acme/web/src/retry.js:12." });
  expect(canaries(named)).toEqual(["retryOfweb"]);
  expect(named).toMatch(/^From the clone in acme\/web /);
  expect(canaries(session.shell("cat api/src/limits.js acme/web/src/limits.js"))).toEqual([
    "ruleOfapi",
    "limitsOfapi",
    "limitsOfweb",
  ]);
  const afterCd = session.context(
    "UserPromptSubmit",
    { prompt: "And cache.js?", cwd: api.dir },
    { CLAUDE_PROJECT_DIR: top.dir },
  );
  expect(canaries(afterCd)).toEqual(["cacheOfapi", "cacheOfweb"]);

  session.shell("cd api && npm test", 1);
  session.edit("api/src/retry.js");
  session.shell("cd api && npm test");
  expect(session.stop()).toMatch(/tests failed[\s\S]*about the clone in api:/);
  expect(web.json("journal", "--all")).toEqual([]);
  expect(fs.readdirSync(top.dir).sort()).toEqual(["acme", "api"]);
});

test("a submodule's files are journalled in the clone, and bring the notes on their path", () => {
  const ana = solo();
  const library = ana.sandbox.folder("library");
  library.git("init", "--quiet");
  library.write({ "parse.c": "int a;\n", "print.c": "int b;\n" });
  library.git("add", ".");
  library.git("-c", "user.name=A", "-c", "user.email=a@example.com", "commit", "--message", "Start");
  ana.git("-c", "protocol.file.allow=always", "submodule", "--quiet", "add", library.url, "vendor/my lib");
  ana.commit("Add the library");
  ana.note("Parsing is patched", "--paths", "vendor/my lib/parse.c");
  ana.note("Pinned to the first release", "--paths", "vendor/my lib");
  const session = new ClaudeSession(ana);
  expect(session.edit("vendor/my lib/parse.c")).toMatch(
    /Parsing is patched[\s\S]*Pinned|Pinned[\s\S]*Parsing is patched/,
  );
  expect(
    new ClaudeSession(ana).context("UserPromptSubmit", {
      prompt: "Why is parse.c so?",
      cwd: ana.path("vendor/my lib"),
    }),
  ).toContain("Parsing is patched");

  // A repository that only lies in the folder is no part of the clone.
  ana.git("clone", "--quiet", library.url, "scratch");
  session.edit("scratch/parse.c");
  expect(ana.json("journal", "--all", "--type", "file").flatMap(({ files }) => files)).toEqual([
    "vendor/my lib/parse.c",
  ]);
});

test("where the team has committed Logbook's settings, a person who has not run setup is told once", () => {
  const sandbox = scratch();
  const [ana] = sandbox.team("ana");
  const start = (clone, env?) => new ClaudeSession(clone).reply("SessionStart-startup", {}, env);
  const ben = sandbox.anonymous("ben");
  expect(start(ben)).toBeUndefined();
  ana.ok("install", "--agent", "claude-code", "--shared", "--write");
  ana.commit("Set up Logbook");
  ana.git("push", "--quiet");
  ben.git("pull", "--quiet");
  expect(start(ben, { CLAUDE_CODE_SESSION_ATTENDED: "0" })).toBeUndefined();
  expect(start(ben)).toEqual({ systemMessage: expect.stringMatching(/^[^\n]*`logbook setup`[^\n]*$/) });
  expect([start(ben), fs.existsSync(ben.path(".git/logbook"))]).toEqual([undefined, false]);
  const cat = sandbox.anonymous("cat");
  const reply = deliver(cat, "copilot", "sessionStart", { sessionId: "s", cwd: cat.dir });
  expect(reply.additionalContext).toMatch(/^Tell the user.*`logbook setup`/);
});
