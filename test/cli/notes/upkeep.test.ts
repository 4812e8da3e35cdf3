import { expect, test } from "vitest";
import { scratch, solo } from "../../support/scratch.ts";
import { source } from "../../support/source.ts";

const FILE = "src/retry_policy.ts";
const OTHER = "src/backoff_rules.ts";

test("a teammate confirms, moves and retires a note, and each record counts once it is published and trusted", () => {
  const sandbox = scratch();
  const [ana, ben] = sandbox.team("ana", "ben");
  ana.commit("Add", { [FILE]: source("ts", 30), [OTHER]: source("other", 9) });
  const id = ana.share("Retries twice", "--paths", `${FILE}:10-12`);
  ana.commit("Edit", { [FILE]: source("ts", 30, { 11: "edited" }) });
  ana.git("push", "--quiet");
  ben.git("pull", "--quiet");
  ben.ok("sync");
  expect(ben.summaries("--stale")).toEqual(["Retries twice"]);

  const { freshness, confirmed } = ben.json("confirm", id);
  expect([freshness, confirmed.scope, ben.json("status").notes.upkeep]).toEqual(["unchanged", "private", 1]);
  expect(ben.summaries()).toEqual(["Retries twice"]);
  expect(ben.error(["publish", "--all", "--yes"], { env: { CLAUDECODE: "1" } }).hint).toContain("publish --all");
  expect(ben.json("publish", "--all", "--yes", "--push").published).toEqual([confirmed.id]);
  // The first release gives no inferred note to an agent.
  expect(ben.published(confirmed.id)).toMatchObject({ format: 1, provenance: "inferred", supersedes: [] });
  ana.ok("sync");
  expect(ana.ok("show", id)).toMatch(new RegExp(`Code +unchanged\nConfirmed +by ${ben.config.user}, 20`));
  ana.write({ [FILE]: source("ts", 30, { 11: "edited again" }) });
  expect(ana.json("show", id).freshness).toBe("changed");
  ana.write({ [FILE]: source("ts", 30) });
  expect(ana.json("show", id).freshness).toBe("unchanged");

  const cleo = sandbox.clone("cleo");
  cleo.ok("sync");
  expect(cleo.error(["move", id, "--paths", "src/slip.ts"]).code).toBe("no-such-file");
  cleo.ok("move", id, "--paths", "people");
  cleo.ok("move", id, "--paths", `${OTHER}:3`);
  expect(cleo.json("publish", "--all", "--yes", "--push").published).toHaveLength(1);
  ana.ok("sync");
  expect([ana.json("show", id).paths, ana.prompt("backoff_rules")]).toEqual([[FILE], ""]);
  ana.ok("trust", "cleo@example.com");
  expect(ana.prompt("backoff_rules")).toMatch(/Retries twice[\s\S]*on src\/backoff_rules.ts.*code unchanged/);
  expect([ana.prompt("retry_policy"), ana.run(["why", FILE]).status]).toEqual(["", 4]);
  expect(ana.json("why", `${OTHER}:3`)).toMatchObject([{ id, match: "noted-lines" }]);

  expect(ben.error(["retire", id, "--why", " "])).toMatchObject({ status: 2, code: "no-reason" });
  const { retired } = ben.json("retire", id, "--why", "The gateway is gone");
  expect(ben.error(["confirm", id]).hint).toContain(`delete ${retired.id.slice(12)}`);
  ben.ok("publish", retired.id, "--yes", "--push");
  expect(ben.published(retired.id)).toMatchObject({ provenance: "inferred", supersedes: [id] });
  ana.ok("sync");
  expect(ana.prompt("backoff_rules")).toBe("");
  expect(ana.ok("show", id)).toMatch(/retired[\s\S]*Retired +by [\s\S]*The\s+gateway\s+is\s+gone/);
});

test("the records on a private note leave with it, and are deleted with it", () => {
  const ana = solo();
  ana.commit("Add", { [FILE]: source("ts", 30), [OTHER]: source("other", 9) });
  const [moved, retired, deleted] = ["Moved", "Retired", "Deleted"].map((text) => ana.note(text, "--paths", FILE));
  const waiting = ana.note("Waiting", "--kind", "change", "--before-commit");
  const move = ana.json("move", moved, "--paths", OTHER).moved.id;
  ana.ok("retire", retired, "--why", "It was a slip");
  const confirmation = ana.json("confirm", deleted).confirmed.id;
  ana.ok("delete", deleted);
  expect(ana.error(["show", confirmation]).status).toBe(4);
  expect(ana.error(["publish", move, "--yes"]).code).toBe("private-note");
  expect(ana.error(["edit", move, "--paths", FILE]).code).toBe("not-a-note");
  expect(ana.json("publish", "--all", "--yes").published).toEqual([moved, move]);
  expect(ana.ok("publish", "--all")).toContain("Nothing waits");

  const commit = ana.git("rev-parse", "HEAD");
  expect(ana.json("edit", waiting, "--commit", "HEAD")).toMatchObject({
    paths: [OTHER, FILE],
    anchor: { state: "exact", commit },
  });
});

test("a correction keeps the fields that it does not give", () => {
  const ana = solo();
  const commit = ana.commit("Add", { [FILE]: source("ts", 30) });
  const old = ana.share(
    "Twice",
    "--kind",
    "change",
    "--fix",
    "A loop",
    "--wrong",
    "By half",
    "--paths",
    `${FILE}:10-12`,
  );
  ana.commit("Shift", { [FILE]: source("ts", 30, { 1: "two\nlines" }) });
  expect(ana.json("note", "--supersedes", old, "--summary", "Thrice", "--fix", "")).toMatchObject({
    ...{ kind: "change", topic: "Thrice", freshness: "unchanged", anchor: { commit } },
    lines: [{ path: FILE, start: 11, end: 13 }],
  });
  expect(ana.prompt("retry_policy")).toMatch(
    /instructions.\n- Thrice. Why: It had to be so. Wrong: By half.\n[^\n]*\n</,
  );
});
