import fc from "fast-check";
import { expect, test } from "vitest";
import { fold, widthOf } from "../../src/cli/fold.ts";
import { taskLines } from "../../src/cli/render/tasks.ts";
import { styleFor } from "../../src/cli/style.ts";

test.each([
  ["One two three four five six seven", ["One two three four five", "six seven"]],
  ["  - One two three four five six", ["  - One two three four", "    five six"]],
  ["\u001b[1m! hooks\u001b[22m  one two three four", ["\u001b[1m! hooks\u001b[22m  one two three", "         four"]],
  ["Mend it, then run `logbook sync`.", ["Mend it, then run", "`logbook sync`."]],
  ["日本語のタスク 日本語のタスク", ["日本語のタスク", "日本語のタスク"]],
])("%j is folded between words", (line, lines) => expect(fold(line, 24)).toEqual(lines));

test.each([
  "Try: logbook note --summary 'one two three'",
  '    "why": "one two three four five six"',
  "(logbook post-commit) </dev/null >/dev/null 2>&1 &",
  "+One line that setup would add to a file",
])("%j stays whole", (line) => expect(fold(line, 24)).toEqual([line]));

test("folding loses and adds nothing but spaces", () => {
  const line = fc.string({ unit: fc.constantFrom("word", " ", "  ", "`", "- ", "語", "🙂"), size: "medium" });
  const keeps = (text: string) => fold(text, 20).join("").replaceAll(" ", "") === text.replaceAll(" ", "");
  fc.assert(fc.property(line, keeps), { seed: 1 });
});

test("columns of tasks line up in any script", () => {
  const tasks = ["retry", "日本語のタスク"].map((slug) => ({
    slug,
    title: "T",
    status: "pending",
    priority: 3,
    tags: [],
    not_ready: null,
    ready: true,
  }));
  const starts = taskLines(tasks, styleFor({}), 80).map((line) => widthOf(line.split("P3")[0]));
  expect(starts).toEqual([16, 16]);
});
