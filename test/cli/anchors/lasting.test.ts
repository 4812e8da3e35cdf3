import { expect, test } from "vitest";
import { ClaudeSession } from "../../support/agent.ts";
import { type Writer, writers } from "../../support/notes.ts";
import { scratch, solo } from "../../support/scratch.ts";
import { source } from "../../support/source.ts";

const FILE = "src/retry_policy.py";
const file = (changes = {}) => ({ [FILE]: source("py", 20, changes) });
const CHANGE = { kind: "change" };

function pair() {
  const [ana, ben] = writers(scratch().team("ana", "ben"));
  ana.folder.commit("Add", file({ 5: "limit = 1" }));
  ana.folder.git("push", "--quiet");
  return { ana, ben };
}

async function pulled(ana: Writer, ben: Writer) {
  ana.folder.git("push", "--quiet", "origin", "main");
  ben.folder.git("pull", "--quiet");
  await ben.sync();
}

test("a change that a formatter lays out anew is on its commit, whenever it is published", async () => {
  const { ana, ben } = pair();
  ana.folder.write(file({ 5: "limit = 1", 10: "send(url, 'POST', tries=3)\nlog('sent')" }));
  const [early, late, old] = [
    await ana.tell("Early", CHANGE),
    await ana.note("Late", CHANGE),
    await ana.note("Old", CHANGE),
  ];
  const commit = ana.folder.commit(
    "Send",
    file({ 5: "limit = 1", 10: 'send(\n    url,\n    "POST",\n    tries=3,\n)\nlog("sent")' }),
  );
  await ana.send(late);
  await pulled(ana, ben);
  for (const [reader, id] of [
    [ana, old],
    [ben, early],
    [ben, late],
  ] as const)
    expect(await reader.view(id)).toMatchObject({ anchor: { commit }, freshness: "unchanged", bar: undefined });
});

test("a line that is edited in review is on the squash, as changed; one that is dropped is told of once", async () => {
  const { ana, ben } = pair();
  const { folder } = ana;
  folder.git("checkout", "--quiet", "-b", "dropped");
  folder.commit("Wait", file({ 5: "limit = 1", 15: "wait = 30" }));
  const dropped = await ana.tell("Waits", CHANGE);
  folder.git("checkout", "--quiet", "-b", "fix", "main");
  folder.commit("Three tries", file({ 5: "limit = 3" }));
  const id = await ana.tell("Three", CHANGE);
  folder.git("checkout", "--quiet", "main");
  // Neither a formatter on the old line nor someone else's edit of the place is the change.
  folder.commit("Format", file({ 5: "limit=1" }));
  folder.write(file({ 5: "limit=1", 15: "wait = 31" }));
  folder.git("commit", "--quiet", "--all", "--author", "Cleo <cleo@example.com>", "--message", "Wait");
  const commit = folder.commit("Try more often", file({ 5: "limit = 4", 15: "wait = 31" }));
  folder.git("branch", "--quiet", "-D", "fix", "dropped");
  await pulled(ana, ben);
  const now = { lines: [{ path: FILE, start: 5, end: 5 }] };
  for (const reader of [ana, ben])
    expect(await reader.view(id)).toMatchObject({
      anchor: { commit, via: "same-place" },
      freshness: "changed",
      now,
      bar: undefined,
    });

  expect(folder.summaries("--stale")).toEqual(["Three", "Waits"]);
  expect(folder.ok("status")).toMatch(/Unplaced +1 note/);
  expect(folder.run(["sync"]).stderr).toContain(`logbook confirm ${dropped.slice(12)}`);
  expect(folder.run(["sync"]).stderr).not.toContain("confirm");
  expect(folder.json("confirm", dropped)).toMatchObject({ anchor: { via: "upkeep" }, freshness: "unchanged" });
});

test("the first release's notes outlast a formatter, and their twins are told apart", async () => {
  const [ana] = writers([solo()]);
  const twin = "    check(state)\n    return cost('a', 3)\n    done()";
  const code = (first: string) => ({ [FILE]: `def one():\n${first}\n\ndef two():\n${twin}\n` });
  ana.folder.commit("Add", code(twin));
  const id = await ana.note("Costs", { paths: [`${FILE}:3`] });
  const stored = `.git/logbook/private/${id}.json`;
  const withoutTokens = JSON.parse(ana.folder.read(stored), (key, value) =>
    key === "tokens" || key === "alike" ? undefined : value,
  );
  ana.folder.write({ [stored]: JSON.stringify(withoutTokens) });
  ana.folder.commit("Format", code('    check(state);\n    return cost(\n        "a", 3\n    )\n    done();'));
  expect(ana.folder.json("why", `${FILE}:4`)).toMatchObject([{ id, freshness: "unchanged", match: "noted-lines" }]);
  ana.folder.commit("Edit", code(twin.replace("3", "4")));
  expect(await ana.view(id)).toMatchObject({ freshness: "changed", now: { lines: [{ start: 3, end: 3 }] } });
  expect(ana.folder.run(["why", `${FILE}:8`]).status).toBe(4);
});

