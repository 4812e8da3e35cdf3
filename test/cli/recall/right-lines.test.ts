// Which written notes a tool call brings, and how much a turn is told.
import { expect, test } from "vitest";
import { ClaudeSession } from "../../support/agent.ts";
import { entries, recordId } from "../../support/sandbox.ts";
import { solo } from "../../support/scratch.ts";

const summaries = (digest: string) => digest.match(/(?<=^- )[^.]+/gm) ?? [];

test("notes on the lines come first, then the function's, then the file's, and none whose code is gone", () => {
  const ana = solo();
  const step = (at: number) =>
    `def step_${at}():\n    first = load(${at})\n    second = check(${at})\n    return save(${at})\n\n`;
  const steps = Array.from({ length: 30 }, (_, at) => step(at));
  const sha = ana.commit("Add steps", { "steps.py": steps.join(""), "a_test.py": "assert True\n" });
  ana.git("commit", "--quiet", "--allow-empty", "--message", "Later");
  const finding = (summary: string, start: number, age: number) => ({
    id: recordId(Date.now() - age * 1000),
    body: { summary, why: "It matters" },
    anchor: { sha, paths: ["a_test.py", "steps.py"], lines: [{ path: "steps.py", start, end: start }] },
  });
  const others = steps.slice(1).map((_step, at) => finding(`Step ${at + 1}`, 5 * at + 7, 50 - at));
  ana.forgeRef(ana.ownRef, entries(finding("Oldest", 2, 100), finding("Same function", 4, 90), ...others));
  // On a busy machine, a hook that must index and judge them all runs out of time.
  ana.ok("list");

  const digest = new ClaudeSession(ana).readLines("steps.py", 1, 2);
  expect(summaries(digest).slice(0, 3)).toEqual(["Oldest", "Same function", "Step 29"]);
  expect(digest).toContain("finding on steps.py +1");
  expect(summaries(ana.prompt(`It fails:\n  File "${ana.path("steps.py")}", line 37, in step_7\n`))[0]).toBe("Step 7");
  expect(summaries(new ClaudeSession(ana).shell("pytest", 1, "steps.py:12: AssertionError"))).toEqual(["Step 2"]);

  ana.note("On the last step", "--paths", "steps.py:146-149");
  expect(
    summaries(new ClaudeSession(ana).replace("steps.py", step(29), ""))
      .slice(0, 2)
      .sort(),
  ).toEqual(["On the last step", "Step 29"]);
  ana.commit("Drop the last step");
  expect(new ClaudeSession(ana).read("steps.py")).not.toContain("On the last step");
});

test("a file's notes are ranked by the session's prompts, of which no new word is stored, and a turn has a budget", () => {
  const ana = solo();
  const files = Array.from({ length: 12 }, (_, at) => `part${at}.ts`);
  ana.commit("Add parts", Object.fromEntries(files.map((file) => [file, "1\n"])));
  const note = (summary: string, file: string, age = 0) => ({
    id: recordId(Date.now() - age),
    body: { summary, why: "It matters a great deal. ".repeat(8) },
    anchor: { paths: [file] },
  });
  const filler = files.flatMap((file) => [1, 2, 3, 4].map((at) => note(`Remark ${at}`, file)));
  ana.forgeRef(ana.ownRef, entries(note("Vouchers expire", "part0.ts", 1e6), ...filler));
  // On a busy machine, a hook that must build the index runs out of time before it reads the prompt.
  ana.ok("list");

  const session = new ClaudeSession(ana);
  expect(ana.prompt("The purple banner with hunter2 overlaps the tablet footer near vouchers", session.id)).toBe("");
  expect(summaries(session.read("part0.ts"))[0]).toBe("Vouchers expire");
  expect(ana.exec("grep", ["-rl", "hunter2", ".git/logbook"]).stdout).toBe("");
  const digests = files.slice(1, 7).map((file) => session.read(file));
  expect(digests.map(Boolean)).toEqual([true, true, true, false, false, false]);
  ana.prompt("go on", session.id);
  expect(session.read("part6.ts")).toContain("Remark");
});

