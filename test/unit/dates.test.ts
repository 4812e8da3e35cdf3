import { expect, test } from "vitest";
import { readDate, splitDate } from "../../src/importers/dates.ts";
import { Problems } from "../../src/importers/problems.ts";
import { parseTaskFile } from "../../src/importers/state-folders/task-file.ts";
import { parseTime } from "../../src/platform/dates.ts";

test.each([
  ...["2026-02-30T10:00", "2026-02-29", "2026-04-31 10:00Z", "31 Apr 2026", "31/02/2026", "2026-00-10", "0026-01-01"],
  ...["2026-02-03T25:00", "2026-02-03T24:30", "2026-02-03T10:60", "2026-02-03T10:00:61", "2026-02-03 13:00 pm"],
  ...["2026-02-03T10:00+25:00", "2026-02-03T10:00+01:75", "5 Decimal 2026", "Marching 5, 2026", "03/04/2026"],
])("%s is refused, typed or imported", (text) => {
  for (const read of [parseTime, readDate]) expect(() => read(text)).toThrow(expect.objectContaining({ exit: 2 }));
});

test.each(["5 dayz", "3 hourglasses", "2 weekends", "5m", "1 yearn", "-3d", "1.5d", "", "2026-02-03T10:00 soon"])(
  "%j is no age",
  (text) => {
    expect(() => parseTime(text)).toThrow("is not a date");
  },
);

test.each([
  ["2028-02-29T10:00Z", "2028-02-29T10:00:00.000Z"],
  ["2026-12-05 10:00:00 +0200", "2026-12-05T08:00:00.000Z"],
  ["2026-12-05t10:00:00.25-03:30", "2026-12-05T13:30:00.250Z"],
  ["2026-12-05 10:00+02", "2026-12-05T08:00:00.000Z"],
  ["Sept 5th, 2026 12:30 am UTC", "2026-09-05T00:30:00.000Z"],
  ["16/04/2026, 3:00pm GMT+1", "2026-04-16T14:00:00.000Z"],
  ["2026-12-31T24:00Z", "2027-01-01T00:00:00.000Z"],
])("%s is %s, typed or imported", (text, utc) => {
  expect([parseTime(text).start, readDate(text)]).toEqual([Date.parse(utc), Date.parse(utc)]);
});

test.each(["48h", "48 hrs", " 2 Days ago ", "2.days.ago", "2880min"])("%j is two days", (text) => {
  expect(parseTime(text, 1e12).start).toBe(1e12 - 2 * 86_400_000);
});

test("an imported line keeps what follows its date, and a file's name is no way round the calendar", () => {
  expect(splitDate("[2026-04-16 10:00] -10 rows")).toEqual({ at: +new Date(2026, 3, 16, 10), rest: "-10 rows" });
  const problems = new Problems();
  const file = { where: "a.md", name: "2026-02-30_late", folder: undefined, text: "# Late", modified: 5 };
  expect(parseTaskFile(file, problems).created).toBe(5);
  expect(problems.list).toMatchObject([{ message: expect.stringContaining("2026-02-30"), skipped: false }]);
});
