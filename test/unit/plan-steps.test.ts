import fs from "node:fs";
import fc from "fast-check";
import { expect, test } from "vitest";
import expected from "../../fixtures/plans/expected.json";
import { parsePlan } from "../../src/tasks/capture/plan-steps.ts";

const sample = (name: string) => fs.readFileSync(`fixtures/plans/${name}.md`, "utf8");
const titles = (plan: string) => parsePlan(plan).steps.map(({ title }) => title);

test.each(Object.entries(expected))("the steps of %s", (name, steps) => {
  expect(titles(sample(name))).toEqual(steps);
  expect(parsePlan(`\uFEFF${sample(name).replaceAll("\n", "\r\n")}`)).toEqual(parsePlan(sample(name)));
});

test("a step keeps its detail but not its code, and the plan its title", () => {
  const { title, steps } = parsePlan(sample("numbered-headings"));
  expect(title).toBe("Retry failed uploads");
  expect(steps[0].body).toBe("Back off twice.\n\n- Keep the partial upload\n");
  expect(parsePlan(sample("bold-steps")).steps[1].body).toBe("On `created_at`.\n");
  expect(parsePlan(sample("tasks-with-substeps")).title).toBe("Invoice Export");
  expect(parsePlan(sample("key-changes")).steps.map(({ body }) => body)).toEqual([
    "Add a `RateLimiter` class backed by Redis. It is keyed by API key.\n",
    "",
    "- burst\n- refill rate\n",
  ]);
});

test("an oversized plan is refused", () => {
  expect(() => parsePlan("1. Add one\n".repeat(30_000))).toThrow("over 256 KiB");
  expect(() => parsePlan(`${"- ".repeat(5000)}x`)).toThrow("nested too deeply");
});

test("whatever the style of the steps and whatever surrounds them, the steps are found", () => {
  const word = fc.constantFrom("cache", "index", "résumé", "route", "risk", "context", "v2.1", "plan");
  const step = fc.tuple(fc.constantFrom("Add", "Rework", "Untangle"), word, word).map((words) => words.join(" the "));
  const style = fc.constantFrom(
    (text, n) => `${n}. ${text}`,
    (text, n) => `${n}) **${text}**: and more`,
    (text) => `- [ ] ${text}.`,
    (text) => `* ${text}`,
    (text, n) => `- Task ${n}: ${text}`,
    (text, n) => `### Step ${n} — ${text}\n\n- Add a detail\n\n\`\`\`\n1. Add code\n\`\`\`\n`,
    (text, n) => `### ${n}. ${text}\n\n1. Add a detail\n`,
    (text, n) => `**TASK ${n}:** ${text}\n`,
  );
  const asides = fc
    .subarray(["Context", "RISKS", "Open Questions", "Out of scope", "Test plan", "Critical files", "Current state"])
    .map((names) => names.map((name) => `## ${name}\n\n1. Add a decoy\n\n### Add another\n`));
  const heading = fc.constantFrom("Steps", "Implementation Plan", "Proposed changes", "TODO", "Approach");
  const property = fc.property(
    fc.array(step, { minLength: 1 }),
    style,
    heading,
    asides,
    asides,
    (steps, write, name, before, after) => {
      const written = steps.map((text, at) => write(text, at + 1));
      expect(titles(["# A title\n", ...before, `## ${name}\n`, ...written, "", ...after].join("\n"))).toEqual(steps);
    },
  );
  fc.assert(property, { seed: 6, numRuns: 200 });
});

test("any text gives titles of one short, well-formed line", () => {
  const piece = fc.oneof(
    fc.constantFrom("\n", "\n\n", "# ", "## Steps", "1. ", "- ", "  ", "**", "`", "```", "[x] ", "Task 1:", "\ud83d"),
    fc.string({ unit: "binary" }),
    fc.lorem({ maxCount: 40 }),
  );
  const property = fc.property(fc.array(piece, { maxLength: 40, size: "max" }), (pieces) =>
    titles(`1. ${pieces.join("")}`).every((title) => /^[^\n]{1,120}$/u.test(title) && title.isWellFormed()),
  );
  fc.assert(property, { seed: 6, numRuns: 400 });
});
