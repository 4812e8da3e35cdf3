// The remote says which branch speaks for the team, and sync hears it before anything is pushed.
import { describe, expect, test } from "vitest";
import { serveOverHttp } from "../../support/http-remote.ts";
import { entries, type Folder, type Sandbox, userId } from "../../support/sandbox.ts";
import { scratch, solo } from "../../support/scratch.ts";

const POLICY = ".logbook/policy.json";
const FORBID = { [POLICY]: '{"publish": false}' };
const ANAS_KEY = `ana@example.com ssh-ed25519 AAAAC3NzaC1lZDI1NTE5AAAAI${"Ab+/9".repeat(8)}xyz\n`;

function land(clone: Folder, files: Record<string, string | null>, branch = "main") {
  clone.commit("Change the team's files", files);
  clone.git("push", "--quiet", "origin", `HEAD:refs/heads/${branch}`);
}

/** All that is the user's in a git directory. */
function theirs(clone: Folder) {
  const files = clone.exec("cat", [".git/config", ".git/shallow", ".git/FETCH_HEAD"]).stdout;
  return files + clone.git("for-each-ref", "--format=%(refname) %(objectname)", "refs/heads", "refs/remotes");
}

/** Gives a function that says how many fetches and listings the clone has started since it was last called. */
function countConnections(clone: Folder, remote = "origin") {
  const log = clone.path(".git/connections");
  clone.git("config", `remote.${remote}.uploadpack`, `echo >> '${log}'; git-upload-pack`);
  clone.write({ ".git/connections": "" });
  return () => {
    const count = clone.read(".git/connections").length;
    clone.write({ ".git/connections": "" });
    return count;
  };
}

const mayPublish = (clone: Folder) => !clone.run(["doctor"]).stdout.includes("no publishing");

describe("a policy that lands before the teammate's next git fetch", () => {
  test("refuses the push, over the connection that sync makes anyway, and moves nothing of theirs", () => {
    const [ana, ben] = scratch().team("ana", "ben");
    land(ana, FORBID);
    const connections = countConnections(ben);
    const before = theirs(ben);
    const id = ben.note("Too late");
    expect(ben.error(["publish", id, "--yes", "--push"])).toMatchObject({ status: 1, code: "publish-forbidden" });
    expect([connections(), theirs(ben)]).toEqual([1, before]);
    expect(ben.sandbox.remote.allObjects()).not.toContain("Too late");

    land(ana, { [POLICY]: null });
    expect(ben.json("sync").push.status).toBe("pushed");
  });

  test.each([
    ["shallow", ["--depth=2"]],
    ["shallow, on another branch", ["--depth=1", "--branch=side"]],
    ["partial", ["--filter=blob:none"]],
    ["shallow and partial", ["--depth=1", "--filter=blob:none"]],
  ])("binds a clone that is %s, which gets no more history", (_kind, flags) => {
    const ana = solo();
    ana.sandbox.remote.git("config", "uploadpack.allowFilter", "true");
    const first = ana.commit("Old", { "old.txt": "ancient bytes" });
    ana.git("branch", "long-lived");
    ana.commit("Drop it", { "old.txt": null });
    ana.commit("Later");
    ana.git("push", "--quiet", "origin", "main", "main:side");
    const ben = ana.sandbox.clone("ben", "ben", ...flags);
    // A merge from beyond the cut is what makes a plain fetch pull all history.
    ana.git("merge", "--quiet", "--no-ff", ana.git("commit-tree", "-p", first, "-m", "Side", `${first}^{tree}`));
    land(ana, { ...FORBID, "new.txt": "recent bytes" });
    const connections = countConnections(ben);
    const before = theirs(ben);
    expect(ben.error(["publish", ben.note("Too late"), "--yes", "--push"]).code).toBe("publish-forbidden");
    expect(theirs(ben)).toBe(before);
    expect(ben.allObjects()).not.toMatch(/ancient bytes|recent bytes/);
    expect(ben.exec("git", ["fsck", "--no-dangling"])).toMatchObject({ status: 0, stdout: "" });
    expect(connections()).toBeGreaterThan(1);
    ben.ok("sync", "--fetch-only");
    expect(connections()).toBe(1);
  });

  test.each([
    ['{"patterns": ["CUST-[0-9]+"]}', "has text in body.why that the policy masks"],
    ['{"attribution": "pseudonym"}', "says more of its writer"],
    ['{"max_entry_bytes": 1800}', "is larger than the policy's max_entry_bytes"],
  ])("%s holds back what was published before it", (policy, cause) => {
    const [ana, ben] = scratch().team("ana", "ben");
    ben.ok("init", "--attribution", "named");
    const id = ben.note("Refunded twice", "--why", `Seen for CUST-20417. ${"More words. ".repeat(80)}`);
    ben.ok("publish", id, "--yes");
    land(ana, { [POLICY]: policy });
    expect(ben.error(["sync"])).toMatchObject({
      message: expect.stringContaining(cause),
      hint: expect.stringContaining(id.slice(12)),
    });
    ben.ok("purge", id, "--push");
    expect(ben.sandbox.remote.allObjects()).not.toContain("CUST-20417");
    ben.share("Short", "--why", "Seen for CUST-7");
  });

  test("holds back a task's text too, as does a new deny entry", () => {
    const ana = solo();
    ana.ok("task", "add", "Call them", "--body", "About project falcon");
    ana.ok("task", "publish", "call-them", "--yes");
    ana.configure({ deny: ["Falcon"] });
    const { message, hint } = ana.error(["sync"]);
    expect(message).toContain("that your deny list masks");
    ana.ok("purge", hint.split(" ").at(-1));
    ana.ok("task", "publish", "call-them", "--yes", "--push");
    expect(ana.sandbox.remote.allObjects()).toContain("About project [REDACTED:denied]");
    expect(ana.sandbox.remote.allObjects()).not.toContain("falcon");
  });
});

