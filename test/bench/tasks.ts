// Times every task command in turn with `node -e 0`, at each size of backlog, and prints ratios of medians.
import { parseArgs } from "node:util";
import { writePreviewed } from "../../src/sharing/publish/publish.ts";
import { planTaskPublish } from "../../src/sharing/publish/publish-tasks.ts";
import { addActivity } from "../../src/tasks/edit/activity.ts";
import { addTask } from "../../src/tasks/edit/add.ts";
import { moveTask, startTask } from "../../src/tasks/edit/start-and-close.ts";
import { Sandbox } from "../support/sandbox.ts";
import { type Planner, planners } from "../support/tasks.ts";
import { generatedNotes } from "./corpus.ts";
import { describeMachine, median, startNode, timed } from "./timing.ts";

const { values } = parseArgs({
  options: {
    tasks: { type: "string", default: "1000,10000" },
    runs: { type: "string", default: "7" },
    only: { type: "string", default: "" },
    keep: { type: "boolean" },
  },
});
const CEILING = 5;
const sizes = values.tasks.split(",").map(Number);
const texts = generatedNotes(Math.max(...sizes));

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

/** Without the second plan that checks the first, which would take as long again. */
async function publishAll({ store }: Planner, ids: string[]) {
  await writePreviewed(store, await planTaskPublish(store, ids, {}));
}

/** The reader has a quarter of the tasks, and has published half of those. */
async function teamWith(size: number) {
  const sandbox = new Sandbox();
  const [reader, ...writers] = planners(sandbox.team("ana", "ben", "cem", "dia"));
  const share = size / 4;
  const theirs: string[][] = [];
  for (const [at, writer] of writers.entries()) {
    theirs.push(await fill(writer, at * share, (at + 1) * share));
    await publishAll(writer, theirs[at]);
    // A sync would also make each writer read the others' tasks.
    writer.folder.git("push", "--quiet", "origin", writer.folder.ownRef);
  }
  const ours = await fill(reader, 3 * share, size);
  await publishAll(reader, ours.slice(0, share / 2));
  for (const at of [11, 22, 33]) reader.folder.commit(texts[at].topic);
  const firstSync = timed(() => reader.folder.ok("sync")).milliseconds;
  const { length } = await reader.tasks();
  if (length !== size) throw new Error(`${length} tasks arrived, of ${size}`);
  console.log(`${size} tasks: the first sync took ${(firstSync / 1000).toFixed(1)} s`);
  return { sandbox, clone: reader.folder, writer: writers[0], theirs: theirs[0], ours: ours.slice(share / 2) };
}

type Team = Awaited<ReturnType<typeof teamWith>>;

interface Case {
  /** The command, up to any comma. */
  name: string;
  args?: (team: Team, run: number) => string[];
  /** Not timed. */
  before?: (team: Team, run: number) => unknown;
  /** Null for none. */
  ceiling?: number | null;
}

/** A teammate's open task that each run has to itself. */
const task = ({ theirs }: Team, run: number) => theirs[10 * run + 3];
const on =
  (...more: string[]) =>
  (team: Team, run: number) => [task(team, run), ...more];

