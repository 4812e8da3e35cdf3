// Times the task commands in turn with `node -e 0`, and prints ratios of medians. It fails if one is over its budget.
import os from "node:os";
import { parseArgs } from "node:util";
import { addActivity } from "../../src/tasks/activity.ts";
import { addTask } from "../../src/tasks/add.ts";
import { moveTask, startTask } from "../../src/tasks/progress.ts";
import { Sandbox } from "../support/sandbox.ts";
import { type Planner, planners } from "../support/tasks.ts";
import { generatedNotes } from "./corpus.ts";

const { values } = parseArgs({
  options: {
    tasks: { type: "string", default: "10000" },
    runs: { type: "string", default: "21" },
    keep: { type: "boolean" },
  },
});
const BUDGET = 5;
const texts = generatedNotes(Number(values.tasks));

/** Nine in ten stay open, which is the hard case for a list. */
function fill(planner: Planner, from: number, to: number) {
  return planner.batch((edit) => {
    const ids: string[] = [];
    for (let at = from; at < to; at++) {
      const { id } = addTask(edit, {
        title: texts[at].topic,
        body: texts[at].why,
        priority: 1 + (at % 5),
        tags: [["bug", "perf", "docs"][at % 3]],
        parent: at % 4 === 0 ? ids.at(-2) : undefined,
        blockedBy: at % 7 === 0 ? ids.slice(-1) : [],
      });
      if (at % 5 === 0) addActivity(edit, id, { text: texts[at].topic });
      if (at % 10 === 0) moveTask(edit, id, "done");
      if (at % 100 === 1) startTask(edit, id);
      ids.push(id);
    }
    return ids;
  });
}

function timed(work: () => unknown) {
  const start = performance.now();
  work();
  return performance.now() - start;
}

const median = (numbers: number[]) => numbers.toSorted((a, b) => a - b)[numbers.length >> 1];

const sandbox = new Sandbox();
const team = planners(sandbox.team("ana", "ben", "cem", "dia"));
const [reader, ...writers] = team;
const share = texts.length / team.length;
for (const [at, writer] of writers.entries()) await writer.share(...(await fill(writer, at * share, (at + 1) * share)));
await fill(reader, writers.length * share, texts.length);
const clone = reader.folder;
const firstSync = timed(() => clone.ok("sync"));
const slugs = await reader.slugs();
if (slugs.length !== texts.length) throw new Error(`${slugs.length} tasks arrived, of ${texts.length}`);

const cases: { name: string; budget?: number; before?: (run: number) => unknown; args?: string[] }[] = [
  { name: "task next", budget: BUDGET },
  { name: "task list", budget: BUDGET },
  { name: "status", budget: BUDGET },
  { name: "task list --json" },
  { name: "task next, first after a commit", args: ["task", "next"], before: () => clone.commit("More") },
  { name: "context" },
  { name: "task show", args: ["task", "show", slugs[slugs.length >> 1]] },
  { name: "task start" },
  { name: "sync" },
];

const machine = `${os.availableParallelism()} cores, Node ${process.version}, ${clone.git("version")}`;
console.log(`${slugs.length} tasks: a quarter private, the rest from three teammates; ${machine}`);
console.log(`First sync: ${(firstSync / 1000).toFixed(1)} s\n`);
for (const { name, budget, before, args = name.split(" ") } of cases) {
  const samples = Array.from({ length: Number(values.runs) }, (_, run) => {
    before?.(run);
    return { bare: timed(() => clone.exec(process.execPath, ["-e", "0"])), ours: timed(() => clone.ok(...args)) };
  });
  const [bare, ours] = [median(samples.map(({ bare }) => bare)), median(samples.map(({ ours }) => ours))];
  const isOver = budget !== undefined && ours / bare > budget;
  const figures = `${(ours / bare).toFixed(2)}x  (${ours.toFixed(0)} ms against ${bare.toFixed(0)})`;
  console.log(`${name.padEnd(34)} ${figures}${isOver ? `  over its budget of ${budget}x` : ""}`);
  if (isOver) process.exitCode = 1;
}
if (values.keep) console.log(`\nThe repository is in ${clone.dir}`);
else sandbox.remove();
