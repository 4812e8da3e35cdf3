import { spawnSync } from "node:child_process";
import { test as anyTest, expect } from "vitest";
import { entries, type Folder } from "../../support/sandbox.ts";
import { scratch } from "../../support/scratch.ts";

// `npm test` needs only Node and git. CI installs ssh-keygen, and there these never skip.
const test = anyTest.skipIf(!process.env.CI && spawnSync("ssh-keygen", ["-?"]).error !== undefined);

const SIGNERS = ".logbook/allowed_signers";
const ON_MODEL = ["--paths", "fct_revenue.sql"];

function land(clone: Folder, files = {}) {
  clone.commit("Change the signers", files);
  clone.git("push", "--quiet", "origin", "HEAD:main");
}

function refresh(clone: Folder) {
  clone.git("pull", "--quiet");
  clone.ok("sync", "--fetch-only");
}

const standings = (reader: Folder) =>
  Object.fromEntries(
    reader.json("list").map(({ topic, author }) => [topic, `${author.trust}${author.verified ? ", verified" : ""}`]),
  );

/** Ana published a note, and enrolled afterwards. */
function enrolledTeam() {
  const sandbox = scratch();
  const [ana, ben] = sandbox.team("ana", "ben");
  const id = ana.share("Genuine", ...ON_MODEL);
  ana.ok("key", "enroll");
  ana.ok("sync");
  land(ana);
  refresh(ben);
  return { sandbox, ana, ben, id };
}

test("once a user is enrolled, a ref under their id that they did not sign is an impostor", () => {
  const { sandbox, ana, ben } = enrolledTeam();
  expect(ana.json("key", "enroll")).toMatchObject({ created: false, added: false });
  expect(ana.read(SIGNERS)).toMatch(new RegExp(`^${ana.config.user} namespaces="git" ssh-ed25519 \\S+ \\S+\n$`));
  ben.share("Not enrolled");
  expect(ben.json("verify")).toMatchObject({ ok: true });

  const unsigned = sandbox.clone("unsigned", "ana");
  expect(unsigned.run(["publish", unsigned.note("Unsigned", ...ON_MODEL), "--yes", "--push"]).stderr).toContain(
    "impostor",
  );
  const ownKey = sandbox.clone("own-key", "ana");
  ownKey.ok("key", "enroll");
  ownKey.share("Other key", ...ON_MODEL);
  ownKey.git("checkout", "--quiet", "-b", "proposal");
  ownKey.commit("Let me in");
  ownKey.git("push", "--quiet", "origin", "proposal");

  refresh(ben);
  ben.git("checkout", "--quiet", "proposal");
  ben.ok("trust", "ana@example.com");
  expect(standings(ben)).toEqual({
    Genuine: "trusted, verified",
    "Not enrolled": "self",
    Unsigned: "impostor",
    "Other key": "impostor",
  });
  expect(ben.prompt("fct_revenue").match(/^- \w+/gm)).toEqual(["- Genuine"]);
  expect(ben.run(["verify"])).toMatchObject({
    status: 1,
    stdout: expect.stringMatching(/impostor .* it is not signed/),
  });
  for (const command of [["list"], ["query", "unsigned"], ["status"], ["doctor"]])
    expect(ben.ok(...command)).toContain("impostor");
  ana.ok("sync");
  expect(standings(ana).Unsigned).toBe("impostor");
});

test("an impostor who writes over the ref buries nothing, and the writer signs none of it", () => {
  const { sandbox, ana, ben, id } = enrolledTeam();
  const [oldRef, genuine] = [ana.ownRef, ana.git("rev-parse", ana.ownRef)];
  const forged = entries({ topic: "Forged", body: { why: "w" }, anchor: { paths: ["fct_revenue.sql"] } });
  sandbox.remote.forgeRef(
    oldRef,
    { ...forged, [`entries/${id}.json`]: null, [`tombstones/${id}.json`]: "{}" },
    genuine,
  );
  ben.ok("sync");
  expect(standings(ben)).toEqual({ Genuine: "committer, verified", Forged: "impostor" });

  expect(ana.ok("sync")).toContain("moved to a new device id");
  expect(ana.git("log", "--patch", ana.ownRef)).not.toContain("Forged");
  sandbox.remote.git("update-ref", "-d", oldRef);
  ben.ok("sync");
  expect(standings(ben)).toEqual({ Genuine: "committer, verified" });
  expect(ben.json("verify").refs).toMatchObject([{ device: ana.config.device, verdict: "verified" }]);
});

