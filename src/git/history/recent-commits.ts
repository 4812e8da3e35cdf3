import type { Repository } from "../repository.ts";
import { gitFields } from "../run.ts";

export interface RecentCommit {
  readonly oid: string;
  readonly authorEmail: string;
  /** Unix milliseconds, to the second. A rebase keeps it. */
  readonly authored: number;
  readonly subject: string;
  readonly body: string;
}

/** Newest first, without merges. With `everywhere`, those of all branches and not only HEAD's. */
export function commitsSince(repo: Repository, since: number, most: number, everywhere = false): RecentCommit[] {
  const branches = ["--exclude=logbook/log/*", "--branches", "--exclude=*/logbook/log/*", "--remotes"];
  const flags = ["--no-merges", "--no-notes", "--ignore-missing", `--max-count=${most}`];
  const age = `--max-age=${Math.max(0, Math.floor(since / 1000))}`;
  const args = [
    "log",
    "-z",
    "--format=%H%n%ae%n%at%n%s%n%b",
    ...flags,
    age,
    ...(everywhere ? branches : []),
    "HEAD",
    "--",
  ];
  return gitFields(repo, args).map((field) => {
    const [oid = "", authorEmail = "", seconds, subject = "", ...body] = field.split("\n");
    return { oid, authorEmail, authored: Number(seconds) * 1000 || 0, subject, body: body.join("\n") };
  });
}

/** Newest first, merges too: the messages that `tip` has, `known` has not, and an extended pattern matches in any case. */
export function messagesMatching(
  repo: Repository,
  pattern: string,
  { tip, known, since, most }: { tip: string; known?: string; since: number; most: number },
): { oid: string; committed: number; text: string }[] {
  const limits = [`--max-count=${most}`, `--max-age=${Math.floor(since / 1000)}`, "-E", "-i", `--grep=${pattern}`];
  const range = ["--ignore-missing", tip, ...(known ? [`^${known}`] : []), "--"];
  return gitFields(repo, ["log", "-z", "--no-notes", "--format=%H%n%ct%n%B", ...limits, ...range]).map((field) => {
    const [oid = "", seconds, ...lines] = field.split("\n");
    return { oid, committed: Number(seconds) * 1000 || 0, text: lines.join("\n") };
  });
}
