import { setTimeout as sleep } from "node:timers/promises";
import { expect, test } from "vitest";
import { locateRepository } from "../../src/git/repository.ts";
import { mayHaveNotes } from "../../src/index/noted-files.ts";
import { storeDir } from "../../src/store/store.ts";
import { entries, type Folder } from "../support/sandbox.ts";
import { solo } from "../support/scratch.ts";

function maybe(clone: Folder, ...files: string[]) {
  const repo = locateRepository(clone.dir);
  return files.filter((file) => repo && mayHaveNotes(repo, storeDir(repo), file));
}

/** A stamp is not taken of what changed in the last few milliseconds. */
async function indexed(clone: Folder) {
  await sleep(40);
  clone.ok("list");
}

test("a file has no notes unless one is on it, on a folder above it or on a glob for it", async () => {
  const ana = solo();
  const on = (path: string) => ({ body: { why: "w" }, anchor: { paths: [path] } });
  ana.forgeRef(ana.ownRef, entries(on("src/Db.ts"), on("jobs"), on("models/**/*.sql"), on("**/*.tf"), on("etc/a*")));
  await indexed(ana);
  const noted = ["src/Db.ts", "src/db.ts", "jobs/a/b.py", "models/a/b.sql", "main.tf", "infra/main.tf", "etc/ab.c"];
  expect(maybe(ana, ...noted, "src/other.ts", "Db.ts", "models/a/b.yml", "jobs.py", "other/b.sql")).toEqual(noted);
});

test("whatever could bring a note makes every answer a maybe, until the index has seen it", async () => {
  const ana = solo();
  ana.commit("Files", { "a.sql": "select 1\n", "b.sql": "select 2\n" });
  const changes = {
    "a.sql": () => ana.note("Private", "--paths", "a.sql"),
    "b.sql": () => ana.forgeRef("refs/logbook-remote/origin/log/abcdef/01", entries({ anchor: { paths: ["b.sql"] } })),
    "c.sql": () => ana.commit("Rename", { "a.sql": null, "c.sql": "select 1\n" }),
  };
  expect(maybe(ana, "z.sql")).toEqual(["z.sql"]);
  for (const [file, change] of Object.entries(changes)) {
    await indexed(ana);
    expect(maybe(ana, file)).toEqual([]);
    change();
    expect(maybe(ana, file)).toEqual([file]);
    await indexed(ana);
    expect(maybe(ana, file)).toEqual([file]);
    // A list that files a note under its new path drops the summary, and the next one writes it.
    if (file === "c.sql") await indexed(ana);
    expect(maybe(ana, file, "z.sql")).toEqual([file]);
  }
  ana.write({ ".git/logbook/index.paths": "damaged" });
  expect(maybe(ana, "z.sql")).toEqual(["z.sql"]);
});
