// What shows that a prompt is about this project, and not about any other.
import { expect, test } from "vitest";
import { familiarityOf, topicOf } from "../../src/recall/rank/topicality.ts";

function familiarity(term: string, pairsFound: number, written = 1e6) {
  const topic = topicOf(new Map([[term, 1]]), new Map([[term, 300]]), 3000, written);
  return familiarityOf(topic, pairsFound, 4, written);
}

test("a word of the project's own counts for more than one of the trade that the notes use as often", () => {
  expect(familiarity("coupon", 2)).toBeGreaterThan(1);
  expect(familiarity("buffer", 2)).toBeLessThan(0.8);
});

test("pairs of words that no note has count against a prompt, but hardly while little is written", () => {
  expect(familiarity("coupon", 0)).toBeLessThan(0.8);
  expect(familiarity("coupon", 0, 2000)).toBeGreaterThan(0.95);
});
