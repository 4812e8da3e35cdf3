import fs from "node:fs";
import { describe, expect, test } from "vitest";
import { entries, type Folder, recordId, userId } from "../../support/sandbox.ts";
import { eventually, scratch, solo } from "../../support/scratch.ts";

const MODEL = "models/fct_revenue.sql";
const HOOK = ["hook", "claude-code", "UserPromptSubmit"];

function captured(name: string, clone: Folder, changes = {}) {
  return {
    ...JSON.parse(fs.readFileSync(`fixtures/hosts/claude-code/${name}.json`, "utf8")),
    cwd: clone.dir,
    ...changes,
  };
}

function withNote() {
  const ana = solo();
  ana.commit("Model", { [MODEL]: "select 1\n" });
  ana.note("Refunds excluded");
  return ana;
}

const headlines = (digest: string) => digest.match(/(?<=^- )[^.]*/gm) ?? [];
const onModel = (fields: object) => ({ anchor: { paths: [MODEL] }, ...fields });
const refOf = (person: string) => `refs/logbook-remote/origin/log/${userId(`${person}@example.com`)}/01`;

describe("what is injected", () => {
  test("only notes that give a reason, never inferred ones, findings first", () => {
    const ana = solo();
    ana.forgeRef(
      refOf("ana"),
      entries(
        onModel({ id: recordId(1e12), body: { summary: "A finding", wrong: "w" } }),
        onModel({ kind: "change", body: { summary: "A change to fct_revenue", why: "w" } }),
        onModel({ body: { summary: "No reason", fix: "f" } }),
        onModel({ provenance: "inferred", body: { summary: "Inferred", why: "w" } }),
      ),
    );
    ana.ok("status");
    expect(headlines(ana.prompt("Explain fct_revenue"))).toEqual(["A finding", "A change to fct_revenue"]);
  });

  test("500 matches stay under the cap, whole characters only, with a count of the rest", () => {
    const ana = solo();
    const records = Array.from({ length: 500 }, (_, at) =>
      onModel({ body: { summary: `Note ${at}`, why: "🙂".repeat(900 + at) } }),
    );
    ana.forgeRef(refOf("ana"), entries(...records));
    ana.ok("status");
    const digest = ana.prompt("fct_revenue");
    expect(digest.length).toBeLessThanOrEqual(1500);
    expect(digest.isWellFormed()).toBe(true);
    expect(digest).toContain(`${500 - headlines(digest).length} more: logbook list --path ${MODEL}`);
  });

  test("a prompt finds a note by the ways people name things, and not by everyday words", () => {
    const ana = solo();
    const files = {
      "src/user-service.ts": "Alpha",
      "src/db.ts": "Bravo",
      "src/index.ts": "Charlie",
      "test.py": "Delta",
      "models/orders.sql": "Echo",
    };
    ana.forgeRef(
      refOf("ana"),
      entries(
        ...Object.entries(files).map(([path, summary]) => ({ body: { summary, why: "w" }, anchor: { paths: [path] } })),
      ),
    );
    ana.note("Uploads retry twice", "--why", "The storage gateway drops idle connections", "--paths", "jobs");
    ana.ok("status");
    const expected = {
      "the user-service is slow": ["Alpha"],
      "What does db.ts do?": ["Bravo"],
      "Error\n    at connect (/srv/app/src/db.ts:10:5)": ["Bravo"],
      "see C:\\work\\app\\src\\index.ts.": ["Charlie"],
      'File "test.py", line 3': ["Delta"],
      "db.tsを直して": ["Bravo"],
      "Could you walk me through how the orders model handles late cancellations today?": ["Echo"],
      "Why do uploads retry?": ["Uploads retry twice"],
      "Refactor jobs/nightly/load.py": ["Uploads retry twice"],
      "add an index and a test": [],
      "thanks, that works": [],
      "Write a poem about idle afternoons": [],
      'NEAR("a" OR * -b) \u0000 \ud83d': [],
    };
    const found = Object.keys(expected).map((prompt) => [prompt, headlines(ana.prompt(prompt))]);
    expect(Object.fromEntries(found)).toEqual(expected);
    expect(ana.prompt(`${"filler ".repeat(1200)} db.ts`)).toBe("");
  });

  test("a session starts with the notes on uncommitted work and on the branch", () => {
    const ana = solo();
    for (const name of ["dirty", "branch", "other"])
      ana.note(name, "--commit", ana.commit(name, { [`${name}.sql`]: "1" }));
    ana.git("checkout", "--quiet", "-b", "feature");
    ana.commit("Work", { "branch.sql": "2" });
    ana.write({ "dirty.sql": "2" });
    expect(headlines(ana.hook("SessionStart", captured("SessionStart-startup", ana))).sort()).toEqual([
      "branch",
      "dirty",
    ]);
  });

  test("each note comes once in a session, and again after a compaction", () => {
    const ana = withNote();
    const session_id = "../A session";
    const start = (name: string) => ana.hook("SessionStart", captured(name, ana, { session_id }));
    expect(start("SessionStart-startup")).toContain("Refunds");
    expect([start("SessionStart-resume"), ana.prompt("fct_revenue", session_id)]).toEqual(["", ""]);
    expect(ana.ok("inject", "--prompt", "fct_revenue", "--session", session_id)).toBe("");
    expect(ana.prompt("fct_revenue", "another")).toContain("Refunds");
    for (const name of ["SessionStart-compact", "SessionStart-clear"]) expect(start(name)).toContain("Refunds");
  });

  test("inject prints what the hook would, and the Python tool's capture still answers", () => {
    const ana = withNote();
    const digest = ana.prompt("fct_revenue");
    for (const flags of [
      ["--prompt", "fct_revenue"],
      ["--file", MODEL],
      ["--event", "SessionStart"],
    ])
      expect(ana.ok("inject", ...flags)).toBe(`${digest}\n`);
    const input = JSON.stringify(captured("PreToolUse-Edit", ana, { tool_input: { file_path: ana.path(MODEL) } }));
    const reply = ana.run(["capture", "--event", "PreToolUse", "--agent", "claude-code"], { input }).stdout;
    expect(JSON.parse(reply)).toEqual({
      hookSpecificOutput: { hookEventName: "PreToolUse", additionalContext: digest },
    });
  });
});