test("a reverted change or deletion is tried and undone, and satisfies no requirement", async () => {
  const { ana } = pair();
  const { folder } = ana;
  const base = folder.git("rev-parse", "HEAD");
  const revert = (commit: string) => {
    folder.git("revert", "--no-edit", commit);
    return folder.git("rev-parse", "HEAD");
  };
  const added = folder.commit("Cache", file({ 5: "limit = 1\ncache = shared(pool)" }));
  const addition = await ana.tell("Cached", CHANGE);
  const deleted = folder.commit("Drop", file({ 5: "limit = 1\ncache = shared(pool)", 12: null }));
  const deletion = await ana.tell("Dropped", CHANGE);
  folder.commit("Other", file({ 5: "limit = 1\ncache = shared(pool)", 12: null, 19: "other = 1" }));
  expect((await ana.view(deletion)).reverted_by).toBeUndefined();
  const reverts = [revert(added), revert(deleted)];
  expect([(await ana.view(addition)).reverted_by, (await ana.view(deletion)).reverted_by]).toEqual(reverts);
  const digest = new ClaudeSession(folder).read(FILE, {
    tool_input: { file_path: folder.path(FILE), offset: 4, limit: 10 },
  });
  for (const commit of reverts) expect(digest).toContain(`tried and undone: reverted by ${commit.slice(0, 10)}`);
  expect(folder.run(["report", `${base}..HEAD`, "--require-note", "src/**"]).status).toBe(1);
  revert(reverts[0]);
  expect(await ana.view(addition)).toMatchObject({ reverted_by: undefined, freshness: "unchanged" });
});

test("a note follows its lines into another file, and its folder or glob to a new name", async () => {
  const [ana] = writers([solo()]);
  const { folder } = ana;
  const body = "def backoff(tries):\n    pause = min(2 ** tries, LONGEST)\n    return pause + jitter(pause)";
  folder.commit("Add", {
    ...file({ 10: body }),
    "src/twin.py": `${body}\n`,
    "jobs/a.py": source("a", 5),
    "jobs/b.py": source("b", 5),
  });
  folder.commit("Other", { "other.txt": "x" });
  const lines = await ana.note("Backs off", { paths: [`${FILE}:11-12`] });
  const [inFolder, onGlob] = [
    await ana.note("Nightly", { paths: ["jobs"] }),
    await ana.note("Idempotent", { paths: ["jobs/*.py"] }),
  ];
  folder.ok("list");
  folder.git("mv", "jobs", "cron");
  folder.commit("Move", {
    ...file({ 10: null }),
    "src/twin.py": `${body}\nmore = 1\n`,
    "src/pausing.py": `import random\n${body}\n`,
  });
  folder.commit("Add a job", { "cron/fresh_job.py": source("c", 5) });
  // No command has run since, so the hook itself must find them.
  expect(folder.prompt("Look at src/pausing.py")).toMatch(/Backs off.*\n.*on src\/pausing.py.*code moved/);
  expect(await ana.view(lines)).toMatchObject({
    freshness: "moved",
    now: { paths: ["src/pausing.py"], lines: [{ start: 3, end: 4 }] },
  });
  expect(
    folder
      .json("why", "cron/fresh_job.py")
      .map(({ id, now }) => [id, now.paths])
      .sort(),
  ).toEqual([
    [inFolder, ["cron"]],
    [onGlob, ["cron/*.py"]],
  ]);
  folder.write({ "src/pausing.py": "import random\n", "src/uncommitted.py": `${body}\n` });
  expect(await ana.view(lines)).toMatchObject({ freshness: "moved", now: { paths: ["src/uncommitted.py"] } });
  // Its writer has not named that file.
  const { confirmed } = folder.json("confirm", lines);
  await ana.send(lines);
  expect(JSON.stringify(folder.published(confirmed.id))).not.toContain("uncommitted.py");
});

test("lines are followed into a file that a branch made before the note was written", async () => {
  const [ana] = writers([solo()]);
  const { folder } = ana;
  folder.commit("Add", file());
  folder.git("checkout", "--quiet", "-b", "split");
  folder.commit("Split", { ...file({ 10: null }), "src/other.py": "py_10 = step(10)\n" });
  await ana.note("Indexes the branch first").then((id) => ana.view(id));
  folder.git("checkout", "--quiet", "main");
  folder.commit("Other", { "other.txt": "x" });
  const id = await ana.note("Ten", { paths: [`${FILE}:10`] });
  folder.git("merge", "--quiet", "--no-edit", "split");
  expect(await ana.view(id)).toMatchObject({ freshness: "moved", now: { paths: ["src/other.py"] } });
});

