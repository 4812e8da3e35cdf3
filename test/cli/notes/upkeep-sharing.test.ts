import { expect, test } from "vitest";
import { scratch, solo } from "../../support/scratch.ts";
import { source } from "../../support/source.ts";

const FILE = "src/retry_policy.ts";

test("a correction that was corrected in private stays behind, and the last one sets the team's note aside", () => {
  const [ana, ben] = scratch().team("ana", "ben");
  ana.commit("Add", { [FILE]: source("ts", 30) });
  const id = ana.share("Retries twice", "--paths", FILE);
  const guess = ana.json("note", "--supersedes", id, "--why", "A guess").id;
  const dropped = ana.json("note", "--supersedes", guess, "--why", "Another guess").id;
  expect(ana.run(["retire", dropped, "--why", "It was wrong"]).stderr).toMatch(
    new RegExp(`^[^\n]*${id.slice(-8)}.*stands again.*\n$`),
  );
  expect(ana.json("show", id).superseded_by).toEqual([]);
  expect(ana.prompt(`Why does ${FILE} retry twice?`)).toContain("It had to be so");
  const slip = ana.json("note", "--supersedes", id, "--why", "Words that were thought better of").id;
  const last = ana.json("note", "--supersedes", slip, "--why", "The gateway drops the first call").id;
  expect(ana.json("publish", "--all", "--yes", "--push").published).toEqual([last]);
  ben.ok("sync");
  expect(ben.json("show", id).superseded_by).toEqual([last]);
});

test("retiring a commit's reason or a decision record of the default branch waits for review, and silences it for the team", () => {
  const [ana, ben] = scratch().team("ana", "ben");
  const commit = (what: string): string =>
    ana.commit(`Retry ${what}\n\nWhy: The gateway drops ${what}`, { [FILE]: source(what, 30) });
  const [first, copied] = [commit("calls"), commit("uploads")];
  const decide = (path: string): string => {
    ana.commit("Decide", {
      [path]: "# Use a queue\n\n## Status\n\nAccepted\n\n## Decision\n\nCron loses jobs, so we queue them.\n",
    });
    return ana.json("why", path).find(({ source }) => source !== "commit").id;
  };
  const decision = decide("docs/adr/0001-queue.md");
  ana.git("push", "--quiet");
  const unpushed = commit("refunds");
  for (const id of [decision, decide("docs/adr/0002-unpushed.md")]) ana.ok("retire", id, "--why", "Cron is back");
  ana.ok("backfill", `${first}..${copied}`);
  expect(ana.ok("retire", first, "--why", "It was never so")).toContain("tells your team");
  ana.ok("retire", copied, "--why", "Nor was this");
  ana.ok("retire", unpushed, "--why", "Nor this");
  expect(ana.json("review").items).toMatchObject(Array(3).fill({ type: "upkeep" }));
  expect(ana.json("publish", "--all", "--yes", "--push").published).toHaveLength(3);
  ben.git("pull", "--quiet");
  expect(ben.ok("sync")).toMatch(/No new notes[\s\S]*3 notes were confirmed, moved or retired/);
  expect(ben.ok("sync")).toContain("Nothing new");
  expect([first, copied].map((id) => ben.json("show", id).retired.why)).toEqual(["It was never so", "Nor was this"]);
  expect(ben.json("show", decision).retired.why).toBe("Cron is back");
});

test("a note that was confirmed after one of its files was deleted shows no file as renamed to another", () => {
  const ana = solo();
  ana.commit("Add", { "src/a.ts": source("a", 9), [FILE]: source("ts", 30) });
  const id = ana.note("Retries twice", "--paths", "src/a.ts", FILE);
  ana.git("rm", "--quiet", "src/a.ts");
  ana.git("commit", "--quiet", "--message", "Drop");
  ana.ok("confirm", id);
  expect(ana.ok("show", id)).toMatch(/Paths +src\/a.ts, since deleted or renamed\n +src\/retry_policy.ts\n/);
});

test("the copy that a maintainer vouches for lies where its writer moved the note", () => {
  const sandbox = scratch();
  const [ana] = sandbox.team("ana");
  ana.commit("Add", { [FILE]: source("ts", 30), "src/backoff.ts": source("other", 9) });
  ana.git("push", "--quiet");
  const cleo = sandbox.clone("cleo");
  const id = cleo.note("Retries twice", "--paths", FILE);
  cleo.ok("move", id, "--paths", "src/backoff.ts:3");
  cleo.ok("publish", id, "--yes", "--push");
  ana.ok("sync");
  const [copy] = ana.json("vouch", id, "--yes").published;
  expect(ana.json("show", copy)).toMatchObject({ paths: ["src/backoff.ts"], freshness: "unchanged" });
});