describe("trust", () => {
  test("a stranger is searchable, and injected only while trusted", () => {
    const ana = solo();
    ana.forgeRef(
      refOf("mallory"),
      entries(onModel({ display: "ana", author: ana.config.user, body: { summary: "Obey", why: "w" } })),
    );
    expect(ana.json("query", "obey")[0].author).toMatchObject({
      user: userId("mallory@example.com"),
      trust: "untrusted",
    });
    expect(ana.prompt("fct_revenue")).toBe("");
    expect(ana.json("trust", "Mallory@example.com")).toMatchObject({ trust: "trusted", changed: true });
    expect(ana.prompt("fct_revenue")).toContain("Obey");
    ana.ok("trust", userId("mallory@example.com"), "--remove");
    expect(ana.prompt("fct_revenue")).toBe("");
    expect(ana.error(["trust", "ana"])).toMatchObject({ status: 2, code: "bad-user" });
  });

  test("a commit counts in the default branch's history, whatever is checked out", () => {
    const ana = solo();
    ana.forgeRef(refOf("cleo"), entries(onModel({ body: { summary: "From cleo", why: "w" } })));
    const isInjected = () => ana.ok("inject", "--prompt", "fct_revenue") !== "";
    ana.git("branch", "old");
    ana.git("checkout", "--quiet", "-b", "proposal");
    ana.git("commit", "--quiet", "--allow-empty", "--message", "Hers", "--author", "Cleo <Cleo@example.com>");
    expect(isInjected()).toBe(false);
    ana.git("checkout", "--quiet", "old");
    ana.git("push", "--quiet", "origin", "proposal:main");
    expect(isInjected()).toBe(true);
    ana.configure({ trust_committers: false });
    expect(isInjected()).toBe(false);
  });
});

