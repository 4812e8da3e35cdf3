// Whatever an importer is given, it yields well-formed values or names a fault. It never throws anything else.
import fc from "fast-check";
import { expect, test } from "vitest";
import { eventOf } from "../../src/importers/changelog.ts";
import { readDate } from "../../src/importers/dates.ts";
import { Problems } from "../../src/importers/problems.ts";
import { parseInbox } from "../../src/importers/state-folders/inbox-file.ts";
import { parseTaskFile } from "../../src/importers/state-folders/task-file.ts";
import { parseWorklog } from "../../src/importers/worklog/read.ts";

const RUNS = { seed: 2026, numRuns: 300 };

const date = fc.constantFrom("2026-04-16", "31/02/2026", "03/04/2026", "9999-99-99", "1 May 1969", "2026-04-16T25:61Z");
const piece = fc.oneof(
  fc.constantFrom("\n", "\r\n", "# ", "- ", " — ", "---\n", "```", "Created: ", "Blocked: ", "Priority: ", "Tags: #"),
  date,
  fc.string({ unit: "grapheme", maxLength: 8 }),
);
const text = fc.array(piece, { maxLength: 25 }).map((pieces) => pieces.join(""));
const cell = fc.oneof(text, date, fc.integer({ min: -1, max: 3 }), fc.double(), fc.constant(null));
const rowOf = (...columns: string[]) =>
  fc.record(Object.fromEntries(columns.map((column) => [column, cell])), { requiredKeys: [] });

test("a task file has a title and a time, and loses no word of its notes", () => {
  const property = fc.property(text, (head) => {
    const file = {
      where: "a.md",
      name: "a",
      folder: "queued",
      text: `${head}\n\n## Notes\n\ncanary`,
      modified: 1,
    } as const;
    const task = parseTaskFile(file, new Problems());
    expect(task.title).not.toBe("");
    expect(task.created).toBeGreaterThanOrEqual(0);
    expect(task.body).toContain("canary");
  });
  fc.assert(property, RUNS);
});

test("each inbox line has a key of its own, a time and one line of text", () => {
  const property = fc.property(text, (some) => {
    const lines = parseInbox(
      { where: "inbox.md", text: `${some}\n- twice\n- twice`, modified: 1 },
      false,
      new Problems(),
    );
    expect(new Set(lines.map(({ key }) => key)).size).toBe(lines.length);
    expect(lines.slice(-2).map((line) => line.text)).toEqual(["twice", "twice"]);
    for (const line of lines) expect([line.at >= 0, /^.+$/.test(line.text)]).toEqual([true, true]);
  });
  fc.assert(property, RUNS);
});

test("a changelog event is whole, or its fault is named", () => {
  const property = fc.property(rowOf("id", "timestamp", "event_type", "iteration", "summary", "files"), (line) => {
    const problems = new Problems();
    const event = problems.attempt("line 1", () => eventOf(line));
    expect(problems.list).toHaveLength(event ? 0 : 1);
    if (event) expect([event.id !== "", Date.parse(event.timestamp) >= 0]).toEqual([true, true]);
  });
  fc.assert(property, RUNS);
});

test("each worklog row becomes a task, whatever its columns hold", () => {
  const tables = fc.record({
    task: fc.array(rowOf("id", "slug", "parent_id", "title", "priority", "created_at", "closed_at"), { maxLength: 4 }),
    dep: fc.array(rowOf("task_id", "blocked_by_id"), { maxLength: 3 }),
    decision: fc.array(rowOf("id", "task_id", "ts", "decision_md"), { maxLength: 3 }),
  });
  const property = fc.property(tables, (rows) => {
    const { tasks } = parseWorklog(new Map(Object.entries(rows)), "tasks.db", new Problems());
    expect(tasks).toHaveLength(rows.task.length);
    for (const { created, priority = 3 } of tasks)
      expect([created >= 0, [1, 2, 3, 4, 5].includes(priority)]).toEqual([true, true]);
  });
  fc.assert(property, RUNS);
});

test("an instant is read back from any zone's spelling of it", () => {
  const instant = fc.integer({ min: 1e9, max: 4e9 }).map((seconds) => seconds * 1000);
  const property = fc.property(instant, fc.integer({ min: -12, max: 14 }), (time, hours) => {
    const zone = `${hours < 0 ? "-" : "+"}${String(Math.abs(hours)).padStart(2, "0")}:00`;
    expect(readDate(new Date(time + hours * 3_600_000).toISOString().replace("Z", zone))).toBe(time);
  });
  fc.assert(property, RUNS);
});
