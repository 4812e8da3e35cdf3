// The viewer gives what the command line gives.
import fs from "node:fs";
import fc from "fast-check";
import { expect, test } from "vitest";
import { entries, recordId, userId } from "../../support/sandbox.ts";
import { scratch, solo } from "../../support/scratch.ts";
import { served } from "../../support/served.ts";

const idsOf = (notes) => notes.map(({ id }) => id);

test("random searches and filters give the notes of `query` and `list`, in their order", async () => {
  const ana = solo();
  const files = ["models/fct_orders.sql", "models/dim_customers.sql", "src/upload.py"];
  const first = ana.commit("Add", Object.fromEntries(files.map((path) => [path, `one = '${path}'\ntwo = 2\n`])));
  const sha = ana.commit("Retry uploads\n\nThe proxy drops refunds, so one attempt is not enough.", {
    "src/b.py": "b",
  });
  const words = ["orders", "refunds", "proxy", "fct_orders.sql", "dim_customers", "retry", "userService"];
  const drawn = fc.sample(
    fc.record({
      text: fc.subarray(words, { minLength: 1, maxLength: 3 }),
      kind: fc.constantFrom("finding", "change", "decision"),
      path: fc.constantFrom(...files),
      days: fc.nat(4),
    }),
    { seed: 20, numRuns: 24 },
  );
  const now = Date.now();
  const records = drawn.map(({ text, kind, path, days }) => ({
    ...{ id: recordId(now - days * 86_400_000), kind, topic: text.join(" ") },
    anchor: { sha: first, paths: [path] },
  }));
  ana.forgeRef(ana.ownRef, entries(...records.slice(0, 12)));
  const unnamed = userId("ben@example.com");
  const theirs = records.slice(12).map((record) => ({ ...record, anonymous: true }));
  ana.forgeRef(`refs/logbook-remote/origin/log/${unnamed}/01`, entries(...theirs));
  const own = ana.note("Refunds are private", "--paths", "src/upload.py:1");
  ana.write({ "src/upload.py": "one = 10\ntwo = 2\n" });
  const { ask } = await served(ana);

  const sometimes = (...values: string[]) => fc.option(fc.constantFrom(...values), { nil: undefined, freq: 2 });
  const questions = fc.record({
    q: fc.subarray([...words, "dim_orders", "nothing_here"], { maxLength: 2 }).map((some) => some.join(" ")),
    kind: sometimes("finding", "Change", undefined),
    author: sometimes("me", "ben@example.com", undefined),
    scope: sometimes("shared", "private", undefined),
    path: sometimes("models", "src/*.py", files[0], undefined),
    since: sometimes("2d", undefined),
  });
  const fixed = [{ q: "proxy" }, { q: "dim_orders" }, { q: "fct_orders.sql" }, { q: "" }];
  const sizes = [];
  for (const { q, ...given } of [...fixed, ...fc.sample(questions, { seed: 20, numRuns: 16 })]) {
    const filters = Object.entries(given).filter(([, value]) => value);
    const flags = filters.flatMap(([name, value]) => [`--${name}`, value]);
    const command = [...(q ? ["query", q] : ["list"]), "--limit", "25", ...flags, "--json"];
    const expected = idsOf(JSON.parse(ana.run(command).stdout));
    const { items } = await ask("notes", { q, ...Object.fromEntries(filters) });
    expect([command, idsOf(items)]).toEqual([command, expected]);
    sizes.push(expected.length);
  }
  expect(sizes.filter((size) => size > 1).length).toBeGreaterThan(8);

  const ids = async (params) => idsOf((await ask("notes", params)).items);
  expect(await ids({ freshness: "stale" })).toEqual(idsOf(ana.json("list", "--stale", "--all")));
  expect([await ids({ q: own, scope: "private" }), await ids({ q: own, scope: "shared" })]).toEqual([[own], []]);
  expect(await ids({ commit: first.slice(0, 7).toUpperCase() })).toHaveLength(24);
  expect((await ask("notes", { q: "proxy", commit: sha.slice(0, 7) })).items).toMatchObject([{ source: "commit" }]);
  expect((await ask("overview")).authors).toEqual([{ user: userId("ana@example.com"), label: expect.any(String) }]);
});

