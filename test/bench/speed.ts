// Times whole processes in turn with `node -e 0`, and prints ratios of medians.
import fs from "node:fs";
import { parseArgs } from "node:util";
import { ClaudeSession } from "../support/agent.ts";
import { entries, recordId, Sandbox, userId } from "../support/sandbox.ts";
import { buildRepository } from "./big-repository.ts";
import { bodyOf, type CorpusNote, DEFAULT_CORPUS, generatedNotes, readJsonLines } from "./corpus.ts";
import { type Case, compare, describeMachine, startNode, timed, weighed } from "./timing.ts";

const { values } = parseArgs({
  options: {
    notes: { type: "string", default: "10000" },
    runs: { type: "string", default: "21" },
    only: { type: "string", default: "" },
    keep: { type: "boolean" },
  },
});
const real = readJsonLines<CorpusNote>(DEFAULT_CORPUS, "notes.jsonl");
const texts = real ?? generatedNotes(3000);
const isLarge = Number(values.notes) > 10_000;

const sandbox = new Sandbox();
const { remote } = sandbox;
const { clone, ids } = buildRepository(sandbox, texts, Number(values.notes));
const files = clone.git("ls-files").split("\n");
const fileFor = (run: number) => files[(run * 37) % files.length];
let prompts = 0;
/** A new one each time, so that no run gains from the one before. */
const nextPrompt = () => texts[(++prompts * 131) % Math.min(texts.length, ids.length)].topic;
const longPrompt = (run: number) =>
  texts
    .slice(run * 40, run * 40 + 40)
    .map(({ why }) => why)
    .join("\n")
    .slice(0, 8000);

function measure(...cases: Case[]) {
  for (const one of cases) if (new RegExp(values.only).test(one.name)) compare(clone, Number(values.runs), one);
}

function weighPrompt(prompt: string) {
  const input = JSON.stringify({ session_id: recordId(), cwd: clone.dir, prompt });
  return weighed(clone, (env) => clone.run(["hook", "claude-code", "UserPromptSubmit"], { input, env }));
}

async function caughtUp() {
  do await new Promise((done) => setTimeout(done, 1000));
  while (fs.existsSync(clone.path(".git/logbook/catch-up.lock")));
}

console.log(`${ids.length} notes (${real ? "corpus" : "generated"} texts), 10000 commits, 20 writers`);
console.log(`${describeMachine(clone)}\n`);
const INDEX = ".git/logbook/index.db";
const cold = weighed(clone, (env) => clone.run(["list"], { env }));
const size = (fs.statSync(clone.path(INDEX)).size / 1e6).toFixed(0);
console.log(
  `Cold index: ${(cold.milliseconds / 1000).toFixed(1)} s, ${cold.megabytes} MB of memory, ${size} MB on disk`,
);
const injecting: Case = { name: "Prompt hook that injects", act: () => clone.prompt(nextPrompt()), prints: true };
// These notes carry no marks, like the Python tool's, so git is asked about each when it is first shown.
measure({ ...injecting, name: "Prompt hook, notes without marks" });
console.log(`Deriving all marks: ${(timed(() => clone.ok("reconcile")).milliseconds / 1000).toFixed(1)} s\n`);

