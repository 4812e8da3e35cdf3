// Knows a test run, and how it ended.
import type { EventType } from "../event.ts";
import { type Step, spelled } from "./steps.ts";

export type TestOutcome = Extract<EventType, `test_${string}`>;

/** Flags, and the values of those that say where to run. */
const FLAGS = String.raw`(?: (?:--prefix|--filter|--dir|--cwd|--workspace|workspace|--project-dir|--profiles-dir|-[wCFf]) \S+| [-+]\S+)*`;
const ANYTHING = String.raw`(?: \S+)*`;

const RUNNER = new RegExp(
  `^(?:${[
    String.raw`(?:npm|pnpm|yarn|bun|turbo|nx|composer)${FLAGS}(?: run(?:-script)?${FLAGS})? (?:t|tests?(?:[:-]\S+)?|\S+:tests?|e2e)`,
    "(?:(?:pnpm|yarn|bun) )?(?:vitest|jest|mocha|ava|tap|jasmine|karma start|playwright test|cypress run)",
    String.raw`(?:node|tsx)${FLAGS} --test|pytest|py\.test|unittest|nose2|tox|nox|(?:python[\d.]* )?\S*manage\.py test`,
    `(?:go|cargo|deno|dotnet|mix|swift|dart|flutter|bazel|bazelisk|stack|cabal|lein|meson|ng|rails|hatch|sqlmesh)${FLAGS} test`,
    `dbt${FLAGS} (?:test|build)|cargo${FLAGS} nextest run|zig build test|(?:php )?artisan test`,
    "gotestsum|rspec|phpunit|pest|ctest|bats|prove|busted",
    String.raw`(?:mvnw?|gradlew?|sbt|xcodebuild)${ANYTHING} (?:\S*:)?(?:test|verify|check)`,
    String.raw`(?:make|just|task|rake|ninja)${FLAGS} (?:tests?(?:[:_-]\S+)?|check|spec)`,
  ].join("|")})(?= |$)`,
);

const RUNS_NOTHING = /^(?:-h|--help|--version|--collect-only|--co|--list|--listTests|--no-run|--dry-run|-DskipTests)$/;

export function isTestRun({ words }: Step): boolean {
  return RUNNER.test(spelled(words.slice(0, 60))) && !words.some((word) => RUNS_NOTHING.test(word));
}

/**
 * The exit status decides wherever it is the test's own. After `| tail` or `|| true` it is another program's,
 * and only then is the runner's last word read.
 */
export function outcomeOf(steps: readonly Step[], at: number, exit: number | undefined, output: string): TestOutcome {
  const later = steps.slice(at).map(({ next }) => next);
  if (exit === undefined || later[0] === "&") return "test_run";
  const hasPipefail = steps.slice(0, at).some(({ words }) => words[0] === "set" && words.includes("pipefail"));
  const passesFailureOn = later.every((next) => next === "" || next === "&&" || (next === "|" && hasPipefail));
  if (passesFailureOn && exit === 0) return "test_pass";
  if (passesFailureOn && !later.includes("&&")) return "test_fail";
  const reported = reportedOutcome(output.slice(-4000));
  // In `npm test && git commit`, the test is the likely cause unless it said that it passed.
  return passesFailureOn && reported === "test_run" ? "test_fail" : reported;
}

const SAYS_FAILED =
  /\b[1-9]\d* (?:tests? )?(?:failed|failing|failures?)\b|\b(?:ERROR=|Failures: |Errors: |fail |Failed: +)[1-9]|^(?:FAIL|FAILED)\b|BUILD FAIL/m;
const SAYS_PASSED =
  /\b[1-9]\d* (?:tests? )?(?:passed|passing)\b|\b(?:0 failures|fail 0|ERROR=0)\b|^(?:ok|OK|PASS)\b|BUILD SUCCESS/m;

function reportedOutcome(output: string): TestOutcome {
  const plain = process.getBuiltinModule("node:util").stripVTControlCharacters(output);
  if (SAYS_FAILED.test(plain)) return "test_fail";
  return SAYS_PASSED.test(plain) ? "test_pass" : "test_run";
}
