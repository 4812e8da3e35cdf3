// Times whole processes in turn with `node -e 0`, and prints ratios of medians.
import fs from "node:fs";
import os from "node:os";
import { parseArgs } from "node:util";
import { Sandbox } from "../support/sandbox.ts";
import { buildRepository } from "./big-repository.ts";
import { type CorpusNote, DEFAULT_CORPUS, generatedNotes, readJsonLines } from "./corpus.ts";

const { values } = parseArgs({
  options: {
    notes: { type: "string", default: "10000" },
    runs: { type: "string", default: "21" },
    keep: { type: "boolean" },
  },
});
const real = readJsonLines<CorpusNote>(DEFAULT_CORPUS, "notes.jsonl");
const texts = real ?? generatedNotes(3000);

function timed<Result>(work: () => Result) {
  const start = performance.now();
  const result = work();
  return { result, milliseconds: performance.now() - start };
}

const median = (numbers: number[]) => numbers.toSorted((a, b) => a - b)[numbers.length >> 1];

// The sandbox's environment has no NODE_EXTRA_CA_CERTS, which would inflate Node's start.
const sandbox = new Sandbox();
const { clone, ids } = buildRepository(sandbox, texts, Number(values.notes));
const cold = timed(() => clone.ok("status")).milliseconds;
// These notes carry no marks, like the Python tool's, so their freshness is derived from git once.
const reconciled = timed(() => clone.ok("reconcile")).milliseconds;

let draft = "";
const files = clone.git("ls-files").split("\n");
const promptFor = (run: number) => texts[(run * 131) % Math.min(texts.length, ids.length)].topic;
const cases: { name: string; before?: (run: number) => unknown; act: (run: number) => unknown; injects?: boolean }[] = [
  { name: "Prompt hook that injects", act: (run) => clone.prompt(promptFor(run)), injects: true },
  { name: "Prompt hook, no match", act: () => clone.prompt("thanks, that looks lovely"), injects: false },
  {
    name: "Prompt hook, 8,000 characters",
    act: (run) =>
      clone.prompt(
        texts
          .slice(run * 40, run * 40 + 40)
          .map(({ why }) => why)
          .join("\n")
          .slice(0, 8000),
      ),
  },
  {
    name: "Prompt hook, first after a new commit",
    before: (run) => clone.commit("More", { "new.txt": `${run}\n` }),
    act: (run) => clone.prompt(promptFor(run + 50)),
  },
  { name: "query", act: (run) => clone.ok("query", "--", ...promptFor(run).split(" ").slice(1, 4), "fix") },
  { name: "show", act: (run) => clone.ok("show", ids[(run * 97) % ids.length]) },
  { name: "why", act: (run) => clone.run(["why", `${files[(run * 37) % files.length]}:1`]).stdout },
  { name: "explain", act: (run) => clone.ok("explain", files[(run * 37) % files.length]) },
  { name: "list", act: () => clone.ok("list") },
  { name: "note", act: (run) => clone.note(`Benchmark note ${run}`) },
  {
    name: "Publish one note",
    before: (run) => (draft = clone.note(`To publish ${run}`)),
    act: () => clone.ok("publish", draft, "--yes"),
  },
];

const machine = `${os.availableParallelism()} cores, Node ${process.version}, ${clone.git("version")}`;
console.log(`${ids.length} notes (${real ? "corpus" : "generated"} texts), 10000 commits, 20 writers; ${machine}`);
console.log(
  `Cold index: ${(cold / 1000).toFixed(1)} s, ${(fs.statSync(clone.path(".git/logbook/index.db")).size / 1e6).toFixed(0)} MB; reconcile: ${(reconciled / 1000).toFixed(1)} s\n`,
);
for (const { name, before, act, injects } of cases) {
  const samples = Array.from({ length: Number(values.runs) }, (_, run) => {
    before?.(run);
    return { bare: timed(() => clone.exec(process.execPath, ["-e", "0"])).milliseconds, ...timed(() => act(run)) };
  });
  const injected = samples.filter(({ result }) => result !== "").length;
  if (injects !== undefined && injected > samples.length / 2 !== injects)
    throw new Error(`${name}: injected ${injected} times`);
  const [bare, ours] = [
    median(samples.map((sample) => sample.bare)),
    median(samples.map((sample) => sample.milliseconds)),
  ];
  console.log(`${name.padEnd(40)} ${(ours / bare).toFixed(2)}x  (${ours.toFixed(0)} ms against ${bare.toFixed(0)})`);
}
if (values.keep) console.log(`\nThe repository is in ${clone.dir}`);
else sandbox.remove();
