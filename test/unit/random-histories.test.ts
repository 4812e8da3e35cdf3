import { expect, test } from "vitest";
import { measurePlacement } from "../support/histories.ts";

test("a fresh clone places at least 98% of landed notes, and none wrongly", async () => {
  const { outcomes, landed, placed, wrong } = await measurePlacement(2026, 10);
  expect(wrong).toEqual([]);
  expect(landed.length).toBeGreaterThan(50);
  expect(outcomes.length).toBeGreaterThan(landed.length);
  expect(placed.length / landed.length).toBeGreaterThanOrEqual(0.98);
}, 300_000);
