// How many notes a fresh clone places, over seeded random histories.
import { parseArgs } from "node:util";
import { countBy } from "../../src/platform/lists.ts";
import { measurePlacement } from "../support/histories.ts";

const { values } = parseArgs({
  options: { seed: { type: "string", default: "1" }, runs: { type: "string", default: "100" } },
});
const { outcomes, landed, placed, wrong } = await measurePlacement(Number(values.seed), Number(values.runs));

console.log(`${values.runs} histories, ${outcomes.length} notes, of which ${landed.length} landed`);
console.log(`Placed rightly: ${placed.length} (${((100 * placed.length) / landed.length).toFixed(1)}%)`);
console.log(
  `Placed wrongly: ${wrong.length}`,
  countBy(wrong, ({ history, landing, via }) => `history ${history}: ${landing} by ${via}`),
);
console.log(
  "Found by:",
  countBy(placed, ({ via }) => String(via)),
);
console.log(
  "Not found:",
  countBy(
    landed.filter(({ found }) => found === null),
    ({ landing }) => landing,
  ),
);
