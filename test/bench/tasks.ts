// Times the task commands in turn with `node -e 0`, and prints ratios of medians.
import { parseArgs } from "node:util";
import { addActivity } from "../../src/tasks/edit/activity.ts";
import { addTask } from "../../src/tasks/edit/add.ts";
import { moveTask, startTask } from "../../src/tasks/edit/start-and-close.ts";
import { Sandbox } from "../support/sandbox.ts";
import { type Planner, planners } from "../support/tasks.ts";
import { generatedNotes } from "./corpus.ts";
import { compare, describeMachine, timed } from "./timing.ts";

const { values } = parseArgs({
  options: {
    tasks: { type: "string", default: "10000" },
    runs: { type: "string", default: "21" },
    keep: { type: "boolean" },
  },
});
const CEILING = 5;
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

const sandbox = new Sandbox();
const team = planners(sandbox.team("ana", "ben", "cem", "dia"));
const [reader, ...writers] = team;
const share = texts.length / team.length;
for (const [at, writer] of writers.entries()) await writer.share(...(await fill(writer, at * share, (at + 1) * share)));
await fill(reader, writers.length * share, texts.length);
const clone = reader.folder;
const firstSync = timed(() => clone.ok("sync")).milliseconds;
const slugs = await reader.slugs();
if (slugs.length !== texts.length) throw new Error(`${slugs.length} tasks arrived, of ${texts.length}`);

const cases: { name: string; ceiling?: number; before?: (run: number) => unknown; args?: string[] }[] = [
  { name: "task next", ceiling: CEILING },
  { name: "task list", ceiling: 6 },
  { name: "status", ceiling: CEILING },
  { name: "task list --json" },
  { name: "task next, first after a commit", args: ["task", "next"], before: () => clone.commit("More") },
  { name: "context", ceiling: CEILING },
  { name: "task tree", ceiling: CEILING },
  { name: "task check", ceiling: CEILING },
  { name: "task find", ceiling: CEILING, args: ["task", "find", ...texts[5].topic.split(" ").slice(0, 3)] },
  { name: "task add More", ceiling: CEILING },
  { name: "task show", ceiling: CEILING, args: ["task", "show", slugs[slugs.length >> 1]] },
  { name: "task start", ceiling: CEILING },
  { name: "sync" },
];

console.log(`${slugs.length} tasks: a quarter private, the rest from three teammates; ${describeMachine(clone)}`);
console.log(`First sync: ${(firstSync / 1000).toFixed(1)} s\n`);
for (const { name, args = name.split(" "), ...rest } of cases)
  compare(clone, Number(values.runs), { name, ...rest, act: () => clone.ok(...args) });
if (values.keep) console.log(`\nThe repository is in ${clone.dir}`);
else sandbox.remove();
