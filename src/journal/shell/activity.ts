// What a shell command did, as far as the journal and the digest care.

import { resolveTyped } from "../../platform/native-path.ts";
import type { LineWindow } from "../file-parts.ts";
import { succeeded } from "./exit-status.ts";
import { gitCallIn } from "./git-call.ts";
import { linesRead } from "./read-lines.ts";
import { type Step, stepsOf } from "./steps.ts";
import { outcomesOf, type TestOutcome } from "./test-outcome.ts";

export interface CommandRun {
  readonly command: string;
  /** Undefined where the host does not tell, or the command is still running. */
  readonly exit: number | undefined;
  /** Read for a verdict or a commit's id, and never kept. */
  readonly output: string;
  /** It ran to its end, though the host does not say with what status. */
  readonly hasEnded?: boolean;
}

export type Activity = { readonly folder: string } & (
  | { readonly kind: "test"; readonly outcome: TestOutcome; readonly command: string }
  | ({ readonly kind: "commit" } & CommitSigns)
  | { readonly kind: "read"; readonly files: readonly string[]; readonly lines: readonly LineWindow[] }
);

export interface CommitSigns {
  readonly reported: ReportedCommit | undefined;
  /** Where nothing says that it worked: the command line, which holds the message of the commit that it would have made. */
  readonly unconfirmed?: string | undefined;
}

export interface ReportedCommit {
  readonly oid: string;
  readonly subject: string;
}

const READERS = /^(?:cat|bat|head|tail|nl|sed|less|more|type|Get-Content)$/;
const COMMITTING = ["commit", "revert", "cherry-pick"];
const COMMIT_LINE = /^(?:Output: )?\[[^\]\n]+ ([0-9a-f]{7,64})\] (.*)$/gm;
const NO_COMMIT = /^(?:Output: )?(?:nothing (?:added )?to commit|no changes added to commit|Aborting commit)/m;

export function activitiesOf({ command, exit, output, hasEnded }: CommandRun, cwd: string): Activity[] {
  const steps = stepsOf(command);
  const commitLines = steps.some(isCommit) ? [...output.matchAll(COMMIT_LINE)] : [];
  const outcomes = outcomesOf(steps, exit, output, hasEnded);
  return steps.flatMap((step, at): Activity[] => {
    const folder = resolveTyped(cwd, ...step.folders);
    const [program = "", ...args] = step.words;
    const outcome = outcomes.get(step);
    if (outcome) return [{ kind: "test", folder, outcome, command: step.words.join(" ") }];
    if (READERS.test(program) && !step.isRemote) {
      const files = args.filter((arg) => !arg.startsWith("-"));
      return [{ kind: "read", folder, files, lines: linesRead(step, steps[at + 1]) }];
    }
    if (!isCommit(step)) return [];
    const [, oid, subject = ""] = commitLines.shift() ?? [];
    const named = resolveTyped(folder, ...(gitCallIn(step.words)?.folders ?? []));
    if (oid) return [{ kind: "commit", folder: named, reported: { oid, subject } }];
    const worked = exit === undefined ? undefined : succeeded(steps, at, exit, output);
    if (worked === false || (!worked && NO_COMMIT.test(output))) return [];
    return [{ kind: "commit", folder: named, reported: undefined, unconfirmed: worked ? undefined : command }];
  });
}

function isCommit({ words }: Step): boolean {
  const verb = gitCallIn(words)?.args[0];
  const makesNone = ["--dry-run", "--no-commit", "--abort", "--help", ...(verb === "commit" ? [] : ["-n"])];
  return COMMITTING.includes(verb ?? "") && !words.some((word) => makesNone.includes(word));
}