const session = new ClaudeSession(clone);
let draft = "";
measure(
  { ...injecting, ceiling: 2.5 },
  {
    name: "Prompt hook, no match",
    ceiling: 1.5,
    act: () => clone.prompt("Make the checkout banner purple on tablets"),
    prints: false,
  },
  { name: "Prompt hook, chit-chat", ceiling: 1.5, act: () => clone.prompt("thanks, go ahead"), prints: false },
  { name: "Prompt hook, 8,000 characters", act: (run) => clone.prompt(longPrompt(run)) },
  {
    ...injecting,
    name: "Prompt hook, first after a new commit",
    ceiling: 4,
    before: (run) => clone.commit("More", { "new.txt": `${run}\n` }),
  },
  { name: "Journal hook, an edit", ceiling: 1.5, act: (run) => session.edit(`new/file${run}.ts`) },
  { name: "Journal hook, a test run", ceiling: 1.5, act: (run) => session.shell(`npm test -- part${run}`, run % 2) },
  {
    name: "Read hook, a file with no notes",
    ceiling: 1.5,
    act: (run) => session.read(`new/file${run}.ts`),
    prints: false,
  },
  {
    name: "Read hook that injects",
    ceiling: 3,
    act: (run) => new ClaudeSession(clone).read(fileFor(run)),
    prints: true,
  },
  {
    name: "Journal hook, an edit of a file with notes",
    act: (run) => new ClaudeSession(clone).edit(fileFor(run)),
    prints: true,
  },
  { name: "Session start", act: () => new ClaudeSession(clone).context("SessionStart-startup") },
  { name: "query", ceiling: 5, act: () => clone.ok("query", "--", ...nextPrompt().split(" ").slice(1, 4), "fix") },
  { name: "show", ceiling: 5, act: (run) => clone.ok("show", ids[(run * 97) % ids.length]) },
  { name: "explain", ceiling: 5, act: (run) => clone.ok("explain", fileFor(run)) },
  { name: "why", ceiling: 5, act: (run) => clone.run(["why", `${fileFor(run)}:1`]).stdout, prints: true },
  { name: "note", ceiling: 6, act: (run) => clone.note(`Benchmark note ${run}`) },
  {
    name: "Publish one note",
    ceiling: isLarge ? 15 : 10,
    before: (run) => (draft = clone.note(`To publish ${run}`)),
    act: () => clone.ok("publish", draft, "--yes"),
  },
);

const peaks = [nextPrompt(), longPrompt(0)].map((prompt) => weighPrompt(prompt).megabytes);
console.log(`Peak memory of the prompt hook: ${Math.max(...peaks)} MB\n`);

clone.git("branch", "behind", "HEAD~2000");
measure({
  name: "Prompt hook, after a 2,000-commit branch switch",
  before: (run) => clone.git("switch", "--quiet", run % 2 ? "main" : "behind"),
  act: () => clone.prompt(nextPrompt()),
});
clone.git("switch", "--quiet", "main");

const TRACKING = "refs/logbook-remote/origin/log/";
const noteFor = (at: number) => entries({ topic: texts[at].topic, body: bodyOf(texts[at]) });
const teammate = `refs/logbook/log/${userId("writer1@example.com")}/01`;
const fetch = () => plain.git("fetch", "--quiet", remote.url, `+refs/logbook/log/*:${TRACKING}*`);
const syncing: Case = {
  name: "Sync of one note, against Node and git fetch",
  before: (run) => remote.forgeRef(teammate, noteFor(run), remote.git("rev-parse", teammate)),
  baseline: () => [startNode(clone), fetch()],
  act: () => clone.ok("sync"),
};
clone.git("push", "--quiet", "origin", "main", `${TRACKING}*:refs/logbook/log/*`);
const plain = sandbox.anonymous("plain");
clone.ok("sync");
fetch();
measure(syncing);

for (let writer = 20; writer < 200; writer++)
  remote.forgeRef(`refs/logbook/log/${userId(`writer${writer}@example.com`)}/01`, noteFor(writer));
clone.ok("sync");
fetch();
measure(
  { ...injecting, name: "200 writers: prompt hook that injects" },
  { ...injecting, name: "200 writers: prompt hook after a new commit", before: () => clone.commit("More") },
  { ...syncing, name: "200 writers: sync of one note" },
);

await caughtUp();
fs.rmSync(clone.path(INDEX));
const onCold = weighPrompt(nextPrompt());
console.log(`\nPrompt hook on a cold index: ${onCold.milliseconds.toFixed(0)} ms, ${onCold.megabytes} MB`);
await caughtUp();

if (values.keep) console.log(`\nThe repository is in ${clone.dir}`);
else sandbox.remove();