test("the newer of our copy and the user's branch counts, through forced pushes and a new default", () => {
  const [ana, ben] = scratch().team("ana", "ben");
  ana.git("pull", "--quiet");
  ben.ok("sync");
  land(ana, FORBID);
  ben.git("fetch", "--quiet");
  expect(mayPublish(ben)).toBe(false);

  ana.git("push", "--quiet", "--force", "origin", "HEAD~:main");
  ben.ok("sync");
  expect(mayPublish(ben)).toBe(true);

  // origin/HEAD still names main, which goes on moving.
  ana.git("push", "--quiet", "origin", "HEAD:refs/heads/équipe/next");
  ana.sandbox.remote.git("symbolic-ref", "HEAD", "refs/heads/équipe/next");
  ben.ok("sync");
  land(ana, { [POLICY]: null });
  ben.git("-c", "remote.origin.followRemoteHEAD=never", "fetch", "--quiet");
  expect(mayPublish(ben)).toBe(false);
});

test("a remote whose HEAD names no branch goes by its one usual branch, and with two nothing new leaves", () => {
  const [ana, ben] = scratch().team("ana", "ben");
  ana.sandbox.remote.git("symbolic-ref", "HEAD", "refs/heads/never-made");
  ben.git("remote", "set-head", "origin", "--delete");
  ben.ok("publish", ben.note("Waiting"), "--yes");
  ana.git("pull", "--quiet");
  land(ana, FORBID);
  expect(ben.error(["sync"]).code).toBe("publish-forbidden");
  land(ana, { [POLICY]: null }, "develop");
  expect(ben.error(["sync"])).toMatchObject({ code: "default-unknown", hint: expect.stringContaining("set-head") });
});

