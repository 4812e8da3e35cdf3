import { expect, test } from "vitest";
import { layOutMargin } from "../../src/viewer/page/margin-layout.ts";

/** Each reason is its stretches, as `1-3 9-9`. Places are `line:reason`. */
test.each([
  ["a reason with no lines is above the file", [""], "0:0", ""],
  ["a card is beside the longest stretch, and the far one has a mention", ["1-2 50-60"], "50:0", "1:0"],
  ["a stretch straight after its card has none", ["1-9 12-13"], "1:0", ""],
  ["a long stretch is named again", ["1-70"], "1:0", "31:0 61:0"],
  ["a mention goes below another's card, or nowhere", ["1-1", "2-12 80-99", "3-4 200-209"], "1:0 80:1 200:2", "11:1"],
  ["mentions are a line apart", ["1-1 50-59", "2-3 80-89"], "50:0 80:1", "1:0 3:1"],
])("%s", (_name, typed, cards, mentions) => {
  const reasons = typed.map((text) => ({
    lines: [...text.matchAll(/(\d+)-(\d+)/g)].map(([, start, end]) => ({ start: Number(start), end: Number(end) })),
  }));
  const layout = layOutMargin(reasons);
  const spelt = (places) => [...places].map(([line, one]) => `${line}:${reasons.indexOf([one].flat()[0])}`).join(" ");
  expect([spelt(layout.cards), spelt(layout.mentions)]).toEqual([cards, mentions]);
});