test("a signed commit is worth nothing under another ref, and a signed commit of code is no ref", () => {
  const { sandbox, ana, ben } = enrolledTeam();
  const prefix = `refs/logbook/log/${ana.config.user}`;
  sandbox.remote.git("update-ref", `${prefix}/aa`, ana.ownRef);
  const signing = ["-c", "gpg.format=ssh", "-c", `user.signingkey=${ana.path(".git/logbook/signing_key")}`];
  ana.git(
    "push",
    "--quiet",
    "origin",
    `${ana.git(...signing, "commit-tree", "-S", "-m", "Code", `${ana.ownRef}^{tree}`)}:${prefix}/bb`,
  );
  ben.ok("sync");
  const { refs } = JSON.parse(ben.run(["verify", "--json"]).stdout);
  expect(Object.fromEntries(refs.map(({ device, verdict }) => [device, verdict]))).toEqual({
    aa: "impostor",
    bb: "impostor",
    [ana.config.device]: "verified",
  });
  expect(standings(ben)).toEqual({ Genuine: "committer, verified" });
});

test("a second device enrols with the user's own key; revoking never opens the door; adopt takes notes over", () => {
  const { sandbox, ana, ben, id } = enrolledTeam();
  const desktop = sandbox.clone("desktop", "ana");
  desktop.exec("ssh-keygen", ["-q", "-t", "ed25519", "-N", "", "-f", `${sandbox.env.HOME}/id`]);
  for (const setting of [
    ["gpg.format", "ssh"],
    ["user.signingkey", "~/id"],
  ])
    desktop.git("config", ...setting);
  expect(desktop.json("key", "enroll")).toMatchObject({ created: false, added: true, key: `${sandbox.env.HOME}/id` });
  desktop.share("From the desktop");
  const [, desktopLine] = desktop.read(SIGNERS).split("\n");

  // The laptop is lost. The file is saved on Windows, with the address in place of the id.
  land(desktop, { [SIGNERS]: `\uFEFF# keys\r\n\r\n${desktopLine.replace(ana.config.user, "Ana@Example.com")}\r\n` });
  refresh(ben);
  expect(standings(ben)).toEqual({ Genuine: "impostor", "From the desktop": "committer, verified" });
  expect(desktop.run(["key", "adopt"])).toMatchObject({
    status: 1,
    stdout: expect.stringContaining("Summary    Genuine"),
  });
  expect(desktop.json("key", "adopt", "--yes", "--push").adopted).toEqual([id]);
  refresh(ben);
  expect(ben.json("show", id)).toMatchObject({
    author: { verified: true, device: desktop.config.device },
    clashes: [],
  });

  land(desktop, { [SIGNERS]: null });
  for (const reader of [ben, sandbox.clone("newcomer")]) {
    refresh(reader);
    expect(standings(reader)).toEqual({ Genuine: "impostor", "From the desktop": "impostor" });
  }
});

test("a key that cannot sign is refused before anything changes", () => {
  const [ana] = scratch().team("ana");
  expect(ana.error(["key", "enroll", "--key", "absent"]).status).toBe(1);
  expect([ana.git("status", "--porcelain"), ana.config.signing_key]).toEqual(["", undefined]);
});

test("policy can require signatures", () => {
  const { ana, ben } = enrolledTeam();
  ben.share("Unsigned", ...ON_MODEL);
  land(ana, { ".logbook/policy.json": '{"require_signatures": true}' });
  ana.ok("sync");
  expect(standings(ana).Unsigned).toBe("untrusted");
  expect(ana.prompt("fct_revenue")).not.toContain("Unsigned");
  refresh(ben);
  expect(ben.prompt("fct_revenue")).toContain("Genuine");
  expect(ben.error(["publish", ben.note("More"), "--yes"]).code).toBe("signature-required");
});