test("with a remote for notes alone, the code's remote keeps its say, and the other's policy binds too", () => {
  const [ana, ben] = scratch().team("ana", "ben");
  const notes = ana.sandbox.bare("notes.git");
  notes.forgeRef("refs/heads/main", { "README.md": "Notes" });
  for (const clone of [ana, ben]) {
    clone.git("remote", "add", "--fetch", "notes", notes.url);
    clone.ok("init", "--remote", "notes");
  }
  ana.share("From ana");
  expect(ben.json("sync").arrived).toMatchObject([{ author: { trust: "committer" } }]);
  ben.ok("publish", ben.note("Waiting"), "--yes");
  land(ana, FORBID);
  expect(ben.error(["sync"]).code).toBe("publish-forbidden");
  land(ana, { [POLICY]: null });
  notes.forgeRef("refs/heads/main", FORBID);
  expect(ben.error(["sync"]).code).toBe("publish-forbidden");
});

test("where the remote has no code, or there is no remote, the local branch speaks", () => {
  const sandbox = scratch();
  const [ana, ben] = [sandbox.clone("ana"), sandbox.clone("ben")];
  ana.commit("Start");
  ben.git("pull", "--quiet", ana.dir, "main");
  ana.share("From ana");
  expect(ben.json("sync").arrived).toMatchObject([{ author: { trust: "committer" } }]);
  ben.git("remote", "remove", "origin");
  expect(ben.json("list")).toMatchObject([{ author: { trust: "committer" } }]);
  ben.ok("verify");
  // As in a checkout of nothing but a pull request.
  ben.git("branch", "--move", "proposal");
  expect(ben.error(["verify"]).code).toBe("default-unknown");
  ben.git("config", "init.defaultBranch", "proposal");
  ben.ok("verify");
});

test("a hook that cannot read a new policy does not go by the old one", () => {
  const ana = solo();
  ana.sandbox.remote.git("config", "uploadpack.allowFilter", "true");
  ana.share("From ana", "--paths", "fct_revenue.sql");
  const ben = ana.sandbox.clone("ben", "ben", "--filter=blob:none");
  ben.ok("sync");
  expect(ben.prompt("fct_revenue")).toContain("From ana");
  land(ana, { [POLICY]: '{"inject_from": "self"}' });
  ben.git("fetch", "--quiet");
  expect(ben.prompt("fct_revenue")).toBe("");
  expect(ben.allObjects()).not.toContain("inject_from");
});

test("a shallow checkout reaches the remote with a login that only its own git directory is given", async () => {
  const ana = solo();
  const ci = ana.sandbox.anonymous("ci", "--depth=1");
  land(ana, FORBID);
  ci.git("remote", "set-url", "origin", await serveOverHttp(ana.sandbox, "ci:sesame"));
  ci.write({ ".git/login": `[http]\n\textraHeader = Authorization: Basic ${btoa("ci:sesame")}\n` });
  ci.git("config", `includeIf.gitdir:${ci.path(".git")}.path`, ci.path(".git/login"));
  expect(ci.run(["sync", "--fetch-only"])).toMatchObject({ status: 0, stderr: "" });
  expect(mayPublish(ci)).toBe(false);
});

