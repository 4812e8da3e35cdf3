import fs from "node:fs";
import { join } from "node:path";
import { UserError } from "../platform/errors.ts";
import { withTemporaryFolder } from "../platform/files.ts";
import type { Repository } from "./repository.ts";
import { asInput, gitOrUndefined } from "./run.ts";

export interface Lines {
  readonly path: string;
  readonly start: number;
  readonly end: number;
}

export interface LineHistory {
  /** The commits that last changed the lines, as the work tree has them. */
  readonly blamed: readonly string[];
  /** Those that changed them before, newest first. */
  readonly earlier: readonly string[];
}

/** Pairs of a commit and an ancestor, between which no file with one of `names` changes. */
export interface Shortcuts {
  readonly names: readonly string[];
  readonly pairs: readonly (readonly [string, string])[];
}

const MOST_EARLIER = 50;

/** Empty for lines that have never been committed. Moves, renames and changes of white space are looked through. */
export function historyOfLines(repo: Repository, lines: Lines, shortcuts?: Shortcuts): LineHistory {
  const quick = shortcuts && traceQuickly(repo, lines, shortcuts);
  // Under a name that the shortcuts were not made for, they may have skipped a change.
  const { blamed, earlier } = quick?.names.every((name) => shortcuts?.names.includes(name))
    ? quick
    : trace(repo, lines);
  return { blamed, earlier };
}

type Trace = LineHistory & { readonly names: readonly string[] };

/** Undefined where no temporary file can be written, as in a read-only sandbox. */
function traceQuickly(repo: Repository, lines: Lines, { pairs }: Shortcuts): Trace | undefined {
  try {
    return withTemporaryFolder((folder) => {
      const grafts = join(folder, "grafts");
      fs.writeFileSync(grafts, asInput(pairs.map((pair) => pair.join(" "))));
      return trace({ ...repo, env: { ...repo.env, GIT_GRAFT_FILE: grafts } }, lines);
    });
  } catch (error) {
    if (error instanceof UserError) throw error;
    return undefined;
  }
}

function trace(repo: Repository, { path, start, end }: Lines): Trace {
  // blame.ignoreRevsFile is set aside, because git fails if it names a file that this commit lacks.
  const flags = ["--porcelain", "-w", "-M", "--no-ignore-revs-file", "--no-textconv", `-L${start},${end}`];
  const output = gitOrUndefined(repo, ["blame", ...flags, "--", path], { config: ["core.quotePath=false"] }) ?? "";
  const names = [...(output.match(/(?<=^filename ).*/gm) ?? [])];
  const origins = [...output.matchAll(/^([0-9a-f]{40,64}) (\d+) \d+/gm)].filter(([, oid]) => /[^0]/.test(oid ?? ""));
  const blamed = [...new Set(origins.map(([, oid = ""]) => oid))];
  const [, oid, line] = origins[0] ?? [];
  const nameThen = oid && output.slice(output.indexOf(oid)).match(/^filename (.*)$/m)?.[1];
  if (!oid || !nameThen) return { blamed, earlier: [], names };
  const format = [`--max-count=${MOST_EARLIER}`, "--format=%H", "--no-patch"];
  const log = gitOrUndefined(repo, ["log", ...format, `-L${line},${line}:${nameThen}`, oid]);
  const earlier = (log?.match(/^[0-9a-f]{40,64}$/gm) ?? []).filter((commit) => !blamed.includes(commit));
  return { blamed, earlier, names };
}
