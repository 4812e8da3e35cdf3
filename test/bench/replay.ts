// When an agent is about to change some code, does the earlier commit that matters reach it first? Each case is played
// through the Claude Code hooks as a fresh session: its subject as the prompt, a read around each hunk, then its edits.
// npm run bench:replay -- <set> <git dir of its project> [--notes] [--whole-files] [--cases <count>]
import { parseArgs } from "node:util";
import { ClaudeSession } from "../support/agent.ts";
import { Sandbox } from "../support/sandbox.ts";
import { gitIn, loadSet, type Session } from "./replay/cases.ts";
import { cloneAt, setUp } from "./replay/clone.ts";
import { type Played, scores } from "./replay/score.ts";
import { median, startNode, timed } from "./timing.ts";

const { values, positionals } = parseArgs({
  options: { notes: { type: "boolean" }, "whole-files": { type: "boolean" }, cases: { type: "string" } },
  allowPositionals: true,
});
const [name, source] = positionals;
if (!source) throw new Error("Name a set in fixtures/replay, and the git directory of a clone of its project.");
const { cutoff, cases, memory } = loadSet(gitIn(source), `fixtures/replay/${name}.jsonl`);
const sandbox = new Sandbox();
const clone = cloneAt(sandbox, source, cutoff);
setUp(clone, values.notes ? memory.filter(({ why }) => why) : []);

const times = { node: [], prompt: [], "first read": [], read: [], edit: [] };
const met = new Set<string>();

function play({ cites, prompt, reads, edits }: Session): Played {
  const session = new ClaudeSession(clone);
  const answers: Played["answers"] = [];
  const send = (step: Played["answers"][number]["step"], row: string, hook: () => string) => {
    const { result, milliseconds } = timed(hook);
    answers.push({ step, text: result });
    if (result || row === "first read") times[row].push(milliseconds);
  };
  times.node.push(timed(() => startNode(clone)).milliseconds);
  send("prompt", "prompt", () => clone.prompt(prompt, session.id));
  for (const { path, from, to } of reads) {
    send("read", met.has(path) ? "read" : "first read", () =>
      values["whole-files"] ? session.read(path) : session.readLines(path, from, to),
    );
    met.add(path);
  }
  for (const { path, oldText, newText } of edits) send("edit", "edit", () => session.replace(path, oldText, newText));
  clone.git("checkout", "--quiet", "--", ...edits.map(({ path }) => path));
  return { cites, answers };
}

const played = cases.slice(0, Number(values.cases ?? cases.length)).map(play);
console.log(
  `| ${name}, ${played.length} cases | Cited commit among the first six | Notes | Characters |\n|---|---|---|---|`,
);
for (const { step, hit, notes, characters } of scores(played, memory))
  console.log(
    `| By the ${step}${step === "prompt" ? "" : "s"} | ${hit.toFixed(1)}% | ${notes.toFixed(1)} | ${characters.toFixed(0)} |`,
  );
const ratios = Object.entries(times)
  .slice(1)
  .map(([row, all]) => `${row} ${(median(all) / median(times.node)).toFixed(1)}`);
console.log(`\nHooks that inject, in times bare Node's start: ${ratios.join(", ")}`);
console.log(`The slowest first read took ${Math.max(...times["first read"]).toFixed(0)} ms`);
sandbox.remove();
