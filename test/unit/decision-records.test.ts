import { expect, test } from "vitest";
import { readDecisionRecord } from "../../src/index/reasons/decision-record.ts";

const nygard = (status: string) =>
  `# 3. Keep money in cents\n\nDate: 2024-03-01\n\n## Status\n\n${status}\n\n## Context\n\nFloats lose cents, because they are binary.\n\n## Decision\n\nStore integers in \`src/money.ts\`.\n\n## Consequences\n\nDisplay must divide.\n`;

const MADR = `# Keep money in cents

## Context and Problem Statement

Floats lose cents.

## Considered Options

* Integers
* Decimals

## Decision Outcome

Chosen option: "Integers", because every database has them.

### Consequences

* Good, because sums are exact
`;

test("Nygard's form, however it was saved", () => {
  const record = readDecisionRecord(nygard("Accepted"));
  expect(record).toMatchObject({
    status: "accepted",
    date: new Date(2024, 2, 1).getTime(),
    brief: {
      summary: "Keep money in cents",
      why: "Floats lose cents, because they are binary.",
      decided: "Store integers in `src/money.ts`.",
    },
    mentions: ["src/money.ts"],
  });
  const forms = [
    (text) => text.replaceAll("\n", "\r\n"),
    (text) => text.replace(/^## (\w+)/gm, (_all, name) => `## ${name.toUpperCase()}:`),
    (text) => text.replace(/^## (\w+)/gm, "$1\n------"),
    (text) => text.replace(/^## (\w+)/gm, "**$1**"),
    (text) => text.replace(/^#+/gm, (marks) => "=".repeat(marks.length)),
    (text) => `\n\n${text.replace("# 3.", "# ADR-0003:")}`,
  ];
  for (const form of forms) expect(readDecisionRecord(form(nygard("Accepted")))).toEqual(record);
});

test("MADR's form", () => {
  expect(readDecisionRecord(MADR)).toMatchObject({
    status: "accepted",
    brief: { decided: 'Chosen option: "Integers", because every database has them.', ruled_out: "Decimals" },
  });
});

test.each([
  [nygard("Superceded by [5. Decimals](0005-decimals.md)"), "superseded"],
  [nygard("Accepted\n\nSuperseded by [5](0005.md)"), "superseded"],
  [nygard("~~Accepted~~ Deprecated"), "deprecated"],
  [nygard("REJECTED"), "rejected"],
  [nygard("Proposed"), "proposed"],
  [nygard("Accepted\n\nSupersedes [2. Drop the rejected floats](0002-rejected-floats.md)"), "accepted"],
  [nygard("Accepted\n\n<!-- proposed | rejected | superseded -->"), "accepted"],
  [`---\nstatus: "superseded by ADR-0005"\n---\n${MADR}`, "superseded"],
  [`---\nstatus: accepted\nsuperseded_by: 5\n---\n${MADR}`, "superseded"],
  [`---\nstatus: accepted\nsuperseded_by:\ndate: 2024-03-01\n---\n${MADR}`, "accepted"],
  [MADR.replace("\n\n", "\n\n* Status: rejected\n\n"), "rejected"],
  [MADR.replace("\n\n", "\n\n**Status:** Superseded\n\n"), "superseded"],
  [MADR.replace("\n\n", "\n\n| Status | Withdrawn |\n\n"), "rejected"],
  ["# Use cents\n\n- Status: accepted\n\nFloats lose them.\n", "accepted"],
])("status %#", (text, status) => {
  expect(readDecisionRecord(text)?.status).toBe(status);
});

test("a record names those that it replaces, and an index of records is none", () => {
  expect(readDecisionRecord(nygard("Accepted\n\nSupercedes [2. Floats](0002-floats.md)"))?.supersedes).toEqual([2]);
  expect(readDecisionRecord("# Decisions\n\n* [Keep money in cents](0003.md)\n")).toBeUndefined();
});
