// What a long real history costs, beside git's own work on it: npm run bench:history -- <git dir> <file:line>
import fs from "node:fs";
import { ClaudeSession } from "../support/agent.ts";
import { Sandbox } from "../support/sandbox.ts";
import { gitIn } from "./replay/cases.ts";
import { cloneAt } from "./replay/clone.ts";
import { compare, describeMachine, median, timed, weighed } from "./timing.ts";

const [source, target] = process.argv.slice(2);
if (!target) throw new Error("Give the git directory of a clone, and a file with a line, such as lib/url.c:200.");
const [file, line] = [target.split(":")[0], Number(target.split(":")[1])];
const sandbox = new Sandbox();
const clone = cloneAt(sandbox, source, gitIn(source)("rev-parse", "HEAD").trim());
const timeOf = (...args: string[]) => median([1, 2, 3].map(() => timed(() => clone.git(...args)).milliseconds));
const times = (ours: number, base: number) =>
  `${(ours / base).toFixed(1)}x  (${ours.toFixed(0)} ms against ${base.toFixed(0)})`;

async function settled() {
  do await new Promise((done) => setTimeout(done, 500));
  while (["catch-up", "warm"].some((job) => fs.existsSync(clone.path(`.git/logbook/${job}.lock`))));
}

console.log(`${clone.git("rev-list", "--count", "HEAD")} commits; ${describeMachine(clone)}\n`);
const [log, blame] = [
  timeOf("log", "--name-only", "--output", sandbox.folder("home").path("log")),
  timeOf("blame", "-s", file),
];
const setup = timed(() => clone.ok("setup", "--yes", "--agent", "claude-code")).milliseconds;
const backfill = timed(() => clone.ok("backfill")).milliseconds;
console.log(`setup alone: ${setup.toFixed(0)} ms`);
console.log(`setup and backfill, against git log --name-only: ${times(setup + backfill, log)}`);
const why = weighed(clone, (env) => clone.run(["why", target], { env }));
console.log(`The first why, against git blame: ${times(why.milliseconds, blame)}, ${why.megabytes} MB`);
await settled();
console.log(`The index: ${(fs.statSync(clone.path(".git/logbook/index.db")).size / 1e6).toFixed(0)} MB\n`);

const subjects = clone.git("log", "-200", "--format=%s").split("\n");
const prompt = (run: number) => clone.prompt(subjects[run * 7]);
const read = () => new ClaudeSession(clone).readLines(file, line, line + 80);
const commit = (run: number) => clone.commit("More", { "new.txt": `${run}\n` });
read();
// Each prompt may leave files to be warmed, which would compete with the hooks that are timed.
for (let run = 0; run < 21; run++) {
  prompt(run);
  if (run % 3 === 0 || fs.existsSync(clone.path(".git/logbook/warm.lock"))) await settled();
}
compare(clone, 21, { name: "Read hook that injects, with the history known", ceiling: 3, act: read, prints: true });
compare(clone, 21, { name: "Prompt hook that injects", ceiling: 2.5, act: prompt, prints: true });
compare(clone, 21, { name: "The same, first after a commit", ceiling: 4, before: commit, act: prompt });
await settled();
sandbox.remove();