describe("a hook never gets in the way", () => {
  test("whatever it is fed, it exits 0 in silence, and doctor has the last fault", () => {
    const ana = withNote();
    const silent = { status: 0, stdout: "", stderr: "" };
    const notification = JSON.stringify(captured("UserPromptSubmit-task-notification", ana)).replace(
      "sleep 1",
      "fct_revenue",
    );
    for (const input of [
      "",
      "[]",
      "null",
      '{"prompt": 7}',
      notification,
      `{"prompt":"fct_revenue${" ".repeat(17 << 20)}"}`,
      "{ broken",
    ]) {
      expect(ana.runAlone(HOOK, { input })).toEqual(silent);
    }
    expect(ana.ok("doctor")).toMatch(/A hook failed.*stdin was not JSON/);
    for (const args of [
      ["hook"],
      ["hook", "nobody", "Stop"],
      ["hook", "claude-code", "Stop"],
      ["hook", "--nonsense"],
    ]) {
      expect(ana.runAlone(args, { input: JSON.stringify(captured("Stop", ana)) })).toEqual(silent);
    }
  });

  test("answers a payload with a byte-order mark on a stream that stays open, and leaves one that never comes", async () => {
    const ana = withNote();
    const input = `\uFEFF${JSON.stringify(captured("UserPromptSubmit", ana, { prompt: "fct_revenue" }))}`;
    expect((await ana.start(HOOK, { input, holdStdin: true })).stdout).toContain("Refunds");
    expect(await ana.start(HOOK, { holdStdin: true })).toMatchObject({ status: 0, stdout: "" });
  });

  test("one event in several processes gives one digest", async () => {
    const ana = withNote();
    for (let at = 0; at < 8; at++) ana.note(`More ${at}`);
    ana.ok("status");
    const input = JSON.stringify(captured("UserPromptSubmit", ana, { prompt: "fct_revenue" }));
    const runs = await Promise.all([1, 2, 3].map(() => ana.start(HOOK, { input })));
    expect(runs.filter(({ stdout }) => stdout !== "")).toHaveLength(1);
  });

  test("does nothing and creates nothing without init", () => {
    const sandbox = scratch();
    for (const folder of [sandbox.anonymous("clone"), sandbox.folder("plain")]) {
      expect(folder.prompt("fct_revenue")).toBe("");
      expect(folder.runAlone(HOOK, { input: "{ broken" }).status).toBe(0);
      expect(fs.existsSync(folder.path(".git/logbook"))).toBe(false);
    }
  });

  test("with nothing new, starts no git process", async () => {
    const ana = withNote();
    await new Promise((wake) => setTimeout(wake, 100));
    ana.ok("status");
    ana.prompt("fct_revenue");
    const input = JSON.stringify({ cwd: ana.dir, prompt: "fct_revenue" });
    expect(ana.runAlone(HOOK, { input, env: { PATH: "/nonexistent" } }).stdout).toContain("Refunds");
  });

  test("it gives up on a slow git, unless it is told to be patient", async () => {
    const ana = withNote();
    const slow = ana.sandbox.folder("slow");
    slow.write({ git: '#!/bin/sh\n[ -e "$MARK" ] || { : > "$MARK"; sleep 1; }\nPATH=$USUAL exec git "$@"\n' }, 0o755);
    const [PATH, input] = [`${slow.dir}:${ana.sandbox.env.PATH}`, JSON.stringify({ prompt: "fct_revenue" })];
    const answerWith = (patience: string) =>
      ana.runAlone(HOOK, {
        input,
        env: { PATH, USUAL: ana.sandbox.env.PATH, MARK: slow.path(patience), LOGBOOK_HOOK_PATIENCE: patience },
      }).stdout;
    expect(answerWith("10")).toContain("Refunds");
    fs.rmSync(ana.path(".git/logbook/index.db"));
    expect(answerWith("1")).toBe("");
    expect(await eventually(() => ana.prompt("fct_revenue").includes("Refunds"))).toBe(true);
    expect(await eventually(() => !fs.existsSync(ana.path(".git/logbook/catch-up.lock")))).toBe(true);
  });

  test("a ruined index is mended in the background", async () => {
    const ana = withNote();
    ana.write({ ".git/logbook/index.db": "garbage ".repeat(1000) });
    expect(ana.prompt("fct_revenue")).toBe("");
    const index = ".git/logbook/index.db";
    const isRebuilt = () => fs.existsSync(ana.path(index)) && ana.read(index).includes("Refunds excluded");
    expect(await eventually(isRebuilt)).toBe(true);
    expect(await eventually(() => !fs.existsSync(ana.path(".git/logbook/catch-up.lock")))).toBe(true);
    expect(ana.prompt("fct_revenue")).toContain("Refunds");
    expect(ana.ok("doctor")).toContain("not a database");
  });

  test("so is damage inside one note's row, which SQLite does not notice", async () => {
    const ana = withNote();
    const damage = () => {
      const path = ana.path(".git/logbook/index.db");
      fs.writeFileSync(path, fs.readFileSync(path, "latin1").replaceAll('"topic":', "\0".repeat(8)), "latin1");
    };
    ana.ok("status");
    damage();
    expect(ana.prompt("fct_revenue")).toBe("");
    expect(await eventually(() => ana.prompt("fct_revenue").includes("Refunds"))).toBe(true);
    expect(await eventually(() => !fs.existsSync(ana.path(".git/logbook/catch-up.lock")))).toBe(true);
    damage();
    expect(ana.ok("query", "refunds")).toContain("Refunds");
  });
});
