import { spawn } from "node:child_process";
import { expect, test } from "vitest";
import { LAUNCHER, recordId } from "../../support/sandbox.ts";
import { eventually, onTerminal, solo } from "../../support/scratch.ts";
import { connectionString, githubToken } from "../../support/tokens.ts";

test("the raw preview is the exact bytes, and publishing twice changes nothing", () => {
  const ana = solo();
  const id = ana.note("Größe 金額", "--why", `Token ${githubToken()} leaked`, "--evidence", "row 7");
  const preview = ana.ok("publish", id, "--yes", "--raw");
  const blob = ana.git("show", `${ana.ownRef}:entries/${id}.json`);
  expect(preview).toContain(`${blob}\n`);
  expect(preview).toContain(ana.sandbox.remote.url);
  expect(JSON.parse(blob).body).toEqual({ summary: "Größe 金額", why: "Token [REDACTED:github-token] leaked" });
  expect(ana.json("show", id)).toMatchObject({
    scope: "shared",
    body: { evidence: "row 7" },
    private_fields: ["evidence"],
  });
  expect(ana.read(`.git/logbook/private/${id}.json`)).toContain(githubToken());

  const [tip, audit] = [ana.git("rev-parse", ana.ownRef), ana.read(".git/logbook/audit.log")];
  expect(audit).toMatch(new RegExp(`^\\d{4}-\\d\\d-\\d\\dT[\\d:]{8} publish ${id} -> ${ana.ownRef}\n$`));
  expect(ana.json("publish", id, id.slice(12))).toMatchObject({ published: [], already_published: [id] });
  expect([ana.git("rev-parse", ana.ownRef), ana.read(".git/logbook/audit.log")]).toEqual([tip, audit]);
  expect(ana.sandbox.remote.git("for-each-ref", "refs/logbook")).toBe("");
  expect(ana.json("status").unpushed).toBe(true);
});

test("only allowlisted fields leave; evidence and the writer's name only on request", () => {
  const ana = solo();
  const [plain, full] = [ana.note("Plain"), ana.note("Full", "--evidence", "row 7")];
  const file = `.git/logbook/private/${plain}.json`;
  const stored = JSON.parse(ana.read(file));
  const extra = { transcript: "canary" };
  ana.write({
    [file]: JSON.stringify({
      ...stored,
      ...extra,
      body: { ...stored.body, ...extra },
      anchor: { ...stored.anchor, ...extra },
    }),
  });
  ana.ok("publish", plain, "--yes");
  expect(JSON.stringify(ana.published(plain))).not.toContain("canary");
  expect(ana.published(plain).display).toBe("");
  ana.ok("init", "--attribution", "named");
  ana.ok("publish", full, "--yes", "--include-evidence");
  expect(ana.published(full)).toMatchObject({ display: "ana", body: { evidence: "row 7" } });
});

test("a secret in any field is in no object of the remote", () => {
  const ana = solo();
  const secret = connectionString("Zx9canary77");
  ana.configure({ deny: ["Project Falcon"] });
  ana.git("checkout", "--quiet", "-b", `fix/${githubToken()}`);
  ana.commit(`Use ${secret}`, { [`keys/${githubToken(1)}.txt`]: "x" });
  const fields = ["--topic", "--why", "--what", "--wrong", "--fix", "--ruled-out", "--evidence"].flatMap((flag) => [
    flag,
    secret,
  ]);
  const ids = [
    ana.note("About PROJECT  falcon", ...fields, "--paths", secret, "keys"),
    ana.note(`${"word ".repeat(12)}so ${githubToken(2)}`),
    ana.note(`${"word ".repeat(13)}the project falcon launch`),
  ];
  ana.ok("publish", ...ids, "--yes", "--include-evidence", "--push");
  const objects = ana.sandbox.remote.allObjects();
  expect(objects).toContain("[REDACTED:password]");
  expect(objects).not.toMatch(/canary|falcon|project|ghp_/i);
});

test("on a terminal it asks, and no is the default", () => {
  const ana = solo();
  const id = ana.note("Maybe");
  expect(onTerminal(ana, ["publish", id], { answer: "\n" })).toMatchObject({
    status: 1,
    stderr: expect.stringContaining("Nothing was published"),
  });
  expect(ana.allObjects()).not.toContain("Maybe");
  expect(onTerminal(ana, ["publish", id], { answer: "y\n" }).status).toBe(0);
  expect(ana.published(id).topic).toBe("Maybe");
});

test("a note that changes between preview and yes is not published", async () => {
  const ana = solo();
  const id = ana.note("As previewed");
  onTerminal(ana, ["--version"]);
  const terminal = ["--require", ana.sandbox.folder("terminal").path("tty.cjs")];
  const child = spawn(process.execPath, [...terminal, LAUNCHER, "publish", id], {
    ...ana.spawnOptions(),
    stdio: "pipe",
  });
  let said = "";
  child.stderr.on("data", (text) => (said += text));
  expect(await eventually(() => said.includes("Publish 1 note?"))).toBe(true);
  ana.ok("edit", id, "--why", "swapped");
  child.stdin.end("y\n");
  expect(await new Promise((done) => child.on("close", done))).toBe(1);
  expect(said).toContain("changed after the preview");
  expect(ana.allObjects()).not.toContain("swapped");
});

test("one unknown id publishes none of the others", () => {
  const ana = solo();
  expect(ana.error(["publish", ana.note("Good"), "ffffffff", "--yes"]).status).toBe(4);
  expect(ana.git("for-each-ref", "refs/logbook")).toBe("");
});

test("publishers that race all land, in few commits", async () => {
  const ana = solo();
  const ids = Array.from({ length: 12 }, (_, at) => ana.note(`Note ${at}`));
  const runs = await Promise.all(ids.map((id) => ana.start(["publish", id, "--yes"])));
  expect(runs.map(({ status, stderr }) => [status, stderr])).toEqual(ids.map(() => [0, ""]));
  expect(ana.git("ls-tree", "--name-only", `${ana.ownRef}:entries`).split("\n")).toEqual(
    ids.map((id) => `${id}.json`).sort(),
  );
  expect(Number(ana.git("rev-list", "--count", ana.ownRef))).toBeLessThanOrEqual(3);
  expect(ana.exec("git", ["fsck", "--strict", "--no-dangling"])).toMatchObject({ status: 0, stdout: "" });
});

test("many notes at once are written in process, as objects that git accepts", () => {
  const ana = solo();
  const ids = Array.from({ length: 11 }, () => recordId());
  for (const id of ids)
    ana.write({ [`.git/logbook/private/${id}.json`]: JSON.stringify({ id, body: { summary: `Café ${id}` } }) });
  expect(ana.json("publish", ...ids, "--yes").published).toEqual(ids);
  expect(ids.map((id) => ana.published(id).body.summary)).toEqual(ids.map((id) => `Café ${id}`));
  expect(ana.git("fsck", "--strict", "--no-dangling")).toBe("");
});
