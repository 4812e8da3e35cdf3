import fc from "fast-check";
import { expect, test } from "vitest";
import { markupOf } from "../../src/recall/browse/markup.ts";
import { sanitise } from "../../src/trust/sanitise.ts";

const flat = (nodes) =>
  nodes.map((node) => (typeof node === "string" ? node : `{${node.tag} ${flat(node.children)}}`)).join("");

test.each([
  ["# Plan\r\n\r\n1. use `merge`\r\n2. **now**", "{h3 Plan}{ol {li {p use {code merge}}}{li {p {strong now}}}}"],
  ["```sql\nselect `a`\n```", "{pre select `a`}"],
  [sanitise("```sql\nselect *, *\n```"), "{pre select *, *}"],
  ["[docs](javascript:alert(1)) ![x](//a.example/x.png)", "{p docs (javascript:alert(1)) ![x](//a.example/x.png)}"],
  ["<script>alert(1)</script>\n\na <b>c", "{p <script>alert(1)</script>}{p a <b>c}"],
  ["a&#x202e;b &amp; c", "{p ab & c}"],
  ["| a | b |\n|---|---|\n| 1 | 2 |", "{pre | a | b |\n|---|---|\n| 1 | 2 |}"],
])("Markdown %j", (markdown, expected) => expect(flat(markupOf(markdown))).toBe(expected));

test("deep nesting ends in text, and no word is lost", () => {
  expect(flat(markupOf(`${">".repeat(500)} deep`))).toMatch(/^(?:\{blockquote ){16}>+ deep\}+$/);
  const marks = fc.constantFrom("# ", "> ", "- ", "*", "`", "\n", "\n\n", "[", "]", "<", "    ", "|");
  const property = fc.property(fc.array(marks), fc.array(marks), (before, after) => {
    const text = `${before.join("")} word ${after.join("")}`;
    // What follows a fence on its line names a language.
    fc.pre(!text.includes("```"));
    expect(flat(markupOf(text))).toContain("word");
  });
  fc.assert(property, { seed: 20, numRuns: 200 });
});