test("the tree and the graph follow edits, and count as `list --stale` and `explain` do", async () => {
  const ana = solo();
  ana.commit("Start", {
    "dbt_project.yml": "name: shop\n",
    "models/sources.yml": "sources:\n  - name: shop\n    tables:\n      - name: orders\n      - name: users\n",
    "models/stg.sql": "select * from {{ source('shop', 'orders') }} join {{ source('shop', 'users') }}\n",
    "models/mart.sql": "select 1\n",
    "jobs/a.py": "first = 1\nsecond = 2\n",
    "old/b.py": "third = 3\nfourth = 4\n",
  });
  const onSource = ana.note("shop.orders repeats rows", "--paths", "models/sources.yml");
  ana.note("On the jobs", "--paths", "jobs/*.py");
  ana.note("On the old ones", "--paths", "old/*.py");
  ana.note("On the old folder", "--paths", "old");
  const { ask } = await served(ana);
  const after = async (change: () => unknown) => {
    const before = (await ask("pulse")).versions.notes;
    change();
    await expect.poll(async () => (await ask("pulse")).versions.notes, { timeout: 30_000 }).not.toBe(before);
  };
  const tallies = async (folder = "") =>
    (await ask("files", { folder, only: "noted" })).items.map(({ name, notes, stale }) => `${name} ${notes} ${stale}`);

  const counts = (await ask("models")).models.map(({ name, notes }) => [name, notes]);
  expect(Object.fromEntries(counts)).toEqual({ "shop.orders": 1, "shop.users": 0, stg: 0, mart: 0 });
  await after(() => ana.write({ "models/mart.sql": "select * from {{ ref('stg') }}\n" }));
  const story = await ask("model", { id: "models/mart.sql" });
  expect(story.items).toMatchObject([{ heading: "Upstream: shop.orders", note: { id: onSource } }]);
  expect(idsOf(ana.json("explain", "mart").notes)).toEqual([onSource]);

  ana.git("mv", "old", "new");
  ana.commit("Rename");
  expect(await tallies()).toEqual(["jobs 1 0", "models 1 0", "new 2 0"]);
  await after(() => ana.write({ "jobs/a.py": "first = 10\nsecond = 20\n" }));
  await expect.poll(() => tallies("jobs")).toEqual(["a.py 1 1"]);
  ana.commit("Drop the jobs", { jobs: null });
  expect([await tallies("jobs"), ana.summaries("--stale")]).toEqual([["*.py 1 1"], ["On the jobs"]]);

  // A glob is on the folders that hold its files, and not on one whose own name it matches.
  ana.note("On all Python", "--paths", "**/*.py");
  ana.note("On the top", "--paths", "*");
  const counted = (await ask("files")).items
    .filter((one) => one.isFolder && !one.isMissing)
    .map(({ path, notes }) => [path, notes]);
  expect(Object.fromEntries(counted)).toEqual({ models: 1, new: 3, people: 0 });
  for (const [path, notes] of counted)
    expect([path, JSON.parse(ana.run(["list", "--path", path, "--json"]).stdout).length]).toEqual([path, notes]);
  expect(ana.summaries("--path", "new/b.*")).toEqual(["On all Python", "On the old folder", "On the old ones"]);
  expect(ana.ok("why", "new")).toContain("On all Python");

  await after(() => ana.write({ "new/b.py": "third = 30\nfourth = 40\n" }));
  const stale = ana.summaries("--stale", "--path", "new");
  expect(stale).toContain("On the old folder");
  await expect.poll(() => tallies("new")).toEqual([`b.py 3 ${stale.length}`]);

  ana.prompt("Why does shop.orders repeat rows?");
  const { digests, days, notes } = ana.json("stats").recall;
  const use = await ask("use");
  expect(use).toMatchObject({ digests: 1, days });
  expect([use.digests, use.mostShown.map(({ note, shown }) => ({ id: note.id, shown }))]).toEqual([digests, notes]);
});

test("a file has its reasons beside their lines, and no file is shown that should not be", async () => {
  const sandbox = scratch();
  const [ana] = sandbox.team("ana");
  const record =
    "# 7. Send in chunks\n\nStatus: accepted\n\n## Decision\n\nUse chunks in `src/up.py`, because of the proxy.\n";
  const text = "size = 1\r\ntries = 1\r\nwait = 1\r\nsend()  # ADR-7\r\n";
  ana.commit("Start", { "src/up.py": text, "docs/adr/0007-chunks.md": record, ".gitignore": ".env\n", bin: "a\0b" });
  ana.commit("Retry\n\nThe proxy drops chunks, so one attempt is not enough.", {
    "src/up.py": text.replace("tries = 1", "tries = 3"),
  });
  ana.note("The wait", "--paths", "src/up.py:3");
  const outside = sandbox.folder("outside");
  outside.write({ "secret.txt": "SECRET" });
  fs.symlinkSync(outside.path("secret.txt"), ana.path("link.txt"));
  fs.symlinkSync(outside.dir, ana.path("linked"));
  ana.commit("Link");
  ana.note("The folder", "--paths", "src");
  const edited = `import os\r\n${text.replace("tries = 1", "tries = 3").replace("wait = 1", "wait = 2")}`;
  ana.write({ "src/up.py": edited, ".env": "SECRET", "src/loose.txt": "SECRET", "named.txt": "named\n" });
  ana.note("Named", "--paths", "named.txt");
  const stranger = { id: recordId(), topic: "Look", anchor: { paths: [".env"] } };
  ana.forgeRef(`refs/logbook-remote/origin/log/${userId("mallory@example.com")}/01`, entries(stranger));
  const { ask } = await served(ana);

  const file = await ask("file", { path: "src/up.py" });
  expect(file.lines).toEqual(["import os", "size = 1", "tries = 3", "wait = 2", "send()  # ADR-7"]);
  const places = file.reasons.map(({ note, lines }) => [
    note.topic,
    lines.map(({ start, end }) => `${start}-${end}`).join(),
  ]);
  expect(Object.fromEntries(places)).toEqual({
    Retry: "3-3",
    "The wait": "4-4",
    "The folder": "",
    "Send in chunks": "5-5",
  });
  expect(file.reasons.find(({ note }) => note.topic === "The wait").note.freshness).toBe("changed");
  expect((await ask("file", { path: "named.txt" })).lines).toEqual(["named"]);
  const refused = {
    ...{ ".env": "untracked", "src/loose.txt": "untracked", "link.txt": "link", "linked/secret.txt": "link" },
    ...{ src: "folder", bin: "binary", "no/such": "missing", ".git/config": "path-outside" },
    ...{ "../outside/secret.txt": "path-outside", [outside.path("secret.txt")]: "path-outside" },
  };
  for (const [path, why] of Object.entries(refused)) {
    const { unshown, error, lines = [] } = await ask("file", { path });
    expect([path, unshown ?? error.code, lines]).toEqual([path, why, []]);
  }
});
