// Whole processes, timed in turn with a baseline so that both meet the same machine.
import os from "node:os";
import type { Folder } from "../support/sandbox.ts";

export interface Case {
  name: string;
  /** The most that the ratio may be. */
  ceiling?: number;
  /** Not timed. */
  before?: (run: number) => unknown;
  act: (run: number) => unknown;
  /** What it is compared with, if not bare Node's start. */
  baseline?: (run: number) => unknown;
  /** Whether most runs must print something, or nothing. */
  prints?: boolean;
}

export function timed<Result>(work: () => Result) {
  const start = performance.now();
  const result = work();
  return { result, milliseconds: performance.now() - start };
}

export const median = (numbers: number[]) => numbers.toSorted((a, b) => a - b)[numbers.length >> 1];

export function describeMachine(clone: Folder) {
  return `${os.availableParallelism()} cores, Node ${process.version}, ${clone.git("version")}`;
}

/** The sandbox's environment has no NODE_EXTRA_CA_CERTS, which would inflate it. */
export const startNode = (clone: Folder) => clone.exec(process.execPath, ["-e", "0"]);

/** Prints the ratio of medians. One over its ceiling is marked. */
export function compare(clone: Folder, runs: number, { name, ceiling, before, act, baseline, prints }: Case) {
  const samples = Array.from({ length: runs }, (_, run) => {
    before?.(run);
    return { base: timed(() => (baseline ? baseline(run) : startNode(clone))).milliseconds, ...timed(() => act(run)) };
  });
  const printed = samples.filter(({ result }) => result !== "").length;
  if (prints !== undefined && printed > runs / 2 !== prints) throw new Error(`${name}: printed in ${printed} runs`);
  const [base, ours] = [median(samples.map(({ base }) => base)), median(samples.map((one) => one.milliseconds))];
  const isOver = ceiling !== undefined && ours / base > ceiling;
  const figures = `${(ours / base).toFixed(2)}x  (${ours.toFixed(0)} ms against ${base.toFixed(0)})`;
  console.log(`${name.padEnd(48)} ${figures}${isOver ? `  over its ceiling of ${ceiling}x` : ""}`);
}

/** The time and the peak resident memory of each Logbook process that `work` starts with the given variables. */
export function weighed(clone: Folder, work: (env: Record<string, string>) => unknown) {
  const home = clone.sandbox.folder("home");
  const report = `require("fs").writeFileSync(${JSON.stringify(home.path("peak"))}, String(process.resourceUsage().maxRSS))`;
  home.write({ "weigh.cjs": `process.on("exit", () => ${report})` });
  const { milliseconds } = timed(() => work({ NODE_OPTIONS: `--require ${JSON.stringify(home.path("weigh.cjs"))}` }));
  return { milliseconds, megabytes: Math.round(Number(home.read("peak")) / 1024) };
}
