import type { Repository } from "./repository.ts";
import { gitOrUndefined } from "./run.ts";

export interface LineHistory {
  /** The commits that last changed the lines, as the work tree has them. */
  readonly blamed: readonly string[];
  /** Those that changed them before, newest first. */
  readonly earlier: readonly string[];
}

const MOST_EARLIER = 50;

/** Empty for lines that have never been committed. Moves, renames and changes of white space are looked through. */
export function historyOfLines(repo: Repository, path: string, start: number, end: number): LineHistory {
  // blame.ignoreRevsFile is set aside, because git fails if it names a file that this commit lacks.
  const args = [
    "blame",
    "--porcelain",
    "-w",
    "-M",
    "--no-ignore-revs-file",
    "--no-textconv",
    "-L",
    `${start},${end}`,
    "--",
    path,
  ];
  const output = gitOrUndefined(repo, args, { config: ["core.quotePath=false"] }) ?? "";
  const origins = [...output.matchAll(/^([0-9a-f]{40,64}) (\d+) \d+/gm)].filter(([, oid]) => /[^0]/.test(oid ?? ""));
  const blamed = [...new Set(origins.map(([, oid = ""]) => oid))];
  const [, oid, line] = origins[0] ?? [];
  const nameThen = oid && output.slice(output.indexOf(oid)).match(/^filename (.*)$/m)?.[1];
  if (!oid || !nameThen) return { blamed, earlier: [] };
  const log = gitOrUndefined(repo, [
    "log",
    `--max-count=${MOST_EARLIER}`,
    "--format=%H",
    "--no-patch",
    `-L${line},${line}:${nameThen}`,
    oid,
  ]);
  const earlier = (log?.match(/^[0-9a-f]{40,64}$/gm) ?? []).filter((commit) => !blamed.includes(commit));
  return { blamed, earlier };
}
