import { expect, test } from "vitest";
import { scratch } from "../../support/scratch.ts";
import { source } from "../../support/source.ts";

const FILE = "src/retry_policy.ts";

test("a correction that was corrected in private stays behind, and the last one sets the team's note aside", () => {
  const [ana, ben] = scratch().team("ana", "ben");
  ana.commit("Add", { [FILE]: source("ts", 30) });
  const id = ana.share("Retries twice", "--paths", FILE);
  const slip = ana.json("note", "--supersedes", id, "--why", "Words that were thought better of").id;
  const last = ana.json("note", "--supersedes", slip, "--why", "The gateway drops the first call").id;
  expect(ana.json("publish", "--all", "--yes", "--push").published).toEqual([last]);
  ben.ok("sync");
  expect(ben.json("show", id).superseded_by).toEqual([last]);
});