test("an edit brings the reason that speaks of a name which it changed, if that has to do with the prompt", () => {
  const ana = solo();
  const settings = "retry_limit = 3\npool_size = 4\nlazy = True\n";
  ana.commit("Add settings\n\nThey were scattered over the code.", { "settings.py": settings });
  ana.commit("Drop the gateway's loop\n\nNothing reads retry_limit, because the lazy queue resends.", {
    "a.py": "1\n",
  });
  ana.ok("query", "gateway");
  const afterEdit = (prompt: string, line: string) => {
    const session = new ClaudeSession(ana);
    expect(ana.prompt(prompt, session.id)).toBe("");
    const digest = session.replace("settings.py", line, "");
    ana.write({ "settings.py": settings });
    return summaries(digest).sort();
  };
  const prompt = "Sweep out leftover knobs, toggles and banners around the gateway";
  expect(afterEdit(prompt, "retry_limit = 3\n")).toEqual(["Add settings", "Drop the gateway's loop"]);
  expect(afterEdit(prompt, "lazy = True\n")).toEqual(["Add settings"]);
  expect(afterEdit("Sweep out scattered knobs, toggles and banners", "retry_limit = 3\n")).toEqual(["Add settings"]);
});

test("of the changes on the lines at hand, a wide one goes first, unless another was the prompt's best", () => {
  const ana = solo();
  const others = Object.fromEntries(Array.from({ length: 30 }, (_, at) => [`part${at}.py`, "1\n"]));
  ana.commit("Wide\n\nThe ledger was slow.", { "a.py": "one = 1\n", ...others });
  ana.commit("Narrow\n\nThe gateway was slow.", { "a.py": "one = 1\ntwo = 2\n" });
  ana.ok("query", "gateway");
  expect(summaries(new ClaudeSession(ana).readLines("a.py", 1, 2))).toEqual(["Wide", "Narrow"]);
  const session = new ClaudeSession(ana);
  expect(ana.prompt("Sweep out leftover knobs, toggles and banners around the gateway", session.id)).toBe("");
  expect(summaries(session.readLines("a.py", 1, 2))).toEqual(["Narrow", "Wide"]);
});

test("a failed command brings the note that quotes its error, and no other", () => {
  const ana = solo();
  ana.note("Migrations need the lock", "--wrong", "It stops with: could not obtain lock on relation 16384");
  ana.note("Relations are cached", "--why", "We could not obtain a fresh one without a lock");
  const output = "Running 3 steps\nERROR:  could not obtain lock on relation 20991\nDone in 2s";
  expect(new ClaudeSession(ana).shell("make migrate", 0, output)).toBe("");
  expect(new ClaudeSession(ana).shell("make migrate", 1, "ERROR: could not find the relation")).toBe("");
  expect(summaries(new ClaudeSession(ana).shell("make migrate", 1, output))).toEqual(["Migrations need the lock"]);
});

test("words are found under their endings, and a prompt in Chinese does as well as one in English", () => {
  const ana = solo();
  const notes = [
    ["결제가 두 번 청구됨", "재시도 때문"],
    ["Don’t cache it", "It goes stale"],
    ["退款不计入收入", "退款行的金额是正数"],
    ["Refunds are not revenue", "Refund rows have a positive amount"],
  ];
  ana.forgeRef(ana.ownRef, entries(...notes.map(([summary, why]) => ({ body: { summary, why } }))));
  const found = (text: string) => ana.json("query", text).map(({ body }) => body.summary);
  expect([found("결제를"), found("don't")]).toEqual([[notes[0][0]], [notes[1][0]]]);
  for (const [english, chinese, isFound] of [
    ["How are refunds handled?", "退款是怎么处理的？", true],
    ["Please look at the refund problem", "请帮我看看退款的问题", true],
    ["Why is a refund's amount wrong?", "为什么退款的金额不对？", true],
    ["Make the login button blue", "把登录按钮改成蓝色", false],
  ] as const)
    expect([english, ana.prompt(english).includes("Refunds"), ana.prompt(chinese).includes("退款")]).toEqual([
      english,
      isFound,
      isFound,
    ]);
});
