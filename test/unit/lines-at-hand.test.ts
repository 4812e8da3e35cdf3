import { expect, test } from "vitest";
import { commandMatcher } from "../../src/journal/shell/command-glob.ts";
import { placesIn } from "../../src/journal/shell/failure.ts";
import { alignLines } from "../../src/platform/align-lines.ts";
import { linesAtHand } from "../../src/recall/inject/lines-at-hand.ts";

const FILE =
  "import os\n\nclass A:\n    def one(self):\n        x = 1\n        return x\n\n    def two(self):\n        y = 1\n        return y\n";
const line = (start: number, end = start) => [{ start, end }];

test.each([
  ["an edit that has been made", "y = 1", "y = 2", true],
  ["one that has yet to be", "y = 1", "y = 2", false],
  ["a deletion", "        y = 1\n", "", true],
  ["a line made the twin of another", "y = 1", "x = 1", true],
])("%s is found in the file as it was", (_kind, oldText, newText, isMade) => {
  const now = isMade ? FILE.replace(oldText, newText) : FILE;
  const atHand = linesAtHand(now, [{ oldText, newText }], () => FILE);
  expect(atHand).toEqual({ text: FILE, changed: line(9), insertedAfter: [], lines: line(9), function: line(8, 11) });
});

test("the lines around a change are seen, and not changed", () => {
  const edit = { oldText: "x = 1\r\n        return x", newText: "x = 1\r\n        return -x" };
  const atHand = linesAtHand(FILE.replace("return x", "return -x"), [edit], () => undefined);
  expect(atHand).toMatchObject({ changed: line(6), lines: line(5, 6), function: line(4, 7) });
});

test.each([
  ["x = 1\n        return x", "x = 1\n        check()\n        return x", [5]],
  ["        x = 1", "        x = 1\n        check()", [5]],
  ["        x = 1\n", "        check()\n        x = 1\n", [4]],
  ["        x = 1", "        x = 2\n        check()", []],
])("%j to %j puts new lines after %j", (oldText, newText, after) => {
  const atHand = linesAtHand(FILE.replace(oldText, newText), [{ oldText, newText }], () => FILE);
  expect(atHand.insertedAfter).toEqual(after);
});

test("lines are found again through moves, twins and indentation", () => {
  expect(alignLines(["b", "}", "new", "  a", "}"], ["a", "}", "b", "}"])).toEqual([2, 3, -1, 0, 1]);
});

test.each([
  ["dbt build*", "cd x && uv run dbt build --select a", true],
  ["dbt build", "DBT_TARGET=prod dbt build -s a | tee log", true],
  ["dbt build", "dbt builder", false],
  ["uv run *", "cd x; uv run pytest", true],
  ["git push *", "git push", true],
  ["git push*--force*", "bash -lc 'git push origin --force-with-lease'", true],
  ["terraform apply", "/usr/bin/terraform apply", true],
  ["./deploy.sh *", "./deploy.sh prod", true],
  ["rm -r? *", "sudo rm -rf build", true],
  ["curl * | sh", "cd x && curl -s a.example | sh", true],
  ["dbt build*", "echo 'dbt build'", false],
  ["dbt build*", "git commit -m 'a && dbt build'", false],
  ["git push*--force*", "git -C shop --no-pager -c a=b push --force", true],
  ["git push", "git -C push status", false],
  ["npm (install)", "npm install", false],
])("the glob %s on %s", (glob, command, matches) => {
  expect(commandMatcher(command)(glob)).toBe(matches);
});

test.each([
  ['  File "/srv/app/pay.py", line 12, in total', "/srv/app/pay.py"],
  ["    at total (src/pay.ts:12:5)\n    at run (node_modules/a/b.js:3:1)", "src/pay.ts"],
  ["src/pay.ts(12,5): error TS2345", "src/pay.ts"],
  ["\u001b[31m --> src/pay.rs:12:5\u001b[0m", "src/pay.rs"],
  ["    at file:///srv/pay.mjs:12:5", "/srv/pay.mjs"],
])("the place in %j", (trace, file) => {
  expect(placesIn(trace)).toEqual([{ file, line: 12 }]);
});