test("a finding on a file with uncommitted edits is not stale for a teammate who lacks them", async () => {
  const { ana, ben } = pair();
  const edited = file({ 5: "limit = 1", 10: "probe = start(10)\nprobe.wait()" });
  ana.folder.write(edited);
  const id = await ana.tell("Probes", { paths: [FILE] });
  await pulled(ana, ben);
  expect(await ben.view(id)).toMatchObject({ freshness: "unknown", bar: undefined });
  ana.folder.commit("Probe", edited);
  await pulled(ana, ben);
  expect((await ben.view(id)).freshness).toBe("unchanged");
  ben.folder.commit("Drop it", file({ 5: "limit = 1", 10: null }));
  expect((await ben.view(id)).freshness).toBe("gone");
});

test("no hash that leaves depends on other work beside the lines, or on a word that was denied after the note", async () => {
  const [ana] = writers([solo()]);
  const { folder } = ana;
  folder.commit("Add", file());
  folder.git("push", "--quiet");
  const published: string[] = [];
  for (const word of ["zebra", "okapi"]) {
    folder.write(file({ 4: `other = ${word}`, 6: `work = ${word}` }));
    const beside = await ana.tell("Beside", { paths: [`${FILE}:5`] });
    folder.write(file({ 10: `customer = ${word}`, 15: "limit = 3" }));
    const denied = await ana.note("Denied", CHANGE);
    folder.configure({ deny: [word] });
    await ana.send(denied);
    const marks = [beside, denied].map((id) => folder.published(id).anchor).map(({ prints, watch }) => [prints, watch]);
    published.push(JSON.stringify(marks));
  }
  expect(published[0]).toMatch(/"tokens":"\d+_[0-9a-f]{8}/);
  expect(published[1]).toBe(published[0]);
});

test("at Stop an agent is asked, once, about a note whose lines it changed, and about a design that it settled", () => {
  const ana = solo();
  ana.commit("Add", file());
  const id = ana.note("Ten", "--paths", `${FILE}:10`).slice(12);
  const session = new ClaudeSession(ana);
  const edit = (changes: object) => {
    ana.write(file(changes));
    session.edit(FILE);
    return session.stop();
  };
  expect(session.read(FILE)).toContain(id);
  expect(edit({ 2: "far = away" })).toBe("");
  expect(edit({ 10: "py_10 = step(11)" })).toMatch(
    new RegExp(`confirm ${id}.*\\n.*--supersedes ${id}.*\\n.*retire ${id}`),
  );
  expect(edit({ 10: "py_10 = step(12)" })).toBe("");
  session.shell(`git checkout -- ${FILE}`);
  expect(edit({ 3: "another = way" })).toMatch(
    /changed your approach[\s\S]*--kind decision --paths src\/retry_policy.py/,
  );
  const plan = "# Retries\n\nOption A: a queue. Option B: cron.\n\n1. Add the queue\n2. Drop the loop";
  session.reply("PostToolUse-ExitPlanMode", { tool_input: { plan }, tool_response: { plan } });
  expect([session.stop(), session.stop()]).toEqual([expect.stringContaining("chose between options"), ""]);
});

test("why finds a note on the line of it that is left, in the file that the line went to", async () => {
  const [ana] = writers([solo()]);
  const kept = "pause = longest_pause_that_the_gateway_allows_between_two_calls";
  const rest = "tries = count_failures(a, b, c, d)\nreport(tries, e, f, g)";
  const change = ana.folder.commit("Add", file({ 10: `${kept}\n${rest}` }));
  const ids = [
    await ana.note("Backs off", { paths: [`${FILE}:10-12`] }),
    await ana.note("Adds retries", { ...CHANGE, paths: [FILE], commit: change }),
  ];
  ana.folder.commit("Rewrite", { ...file({ 10: null }), "src/pausing.py": `${kept}\nimport random\n` });
  expect(ana.folder.json("why", "src/pausing.py:1").map(({ id }) => id)).toEqual(ids);
  expect(ana.folder.run(["why", "src/pausing.py:2"]).status).toBe(4);
  ana.folder.write({ [FILE]: Buffer.from(source("py", 20), "utf16le") });
  expect((await ana.view(ids[0])).freshness).toBe("changed");
});

test("a change is also about the lines that it only took out of their block", async () => {
  const [ana] = writers([solo()]);
  const body = (pad: string, code: number) => `${pad}log(a)\n${pad}wait(b)\n${pad}leave(${code})\n${pad}close(c)`;
  ana.folder.commit("Add", file({ 10: `if declined:\n${body("    ", 2)}` }));
  ana.folder.commit("Always leave", file({ 10: body("", 2) }));
  const id = await ana.note("Always leaves", { ...CHANGE, paths: [FILE] });
  ana.folder.write(file({ 10: body("", 3) }));
  expect((await ana.view(id)).freshness).toBe("changed");
});
