// How the test runs of a command line ended. Where neither the exit status nor the output tells, it is unknown.
import type { EventType } from "../event.ts";
import { type ClosingLine, closingLines } from "./closing-lines.ts";
import { succeeded } from "./exit-status.ts";
import { spelled } from "./patterns.ts";
import type { Step } from "./steps.ts";
import { isTestRun, runsTestTask } from "./test-runners.ts";

export type TestOutcome = Extract<EventType, `test_${string}`>;

/** A runner closes at the end, and a hook has little time. */
const MOST_READ = 64_000;

/** By step, for those that run tests. The exit status decides wherever it is the test's own. */
export function outcomesOf(
  steps: readonly Step[],
  exit: number | undefined,
  output: string,
  hasEnded = exit !== undefined,
): Map<Step, TestOutcome> {
  const tests = steps.filter(({ words }) => isTestRun(words));
  let lines: ClosingLine[] | undefined;
  const passed = (test: Step, nth: number): boolean | undefined => {
    const at = steps.indexOf(test);
    if (!hasEnded || isLeftRunning(steps, at)) return undefined;
    const sure = exit === undefined ? undefined : succeeded(steps, at, exit, output);
    if (sure !== undefined) return sure;
    lines ??= closingLines(output.slice(-MOST_READ));
    const next = tests[nth + 1];
    const after = steps.slice(at + 1, next && steps.indexOf(next));
    // In `npm test && npm run lint`, npm's complaint may be about either.
    const isAlone = steps.every((step) => step === test || step.isTrivial || FILTER.test(step.words[0] ?? ""));
    const own = shareOf(isAlone ? lines : lines.filter(({ about }) => about !== "task"), nth, tests.length);
    if (own.some((line) => !line.passed)) return false;
    const view = viewThrough(after, output);
    const isCut = view !== "whole" || output.length > MOST_READ;
    if (isCut && SUITE_AFTER_SUITE.test(spelled(test.words))) return undefined;
    return own.some((line) => showsPass(line, view, test)) || undefined;
  };
  const outcomeOf = (result: boolean | undefined): TestOutcome =>
    result === undefined ? "test_run" : result ? "test_pass" : "test_fail";
  return new Map(tests.map((test, nth) => [test, outcomeOf(passed(test, nth))]));
}

function isLeftRunning(steps: readonly Step[], at: number): boolean {
  return steps[at]?.isDetached || steps.slice(at).find(({ next }) => !/^(?:\||&&)$/.test(next))?.next === "&";
}

/** Several runs share one output. Each has its own lines only if there are as many totals as runs. */
function shareOf(lines: readonly ClosingLine[], nth: number, runs: number): readonly ClosingLine[] {
  if (runs === 1) return lines;
  const ends = lines.flatMap(({ about }, at) => (about === "run" ? at + 1 : []));
  if (ends.length !== runs) return [];
  const own = lines.slice(ends[nth - 1], nth === runs - 1 ? undefined : ends[nth]);
  // A failure between two totals could be either run's.
  return own.some(({ about, passed }) => about === "run" && !passed) || own.every(({ passed }) => passed) ? own : [];
}

const FILTER = /^(?:tail|head|cat|tee|e?grep|rg|sed|awk|cut|sort|uniq|Select-Object|Select-String)$/;

/** These go on after a suite has failed, and put no last word about them all on their standard output. */
const SUITE_AFTER_SUITE = /^(?:dotnet |bats |cargo .*--no-fail-fast|npm .*(?:--workspaces|-ws)\b)/;

type View = "whole" | "end" | "some lines";

/** How much of a runner's output the steps after it let through. */
function viewThrough(after: readonly Step[], output: string): View {
  const lineCount = output.trimEnd().split("\n").length;
  const views = after.map(({ words: [program = "", ...args] }): View => {
    if (!FILTER.test(program) || program === "cat" || program === "tee") return "whole";
    const [, most = "10"] = args.join(" ").match(/(?:^| )(?:-n ?|--lines[ =]|-)(\d+)(?= |$)/) ?? [];
    // Hosts trim blank lines, so an output that is a little shorter than the limit may still have been cut.
    const fits = lineCount + 3 < Number(most) && !args.some((arg) => /^-c|^--bytes/.test(arg));
    if (program === "tail") return fits ? "whole" : "end";
    return program === "head" && fits ? "whole" : "some lines";
  });
  return views.includes("some lines") ? "some lines" : views.includes("end") ? "end" : "whole";
}

/** A failure that is not shown may have been filtered away. A task may start several runners, each with a total. */
function showsPass({ about, mayLackItsStart }: ClosingLine, view: View, { words }: Step): boolean {
  if (view === "some lines") return about === "run" && !runsTestTask(words) && !/^[tn]ox$/.test(words[0] ?? "");
  return view === "whole" || !mayLackItsStart;
}
