import fc from "fast-check";
import { expect, test } from "vitest";
import * as edit from "../../src/tasks/markdown/edit-body.ts";
import { sectionContent, sectionsOf } from "../../src/tasks/markdown/sections.ts";

const BODY = "Intro.\n\n## Design\n\nWhy.\n\n### Storage\n\n```sh\n# no heading\n```\n\n## Notes\n\n> # quoted\n";
const paths = (body: string) => sectionsOf(body).map(({ path }) => path);

test("headings in code and quotes are none, underlined ones are, and a repeated path is numbered", () => {
  expect(paths(BODY)).toEqual(["Design", "Design/Storage", "Notes"]);
  expect(paths("Top\r\n===\r\n## `a/b` ##\r\n## Log\r\n## Log\r\n")).toEqual([
    "Top",
    "Top/`a/b`",
    "Top/Log",
    "Top/Log (2)",
  ]);
});

test("a section includes its subsections, and is found by the end of its path", () => {
  expect(sectionContent(BODY, "Design")).toBe("Why.\n\n### Storage\n\n```sh\n# no heading\n```");
  expect(sectionContent(BODY, "### storage")).toBe(sectionContent(BODY, "Design/Storage"));
  expect(() => sectionContent("## A\n### Log\n## B\n### Log\n", "Log")).toThrow("could mean 2 sections");
  expect(sectionContent("## A\n### Log\ninner\n## Log\nouter", "Log")).toBe("outer");
  expect(() => sectionContent(BODY, "age")).toThrow('no section "age"');
});

test("set replaces the subsections too, and append goes after them", () => {
  const set = "Intro.\n\n## Design\n\nNew.\n\n## Notes\n\n> # quoted\n";
  expect(edit.setSection(BODY, "Design", "New.")).toBe(set);
  expect(edit.setSection(BODY, "Design", "## Design\nNew.")).toBe(set);
  expect(edit.appendToSection(BODY, "Design", "Last.")).toBe(BODY.replace("## Notes", "Last.\n\n## Notes"));
  expect(() => edit.setSection(BODY, "Design", "```js\nopen")).toThrow("left open");
});

test.each([
  ["before", "Design", ["New", "Design", "Design/Storage", "Notes"]],
  ["after", "Design", ["Design", "Design/Storage", "New", "Notes"]],
  ["firstChild", "Design", ["Design", "Design/New", "Design/Storage", "Notes"]],
  ["lastChild", "Design", ["Design", "Design/Storage", "Design/New", "Notes"]],
  ["firstChild", "Notes", ["Design", "Design/Storage", "Notes", "Notes/New"]],
  ["firstChild", undefined, ["New", "Design", "Design/Storage", "Notes"]],
  ["after", "", ["Design", "Design/Storage", "Notes", "New"]],
])("insert %s %s", (position, path, expected) => {
  const body = edit.insertSection(BODY, { heading: "## New", position, path, body: "Text." });
  expect(paths(body)).toEqual(expected);
  expect(sectionContent(body, "New")).toBe("Text.");
  expect(edit.deleteSection(body, "New")).toBe(BODY);
});

test("a move keeps heading levels, and refuses to go nowhere or into itself", () => {
  expect(paths(edit.moveSection(BODY, "Storage", { after: "Notes" }))).toEqual(["Design", "Notes", "Notes/Storage"]);
  expect(paths(edit.moveSection(BODY, "Notes", { before: "Design" }))).toEqual(["Notes", "Design", "Design/Storage"]);
  expect(() => edit.moveSection(BODY, "Design", { after: "Storage" })).toThrow("part of the section");
  expect(() => edit.moveSection(BODY, "Design", {})).toThrow("exactly one");
  expect(() => edit.insertSection("###### Deep", { heading: "X", position: "lastChild", path: "Deep" })).toThrow("six");
});

test("a replacement is literal, and its text must occur once", () => {
  expect(edit.replaceOnce("a.b", ".", "$&$'")).toBe("a$&$'b");
  expect(() => edit.replaceOnce("aaa", "aa", "")).toThrow("more than once");
  for (const absent of ["x", ""]) expect(() => edit.replaceOnce("aaa", absent, "")).toThrow("does not hold");
});

test("every section has a name of its own, and no move or append loses a line", () => {
  const block = fc.oneof(
    fc
      .tuple(fc.integer({ min: 1, max: 4 }), fc.constantFrom("A", "B", "A (2)", "A/B", "é"))
      .map(([depth, title]) => `${"#".repeat(depth)} ${title}`),
    fc.constantFrom("text", "- item\n  # inside", "```\n# code\n```", "    # indented", "Under\n---"),
  );
  const lines = (body: string) => body.split("\n").filter(Boolean).sort();
  const property = fc.property(fc.array(block), fc.nat(), fc.nat(), (blocks, from, to) => {
    const body = ["# Start", ...blocks, "# End"].join("\n\n");
    const sections = sectionsOf(body);
    expect(new Set(paths(body)).size).toBe(sections.length);
    const [moved, target] = [from, to].map((at) => sections[at % sections.length]);
    const appended = edit.appendToSection(body, moved.path, "added");
    expect(sectionContent(appended, moved.path)).toMatch(/added$/);
    expect(lines(appended)).toEqual(lines(`${body}\nadded`));
    fc.pre(target.start < moved.start || target.start >= moved.end);
    expect(lines(edit.moveSection(body, moved.path, { after: target.path }))).toEqual(lines(body));
  });
  fc.assert(property, { seed: 6, numRuns: 200 });
});