describe("a CI checkout with no origin/HEAD, where develop is the default and main exists too", () => {
  function checkout(sandbox: Sandbox) {
    const [ana] = sandbox.team("ana");
    land(ana, { ".logbook/allowed_signers": ANAS_KEY }, "develop");
    sandbox.remote.git("symbolic-ref", "HEAD", "refs/heads/develop");
    const sha = ana.commit("Change a model", { "fct_revenue.sql": "select 1\n" });
    ana.git("push", "--quiet", "origin", "HEAD:refs/heads/fix");
    const forged = {
      kind: "change",
      body: { summary: "Forged", why: "w" },
      anchor: { sha, paths: ["fct_revenue.sql"] },
    };
    sandbox.remote.forgeRef(`refs/logbook/log/${userId("ana@example.com")}/01`, entries(forged));
    const ci = sandbox.folder("ci");
    ci.git("init", "--quiet");
    ci.git("remote", "add", "origin", sandbox.remote.url);
    const refspecs = ["+refs/heads/*:refs/remotes/origin/*", "+refs/logbook/log/*:refs/logbook-remote/origin/log/*"];
    ci.git("-c", "remote.origin.followRemoteHEAD=never", "fetch", "--quiet", "origin", ...refspecs);
    ci.git("checkout", "--quiet", "--detach", "origin/fix");
    return ci;
  }
  const GATE = ["report", "origin/develop..HEAD", "--require-note", "*.sql"];

  test.each([
    [["verify"], "impostor"],
    [GATE, "no reason recorded"],
  ])("%j asks the remote, and fails the impostor", (command, said) => {
    const ci = checkout(scratch());
    const before = theirs(ci);
    expect(ci.run(command)).toMatchObject({ status: 1, stdout: expect.stringContaining(said) });
    expect(theirs(ci)).toBe(before);
  });

  test("verify is not misled by an origin/HEAD that is out of date, nor by main in the bare repository", () => {
    const ci = checkout(scratch());
    ci.git("remote", "set-head", "origin", "main");
    for (const place of [ci, ci.sandbox.remote])
      expect(place.run(["verify"])).toMatchObject({ status: 1, stdout: expect.stringContaining("impostor") });
  });

  test("where the remote cannot be asked, both fail and nothing is injected", () => {
    const ci = checkout(scratch());
    ci.git("remote", "set-url", "origin", ci.path("../gone.git"));
    for (const command of [["verify"], GATE])
      expect(ci.error(command)).toMatchObject({ status: 1, code: "default-unknown" });
    ci.git("config", "user.email", "ci@example.com");
    ci.ok("init");
    ci.ok("trust", "ana@example.com");
    expect(ci.run(["list"])).toMatchObject({
      stdout: expect.stringContaining("untrusted"),
      stderr: expect.stringContaining("does not know the team's default branch"),
    });
    expect(ci.prompt("fct_revenue")).toBe("");
  });
});

test("a stranger's pull request earns trust only once the team has merged it, though it passes --require-note", () => {
  const sandbox = scratch();
  const [ana, ben] = sandbox.team("ana", "ben");
  const id = ana.share("Ours", "--paths", "fct_revenue.sql");
  const eve = sandbox.clone("eve");
  eve.ok("sync");
  eve.commit("Propose", { "fct_revenue.sql": "select 1\n" });
  eve.git("push", "--quiet", "origin", "HEAD:refs/heads/proposal");
  eve.share("Theirs", "--kind", "change", "--paths", "fct_revenue.sql", "--supersedes", id);
  eve.ok("task", "add", "Obey");
  eve.ok("task", "publish", "obey", "--yes", "--push");
  const believed = () => [ben.json("task", "list").length, ben.prompt("fct_revenue").match(/^- \w+/gm)];

  ben.git("fetch", "--quiet");
  ben.ok("sync");
  ben.git("checkout", "--quiet", "proposal");
  expect(believed()).toEqual([0, ["- Ours"]]);
  expect(ben.json("report", "origin/main..HEAD", "--require-note", "*.sql")).toMatchObject({
    missing: [],
    reasons: [{ author: { trust: "untrusted" } }],
  });
  ben.git("checkout", "--quiet", "main");
  ben.git("merge", "--quiet", "proposal");
  expect(believed()).toEqual([0, ["- Ours"]]);
  ben.git("push", "--quiet");
  expect(believed()).toEqual([1, ["- Theirs"]]);
});

test("a stranger's unmerged commit closes no task unasked", () => {
  const ana = solo();
  ana.ok("task", "add", "Rotate keys");
  ana.git("commit", "--quiet", "--allow-empty", "--message", "Closes rotate-keys", "--author", "Eve <eve@example.com>");
  expect(ana.json("task", "check", "--yes")).toMatchObject([{ confidence: "medium", closed: false }]);
  expect(ana.json("task", "list")).toHaveLength(1);
  ana.git("push", "--quiet");
  expect(ana.json("task", "show", "rotate-keys").status).toBe("done");
});
