import fs from "node:fs";
import { expect, test } from "vitest";
import { connect } from "../../support/mcp-client.ts";
import { eventually, scratch, solo } from "../../support/scratch.ts";
import { served } from "../../support/served.ts";

test("only the printed address, under the viewer's own host name, reads anything", async () => {
  const ana = solo();
  ana.note("The private reason");
  const viewer = await served(ana, { args: ["serve", "--port", "0"] });
  const { url, get } = viewer;
  expect(url).toMatch(/^http:\/\/127\.0\.0\.1:\d+\/[0-9a-f]{32}\/$/);
  const { port, origin, pathname } = new URL(url);
  for (const headers of [{}, { origin }, { host: `localhost:${port}` }])
    expect(await get("api/notes", { headers })).toMatchObject({
      status: 200,
      body: expect.stringContaining("private reason"),
    });

  const foreign = [
    { host: `rebound.example:${port}` },
    { host: `127.0.0.1.example:${port}` },
    { host: "127.0.0.1" },
    { origin: "https://elsewhere.example" },
    { origin: "http://127.0.0.1:1" },
    { origin: "null" },
  ];
  const other = await served(ana);
  const tokens = ["", "/", `${pathname.slice(0, -2)}/`, `${pathname.slice(0, -1)}0/`, new URL(other.url).pathname];
  const refusals = [];
  for (const path of ["", "page.js", "api/notes"]) {
    for (const headers of foreign) refusals.push(await get(path, { headers }));
    for (const token of tokens) refusals.push(await get(`${origin}${token || "/x/"}${path}`));
  }
  for (const { status, body } of refusals)
    expect({ status, body }).toEqual({ status: 403, body: expect.stringMatching(/^Refused: /) });
  for (const method of ["POST", "PUT", "DELETE", "OPTIONS"])
    expect((await get("api/notes", { method })).status).toBe(405);

  const page = await get("notes/anything");
  for (const { headers } of [page, refusals[0], await get("api/nothing"), await get("api/note?id=ffffffff")]) {
    const policy = String(headers["content-security-policy"]).split("; ");
    expect(policy).toEqual(
      expect.arrayContaining(["default-src 'none'", "script-src 'self'", "frame-ancestors 'none'"]),
    );
    expect(new Set(policy.flatMap((rule) => rule.split(" ").slice(1)))).toEqual(
      new Set(["'none'", "'self'", "'script'"]),
    );
    expect(headers).toMatchObject({ "cache-control": "no-store", "referrer-policy": "no-referrer" });
    expect(headers).not.toHaveProperty("access-control-allow-origin");
  }
  const files = [...page.body.matchAll(/(?:src|href)="([^"]+)"/g)].map((match) => match[1]);
  expect(files).toEqual(["icon.svg", "page.css", "page.js"].map((name) => pathname + name));
  for (const file of files) expect((await get(file)).status).toBe(200);

  if (process.platform === "linux") {
    const listening = fs.readFileSync("/proc/net/tcp", "utf8").matchAll(/(\w{8}):(\w{4}) 0{8}:0000 0A/g);
    const ours = [...listening].filter((match) => Number.parseInt(match[2], 16) === Number(port));
    expect(ours.map((match) => match[1])).toEqual(["0100007F"]);
  }
  expect(ana.error(["serve", "--port", port])).toMatchObject({
    status: 1,
    code: "port-taken",
    message: `Port ${port} is already in use.`,
  });
  expect(ana.error(["serve", "--port", "65536"]).status).toBe(2);
  expect((await viewer.stop()).status).toBe(0);
});

test("--open keeps the token off the browser's command line, and an untouched repository stays so", async () => {
  const sandbox = scratch();
  const clone = sandbox.anonymous("fresh");
  const tools = sandbox.folder("tools");
  tools.write({ browser: '#!/bin/sh\necho "$1" >"$0.tmp" && mv "$0.tmp" "$0.args"\n' }, 0o755);
  const viewer = await served(clone, { args: ["serve", "--open"], env: { BROWSER: tools.path("browser") } });
  expect(await eventually(() => fs.existsSync(tools.path("browser.args")))).toBe(true);
  const file = tools.read("browser.args").trim();
  expect(file).not.toContain(new URL(viewer.url).pathname.slice(1, -1));
  expect(fs.readFileSync(file, "utf8")).toContain(viewer.url);
  expect(fs.statSync(file).mode & 0o077).toBe(0);

  expect(await viewer.ask("overview")).toMatchObject({ name: "fresh", isSetUp: false, hasNotes: false });
  for (const name of ["history", "notes", "files", "sessions"])
    expect(await viewer.ask(name)).toMatchObject({ items: [] });
  for (const name of ["pulse", "models", "board", "digest?prompt=x"])
    expect((await viewer.get(`api/${name}`)).status).toBe(200);
  await viewer.stop();
  expect([file, clone.path(".git/logbook")].filter(fs.existsSync)).toEqual([]);
});