const CASES: Case[] = [
  { name: "task next" },
  { name: "task next, first after a commit", before: ({ clone }) => clone.commit("More") },
  {
    name: "task next, first after a fetch",
    before({ clone, sandbox }) {
      const teammate = sandbox.folder("dia");
      teammate.commit("More");
      teammate.git("push", "--quiet", "origin", "main");
      clone.git("fetch", "--quiet");
    },
  },
  { name: "task on-deck" },
  { name: "task list", ceiling: 6 },
  { name: "task list --json", ceiling: null },
  { name: "task tree" },
  { name: "task find", args: () => texts[5].topic.split(" ").slice(0, 3) },
  { name: "task check" },
  { name: "status" },
  { name: "context" },
  { name: "task show", args: on() },
  { name: "task history", args: on() },
  { name: "task add", args: (_team, run) => [`More work ${run}`] },
  { name: "task edit", args: on("--priority", "1", "--title", "Another title") },
  { name: "task log", args: on("It is half done") },
  { name: "task link", args: on("https://example.com/plan") },
  { name: "task decide", args: on("Five megabytes", "--why", "The proxy refuses more") },
  { name: "task block", args: on("The vendor has not answered") },
  { name: "task unblock", args: on() },
  { name: "task pause", args: on() },
  { name: "task resume", args: on() },
  { name: "task done", args: on() },
  { name: "task start" },
  { name: "task abandon", args: ({ theirs }, run) => [theirs[10 * run + 4]] },
  { name: "task delete", args: ({ ours }, run) => [ours[10 * run + 4], "--yes"] },
  {
    name: "task capture plan.md",
    before: ({ clone }, run) =>
      clone.write({ "plan.md": `# Plan ${run}\n\n1. Add the route ${run}\n2. Test the upload ${run}\n` }),
  },
  { name: "task publish", args: ({ ours }, run) => [ours[10 * run + 3], "--yes"] },
  {
    name: "task export, after one change",
    args: ({ sandbox }) => ["--dir", `${sandbox.dir}/export`],
    before: (team, run) => team.clone.ok("task", "log", task(team, run), "It has changed"),
  },
  { name: "sync, nothing new", ceiling: null },
  {
    name: "sync, one change arrives",
    ceiling: null,
    async before({ writer, theirs }, run) {
      await writer.update(theirs[10 * run + 5], { title: `A new title ${run}` });
      await writer.publish(theirs[10 * run + 5]);
      writer.folder.git("push", "--quiet", "--force", "origin", writer.folder.ownRef);
    },
  },
  {
    name: "sync, one change leaves",
    ceiling: null,
    before: ({ clone, theirs }, run) => clone.ok("task", "edit", theirs[10 * run + 6], "--priority", "1"),
  },
];

/** The first run is left out: it may compile code, or write every file of an export. */
async function ratioOf(team: Team, { name, args, before }: Case) {
  const [bases, times]: number[][] = [[], []];
  for (let run = 0; run <= Number(values.runs); run++) {
    await before?.(team, run);
    const words = [...name.split(",")[0].split(" "), ...(args?.(team, run) ?? [])];
    bases.push(timed(() => startNode(team.clone)).milliseconds);
    times.push(timed(() => team.clone.ok(...words)).milliseconds);
  }
  return { ratio: median(times.slice(1)) / median(bases.slice(1)), milliseconds: median(times.slice(1)) };
}

const teams: Team[] = [];
for (const size of sizes) teams.push(await teamWith(size));
const commands = teams[0].clone.ok("task", "--help").match(/(?<=^ {2})[a-z][a-z-]+(?=[ |])/gm) ?? [];
const untimed = commands.filter(
  (one) => !["help", "logbook"].includes(one) && !CASES.some(({ name }) => name.split(/[ ,]/)[1] === one),
);
if (untimed.length > 0) throw new Error(`No case times ${untimed.join(", ")}`);

console.log(
  `${describeMachine(teams[0].clone)}\n\n${"".padEnd(34)}${sizes.map((size) => `${size} tasks`.padStart(18)).join("")}`,
);
for (const one of CASES.filter(({ name }) => new RegExp(values.only).test(name))) {
  const { name, ceiling = CEILING } = one;
  let [line, isOver] = [name.padEnd(34), false];
  for (const team of teams) {
    const { ratio, milliseconds } = await ratioOf(team, one);
    line += `${ratio.toFixed(2)}x (${milliseconds.toFixed(0)} ms)`.padStart(18);
    isOver ||= ceiling !== null && ratio > ceiling;
  }
  console.log(isOver ? `${line}  over its ceiling of ${ceiling}x` : line);
}
for (const { sandbox, clone } of teams) {
  if (values.keep) console.log(`A repository is in ${clone.dir}`);
  else sandbox.remove();
}
