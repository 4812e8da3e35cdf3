import fc from "fast-check";
import { fromMarkdown } from "mdast-util-from-markdown";
import { expect, test } from "vitest";
import { codeText, plainText } from "../../src/cli/render/markdown.ts";

const PIECES = [
  ..."< > ` `` ``` \\ | * _ ~ [ ] ( ) ! & # @ $ : a 1 - <!--".split(" "),
  ...[" ", "\n", "\r\n\n", "<img src=x>", "![a](b)", "[a]: b", "@octocat", "&#64;ana", "Closes #12", "GH-3", "!7"],
  ...["https://example.com", "www.example.com", "`code`", "\n/close"],
];
const hostile = fc.array(fc.constantFrom(...PIECES), { maxLength: 12 }).map((pieces) => pieces.join(""));

test("whatever the text, it parses as one line of words and code, with no mention, link or cell border", () => {
  const check = (first: string, second: string) => {
    const markdown = `Start ${plainText(first)} and ${codeText(second)} end`;
    expect(markdown).not.toMatch(/[|\n\r]/);
    const [paragraph, ...others] = fromMarkdown(markdown).children;
    expect(others).toEqual([]);
    for (const { type, value } of paragraph.children) {
      expect(["text", "inlineCode"]).toContain(type);
      if (type === "text") expect(value).not.toMatch(/@\w|[#!]\d|GH-\d|:\/\/|\bwww\.\w/);
    }
  };
  fc.assert(fc.property(hostile, hostile, check), { seed: 7, numRuns: 3000 });
});

test("ordinary text reads as it was written", () => {
  const text = "fct_revenue was 3% too high (since 1.2); see `a < b` - it's fine!";
  expect(plainText(text)).toBe(text);
  expect(fromMarkdown(plainText("Map<K, V> & a|b *c* `open")).children[0].children).toMatchObject([
    { value: "Map<K, V> & a|b *c* `open" },
  ]);
});
