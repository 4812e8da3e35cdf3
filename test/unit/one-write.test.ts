import { expect, test } from "vitest";
import { openDatabase } from "../../src/index/sqlite.ts";
import { scratch } from "../support/scratch.ts";

test("of transactions that are written as one, those that succeed are kept, also when the work stops", async () => {
  const folder = scratch().folder("index");
  folder.write({ "index.db": "" });
  const [ours, theirs] = await Promise.all([1, 2].map(() => openDatabase(folder.path("index.db"), 0)));
  ours.exec("CREATE TABLE numbers (value INTEGER)");
  const stored = () => theirs.column("value", "SELECT value FROM numbers");
  const add = (value: number, fails = false) =>
    ours.transaction(() => {
      ours.run("INSERT INTO numbers VALUES (?)", value);
      if (fails) throw new Error("out of time");
    });
  const work = () => {
    expect(() => add(1, true)).toThrow();
    add(2);
    add(3);
    expect(stored()).toEqual([]);
    add(4, true);
  };
  expect(() => ours.inOneWrite(work)).toThrow("out of time");
  add(5);
  expect(stored()).toEqual([2, 3, 5]);
  for (const database of [ours, theirs]) database.close();
});
