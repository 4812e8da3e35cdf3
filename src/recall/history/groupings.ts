// The levels above a commit: the branch or pull request that brought it, the release that shipped it, and the area
// of the code that it changed.

import { pullRequestIn } from "../../anchors/new/commit-anchor.ts";
import { readCommits, readMessages } from "../../git/history/commits.ts";
import { listTags } from "../../git/refs.ts";
import type { Repository } from "../../git/repository.ts";
import type { CommitNode } from "../../index/history/commit-graph.ts";
import { unique } from "../../platform/lists.ts";
import { foldersAbove, isWithin } from "../../store/paths/repo-path.ts";
import { sanitiseLine } from "../../trust/sanitise.ts";
import { workTreeFiles } from "../dbt/read/files.ts";
import { findProjects } from "../dbt/read/projects.ts";
import type { Stretch } from "./history-notes.ts";

export interface Heading {
  readonly name: string;
  readonly pull_request?: number;
  readonly commit?: string;
  /** Larger for later ones. */
  readonly order: number;
}

type Placed = Stretch["notes"][number];

export function branchHeadings({ reader, commits, notes }: Stretch): (note: Placed) => Heading {
  const { graph, defaultBranch, branch } = reader.checkout;
  const inRange = new Set(commits.map(({ seq }) => seq));
  const arrivals = new Map<number, CommitNode>();
  for (
    let step = commits[0];
    step && inRange.has(step.seq);
    step = step.parents[0] ? graph.at(step.parents[0]) : undefined
  ) {
    for (const { seq } of graph.between(step.parents.slice(0, 1), [step.seq])) arrivals.set(seq, step);
  }
  const oids = unique(notes.map(({ commit }) => (arrivals.get(commit.seq) ?? commit).oid));
  const subjects = new Map(readCommits(reader.store.repo, oids).map(({ oid, subject }) => [oid, subject]));
  const messages = readMessages(reader.store.repo, oids);
  return ({ held, commit }) => {
    const arrival = arrivals.get(commit.seq) ?? commit;
    const heading = arrivalHeading(subjects.get(arrival.oid) ?? "", messages.get(arrival.oid) ?? "");
    const writtenOn = held.branch;
    const ownBranch = writtenOn && writtenOn !== defaultBranch && !writtenOn.startsWith("(") ? writtenOn : undefined;
    if (arrival.parents.length < 2 && heading.pull_request === undefined)
      return { name: sanitiseLine(ownBranch ?? defaultBranch ?? branch ?? "HEAD"), order: arrival.size };
    return { ...heading, commit: arrival.oid, order: arrival.size };
  };
}

/** The branch or pull request that a merge or a squash names in its message. */
export function arrivalHeading(subject: string, message: string): Pick<Heading, "name" | "pull_request"> {
  const number = pullRequestIn(subject) ?? message.match(/^See merge request \S*!(\d+)/m)?.[1];
  const merged = subject.match(
    /^Merge (?:(?:remote-tracking )?branch '([^']+)'|pull request #\d+ from (?:[^/\s]+\/)?(\S+))/,
  );
  const title = merged?.[1] ?? merged?.[2] ?? subject.replace(/\s*\(#\d+\)$/, "");
  return number
    ? { name: sanitiseLine(`#${number} ${title}`), pull_request: Number(number) }
    : { name: sanitiseLine(title) };
}

export function releaseHeadings(
  { reader }: Pick<Stretch, "reader">,
  oldestSeq = 0,
): (of: Pick<Placed, "commit">) => Heading {
  const { graph, head } = reader.checkout;
  const all = listTags(reader.store.repo);
  graph.preload(all.map(({ commit }) => commit));
  const tags = all
    .flatMap(({ name, commit }) => {
      const node = graph.find(commit);
      return node && head.has(node.seq) ? [{ name, node }] : [];
    })
    .sort((a, b) => a.node.size - b.node.size);
  const releases = new Map<number, Heading>();
  for (const { name, node } of tags) {
    const heading = { name: sanitiseLine(name), commit: node.oid, order: node.size };
    const unvisited = [node.seq];
    for (let seq = unvisited.pop(); seq !== undefined; seq = unvisited.pop()) {
      // A commit's ancestors have lower numbers, so one page of history needs no walk of the rest.
      if (seq < oldestSeq || releases.has(seq)) continue;
      releases.set(seq, heading);
      unvisited.push(...graph.at(seq).parents);
    }
  }
  return ({ commit }) => releases.get(commit.seq) ?? { name: "Unreleased", order: Number.MAX_SAFE_INTEGER };
}

/** Folders that only hold the real areas. */
const CONTAINER = /^(?:src|lib|app|apps|packages|services|internal|pkg|cmd|crates|modules|models)$/;

/** A path's area: its dbt layer, or else its first telling folder below `base`. */
export function areaFinder(repo: Repository, base = "."): (path: string) => string {
  const files = workTreeFiles(repo);
  const models = findProjects(files)
    .flatMap((project) => project.files)
    .filter(({ path, role }) => role !== "macros" && !/\.ya?ml$/i.test(path));
  const layers = new Map(models.map(({ path, layer }) => [path, layer]));
  const folders = new Set(files.paths.flatMap(foldersAbove));
  return (path) => {
    const below = [...foldersAbove(path).reverse(), ...(folders.has(path) ? [path] : [])].filter(
      (folder) => folder !== base && isWithin(folder, base) && !/[*?]/.test(folder),
    );
    const telling = below.find((folder) => !CONTAINER.test(folder.slice(folder.lastIndexOf("/") + 1)));
    return layers.get(path) ?? telling ?? below.at(-1) ?? (base === "." ? "(top level)" : base);
  };
}