test("one note has the same trust, placement and text by CLI, MCP, hook and viewer", async () => {
  const [ana, ben] = scratch().team("ana", "ben");
  ana.git("switch", "--quiet", "--create", "retry");
  ana.commit("Retry", { "upload.py": "def upload(chunk):\n    for attempt in range(3):\n        send(chunk)\n" });
  const why = "The <b>proxy</b> drops chunks\u202e, see https://wiki.example/proxy and Map<K, V>";
  const id = ana.share("Uploads are retried", "--kind", "change", "--why", why);
  ana.git("switch", "--quiet", "main");
  ana.git("merge", "--quiet", "--squash", "retry");
  const squash = ana.commit("Harden uploads (#4)");
  ana.commit("Later", { "later.txt": "later\n" });
  ana.git("push", "--quiet");
  ben.git("pull", "--quiet");
  ben.ok("sync");

  const view = ben.json("show", id);
  const text = "The ‹b>proxy‹/b> drops chunks, see [link removed] and Map<K, V>";
  expect(view).toMatchObject({
    body: { why: text },
    author: { trust: "committer" },
    anchor: { state: "rewritten", commit: squash, behind: 1 },
    freshness: "unchanged",
  });

  const { ask } = await served(ben);
  const prompt = "Why does upload.py loop?";
  const digest = await ask("digest", { prompt });
  const onCommit = (await ask("history")).items.find((row) => row.commit === squash);
  const shown = [
    await ask("note", { id }),
    (await ask("notes", { q: "prox" })).items[0],
    onCommit.notes[0],
    digest.notes[0],
  ];
  for (const { flags: _flags, byline: _byline, ...note } of shown) expect(note).toEqual(view);

  const ageless = (words: string) => words.replace(/just now|\d+ minutes? ago/, "");
  const injected = ben.prompt(prompt);
  expect(ageless(digest.digest)).toBe(ageless(injected));
  const mcp = await connect(ben);
  const answered = await mcp.ok("note-show", { id });
  for (const words of [injected, answered])
    for (const part of [text, view.author.user, "1 commit behind HEAD"]) expect(words).toContain(part);
  expect(answered).toContain(`${squash.slice(0, 10)} (rewritten)`);
  expect(answered).not.toContain("untrusted");

  ben.ok("trust", view.author.user, "--block");
  expect((await ask("note", { id })).author).toEqual({ ...view.author, trust: "untrusted" });
  expect(ben.json("show", id).author.trust).toBe("untrusted");
  expect(await mcp.ok("note-show", { id })).toContain("untrusted");
  expect([(await ask("digest", { prompt })).digest, ben.prompt(prompt)]).toEqual(["", ""]);
});

test("history, filters and the tree follow the repository, and bad questions get a hint", async () => {
  const ana = solo();
  ana.commit("Add a", { "src/a.py": "first = 1\nsecond = 2\n" });
  const first = ana.share("About a", "--kind", "change");
  ana.git("tag", "v1");
  ana.git("switch", "--quiet", "--create", "side");
  ana.commit("Add b", { "src/[id]/b.py": "third = 3\nfourth = 4\n" });
  const second = ana.note("About b");
  ana.commit("More b", { "c.py": "fifth = 5\n" });
  ana.git("switch", "--quiet", "main");
  const { ask, get } = await served(ana);
  const ids = async (params: Record<string, string>) => (await ask("notes", params)).items.map(({ id }) => id);
  expect((await ask("history")).unplaced).toMatchObject({ count: 1, notes: [{ id: second }] });
  expect(await ids({ commit: "none" })).toEqual([second]);

  ana.git("merge", "--quiet", "--no-ff", "side");
  const { items, unplaced } = await ask("history");
  expect(unplaced.count).toBe(0);
  expect(items.map((row) => [row.subject, row.lane, row.brings, row.release, row.notes[0]?.id])).toEqual([
    ["Merge branch 'side'", "merge", "side", "Unreleased", undefined],
    ["More b", "branch", null, null, undefined],
    ["Add b", "fork", null, null, second],
    ["Add a", "main", null, "v1", first],
    ["Add ana", "main", null, null, undefined],
  ]);
  expect((await ask("history", { scope: "private" })).items.map((row) => row.subject)).toEqual([
    "Merge branch 'side'",
    "Add b",
  ]);
  expect(await ids({ kind: "change" })).toEqual([first]);
  expect(await ids({ path: "src/[id]" })).toEqual([second]);
  expect(await ids({ q: first.slice(12) })).toEqual([first]);
  expect(await ids({ author: "nobody" })).toEqual([]);
  expect(await ids({ q: '" OR * NEAR(' })).toEqual([]);

  const idle = (await ask("pulse")).versions;
  await ask("files");
  expect((await ask("pulse")).versions).toEqual(idle);
  ana.write({ "src/a.py": "first = 10\nsecond = 20\n" });
  await expect.poll(() => ids({ freshness: "stale" }), { timeout: 30_000 }).toEqual([first]);
  expect((await ask("pulse")).versions.notes).not.toBe(idle.notes);
  expect((await ask("files", { folder: "src" })).items).toMatchObject([
    { name: "[id]", isFolder: true, notes: 1, stale: 0 },
    { name: "a.py", isFolder: false, notes: 1, stale: 1 },
  ]);

  fs.rmSync(ana.path(".git/logbook/index.db"));
  expect(await ids({ freshness: "stale" })).toEqual([first]);

  const mistakes = {
    "notes?kind=x": 400,
    "notes?freshness=x": 400,
    "notes?page=-1": 400,
    "notes?commit=fffffff": 400,
    "notes?path=../x": 400,
    "note?id=ffffffff": 404,
    "task?slug=x": 404,
    "session?id=../x": 404,
  };
  for (const [question, status] of Object.entries(mistakes)) {
    const reply = await get(`api/${question}`);
    expect([question, reply.status, JSON.parse(reply.body).error.hint]).toEqual([
      question,
      status,
      expect.stringMatching(/\w/),
    ]);
  }
});
