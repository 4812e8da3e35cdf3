// How many notes a fresh clone places, over seeded random histories. With --repo, how notes last on a real one.
import { parseArgs } from "node:util";
import { countBy } from "../../src/platform/lists.ts";
import { measurePlacement } from "../support/histories.ts";
import { measureRealHistory } from "./real-history.ts";

const text = (usual?: string) => ({ type: "string", default: usual }) as const;
const { values } = parseArgs({
  options: {
    ...{ seed: text("1"), runs: text("100") },
    ...{ repo: text(), tip: text("HEAD"), ext: text(".js"), later: text("1000"), notes: text("200") },
    ...{ settle: text(), format: text(), verbose: { type: "boolean" } },
  },
});
if (values.repo) {
  measureRealHistory({ ...values, later: Number(values.later), notes: Number(values.notes) });
  process.exit();
}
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
