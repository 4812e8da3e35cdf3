import { expect, test } from "vitest";
import { HAS_PTY, onPty } from "../../support/pty.ts";
import type { Folder } from "../../support/sandbox.ts";
import { editorThat, solo } from "../../support/scratch.ts";

const AGENT = { env: { CODEX_THREAD_ID: "1" } };
const CARD = "skip the rest";
const PASSWORD = ["s3cret", "Pa55"].join("-");

const waiting = (clone: Folder) => clone.json("review").items.map((item) => item.note?.body.summary ?? item.task.title);

test.skipIf(!HAS_PTY)(
  "on a terminal one key settles each card, and only the last answer sends or deletes",
  async () => {
    const ana = solo();
    ana.ok("task", "add", "Retry chunks");
    ana.ok("task", "publish", "retry-chunks", "--yes", "--push");
    ana.ok("task", "log", "retry-chunks", "Tried a longer time-out");
    ana.note("Elsewhere", "--why", "Written on main");
    ana.git("switch", "--quiet", "--create", "fix");
    ana.commit("Fix", { "fix.sql": "select 1\n" });
    ana.run(["note", "--summary", "Draft wording", "--why", `Seen on postgres://ana:${PASSWORD}@db/dw`], AGENT);
    const [kept] = ["Mine alone", "Mistaken"].map((summary) => ana.note(summary, "--why", `${summary} is why`));
    const all = ["Draft wording", "Mine alone", "Mistaken", "Elsewhere", "Retry chunks"];
    expect(waiting(ana)).toEqual(all);
    expect(ana.run(["review"], AGENT).stdout).toMatch(/on this branch\n.*Draft wording\n.*\n.*agent-written/);
    const before = ana.git("rev-parse", ana.ownRef);

    const stopped = await onPty(
      ana,
      ["review"],
      [
        [CARD, "p"],
        [CARD, "d"],
        [CARD, "q"],
        ["[y] yes", "\u0003"],
      ],
    );
    expect(stopped.status).toBe(130);
    expect(stopped.screens[0]).toMatch(/1\/5.*written by an agent[\s\S]*ana:\[REDACTED:[\s\S]*Reveals +fix.sql/);
    expect([ana.git("rev-parse", ana.ownRef), waiting(ana)]).toEqual([before, all]);

    const editor = editorThat(ana, (text) => text.replace("Draft wording", "Final wording"));
    const changeMeanwhile = () => {
      ana.ok("task", "log", "retry-chunks", "Added behind the card");
      return "p";
    };
    const { status, screens } = await onPty(
      ana,
      ["review"],
      [
        [CARD, "e"],
        [CARD, "x\rp"],
        [CARD, "k"],
        [CARD, "d"],
        [CARD, "s"],
        [CARD, changeMeanwhile],
        ["[y] yes", "y"],
      ],
      editor,
    );
    expect(screens[6]).toMatch(
      /changed since its card[\s\S]*Added behind the card[\s\S]*these 2 and push, and delete 1 note/,
    );
    expect([status, screens[7]]).toEqual([0, expect.stringContaining("Pushed")]);
    const pushed = ana.sandbox.remote.allObjects();
    for (const text of ["Final wording", "Tried a longer time-out"]) expect(pushed).toContain(text);
    expect(pushed).not.toMatch(new RegExp(`Draft|Mine alone|Mistaken|Elsewhere|kept_private|${PASSWORD}`));
    expect(waiting(ana)).toEqual(["Elsewhere"]);
    expect(ana.summaries("--scope", "private").sort()).toEqual(["Elsewhere", "Mine alone"]);
    expect(ana.json("show", kept).kept_private).toBe(true);
    expect(ana.json("publish", "--branch", "--yes").published).toEqual([]);
  },
);

test.skipIf(!HAS_PTY)(
  "a stale note is confirmed or retired on its card, and upkeep leaves with the same answer",
  async () => {
    const ana = solo();
    ana.commit("Add", { "a.py": "limit = 3\n", "b.py": "size = 1\n", "c.py": "rate = 2\n" });
    const ids = ["a", "b", "c"].map((name) => ana.note(`On ${name}`, "--paths", `${name}.py:1`));
    ana.ok("publish", ...ids, "--yes");
    ana.commit("Change", { "a.py": "limit = 4\n", "b.py": "size = 5\n", "c.py": "rate = 6\n" });
    ana.run(["confirm", ids[0]], AGENT);
    expect(ana.json("review").items.map(({ type, by_agent }) => [type, by_agent])).toEqual([
      ["upkeep", true],
      ["stale", false],
      ["stale", false],
    ]);
    const { status, screens } = await onPty(
      ana,
      ["review"],
      [
        [CARD, "k"],
        [CARD, "c"],
        [CARD, "p"],
        [CARD, "r"],
        ["no longer hold?", "The vendor fixed it\r"],
        [CARD, "p"],
        ["[y] yes", "y"],
      ],
    );
    expect([status, screens[0]]).toEqual([0, expect.stringContaining("That note: On a")]);
    const pushed = ana.sandbox.remote.allObjects();
    expect(pushed).toContain(`Confirms that note ${ids[2].slice(12)}`);
    expect(pushed).toContain("The vendor fixed it");
    expect([ana.json("review").items, ana.json("publish", "--all", "--yes").published]).toEqual([[], []]);
    expect(pushed).not.toContain(`Confirms that note ${ids[0].slice(12)}`);
  },
);

test("--branch takes this branch's notes and no others, and five of them are previewed in 60 lines", () => {
  const ana = solo();
  const old = ana.git("rev-parse", "HEAD");
  const fields = ["why", "what", "wrong", "fix", "ruled-out", "evidence"];
  const full = (summary: string, ...flags: string[]) =>
    ana.note(summary, ...fields.flatMap((field) => [`--${field}`, `${summary} ${field}`]), ...flags);
  ana.note("On main");
  ana.write({ "early.sql": "select 0\n" });
  const early = full("Begun on main", "--kind", "change", "--paths", "early.sql");
  ana.git("switch", "--quiet", "--create", "first-name");
  ana.commit("Begin");
  const renamed = full("Before the rename", "--paths", "people/ana.txt", "--topic", "Its own title");
  ana.git("branch", "--move", "fix");
  ana.commit("Fix", { "fix.sql": "select 1\n" });
  const ours = [early, renamed, ...["One", "Two", "Three"].map((summary) => full(summary, "--kind", "change"))];
  ana.note("About an old commit", "--commit", old);
  ana.ok("purge", ana.share("Withdrawn"));
  ana.git("switch", "--quiet", "--create", "cut-from-fix");
  ana.note("Beside the same commit");
  ana.git("switch", "--quiet", "fix");
  ana.git("commit", "--quiet", "--amend", "--message", "Fix the totals");

  const { stdout: preview } = ana.run(["publish", "--branch"]);
  expect(preview.split("\n").length).toBeLessThanOrEqual(60);
  const raw = ana.run(["publish", "--branch", "--raw"]).stdout;
  expect(ana.json("publish", "--branch", "--yes").published).toEqual(ours);
  for (const id of ours) {
    expect(raw).toContain(ana.git("show", `${ana.ownRef}:entries/${id}.json`));
    const { body, topic, anchor } = ana.published(id);
    const told = [topic, ...Object.values(body), ...anchor.paths, anchor.subject, anchor.branch];
    const commits = [anchor.sha, anchor.parent, anchor.merge_base, ...anchor.rewrites].map((oid) => oid.slice(0, 7));
    for (const text of [...told, ...commits]) expect(preview).toContain(text);
  }
  expect(preview).not.toContain("One evidence");
});

test("a push reminds once of each new note on its work, hands the hook's input on, and an agent's reminds the person", () => {
  const ana = solo();
  ana.write({ ".git/hooks/pre-push": "#!/bin/sh\nset -eu\ncut -d' ' -f3 >.git/heard\n" }, 0o755);
  ana.ok("setup", "--yes", "--agent", "codex", "--no-auto-push", "--no-auto-fetch");
  ana.write({ ".git/hooks/post-commit": "#!/bin/sh\n" });
  const push = (...args: string[]) => {
    const { status, stdout, stderr } = ana.exec("git", ["push", "--quiet", "origin", ...args]);
    expect([status, stdout]).toEqual([0, ""]);
    return stderr;
  };
  const toPerson = (command: string) => {
    const payload = {
      session_id: "s",
      cwd: ana.dir,
      tool_name: "Bash",
      tool_input: { command },
      tool_response: { stdout: "" },
    };
    const { stdout } = ana.run(["hook", "claude-code", "PostToolUse"], { input: JSON.stringify(payload) });
    return stdout && `${JSON.parse(stdout).systemMessage}\n`;
  };
  const line = (count: string) =>
    `Logbook: ${count} your review on this work. In a terminal, run \`logbook review\`.\n`;
  ana.git("switch", "--quiet", "--create", "fix");
  ana.commit("Fix", { "fix.sql": "select 1\n" });
  for (const summary of ["One", "Two"]) ana.note(summary, "--kind", "change");
  ana.ok("publish", ana.note("Settled"), "--yes");
  ana.git("commit", "--quiet", "--amend", "--message", "Fix it");
  expect(push("main:other")).toBe("");
  expect(push("HEAD")).toBe(line("2 notes await"));
  expect(ana.read(".git/heard")).toBe("refs/heads/fix\n");
  expect(toPerson("git status")).toBe("");
  expect(toPerson("git push -u origin HEAD 2>&1 | tail -1")).toBe(line("2 notes await"));

  ana.commit("More", { "more.sql": "select 2\n" });
  ana.write({ "fix.sql": "select 3\n" });
  ana.note("Not committed yet", "--kind", "change");
  expect(push("fix")).toBe("");
  ana.commit("Three");
  expect(push("fix")).toBe(line("1 note awaits"));
  ana.note("Written after the push");
  expect(toPerson("gh pr create --fill")).toBe(line("2 notes await"));
  expect(toPerson("gh pr create --fill") + push("fix:again")).toBe("");
});
