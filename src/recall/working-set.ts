// What is being worked on, for a session that has had no prompt yet.
import { changesBetween } from "../git/changes.ts";
import { readCommits } from "../git/commits.ts";
import { workInProgress } from "../notes/change-at-hand.ts";
import type { Reader } from "../notes/reader.ts";
import { unique } from "../platform/lists.ts";

const MOST_FILES = 200;

/** The uncommitted files and those that the branch changes; failing both, those of the last commit. */
export function workingSet({ store: { repo }, checkout }: Reader): string[] {
  const [head] = readCommits(repo, checkout.head.tips);
  const uncommitted = workInProgress(repo, head).flatMap(({ path, from }) => (from ? [path, from] : [path]));
  const { graph, defaultHistory } = checkout;
  let fork = graph.find(head?.oid ?? "");
  while (fork?.parents[0] && defaultHistory.tips.length > 0 && !defaultHistory.has(fork.seq))
    fork = graph.at(fork.parents[0]);
  const onBranch = head && fork && fork.oid !== head.oid ? changesBetween(repo, fork.oid, head.oid) : [];
  const files = unique([...uncommitted, ...onBranch.map(({ path }) => path)]);
  const lastCommit = (): string[] =>
    head ? changesBetween(repo, head.parents[0], head.oid).map(({ path }) => path) : [];
  return (files.length > 0 ? files : lastCommit()).slice(0, MOST_FILES);
}
