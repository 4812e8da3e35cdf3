// Brings the index's lineage up to date with the files. No hook runs this.
import fs from "node:fs";
import { join } from "node:path";
import type { Repository } from "../../git/repository.ts";
import {
  forgetTrees,
  type Lineage,
  readMemos,
  readState,
  storeLineage,
  storeMemos,
  treesIn,
} from "../../index/lineage.ts";
import { type Database, parseStored } from "../../index/sqlite.ts";
import { checkDeadline, MINUTE } from "../../platform/clock.ts";
import { sha256 } from "../../platform/hash.ts";
import { unique } from "../../platform/lists.ts";
import { stampOf } from "../../platform/stamp.ts";
import type { Memo } from "./read/definitions.ts";
import { COMMIT_TREE, type Files, workTreeFiles } from "./read/files.ts";
import { buildGraph } from "./read/graph.ts";
import { findProjects } from "./read/projects.ts";

/** Undefined in a repository without dbt. Work that the repository's deadline cuts short is kept for the next time. */
export function followLineage(
  repo: Repository,
  index: Database,
  files: Files = workTreeFiles(repo),
): Lineage | undefined {
  const { tree } = files;
  const checked = Date.now();
  const projects = findProjects(files);
  const before = readState(index, tree);
  if (projects.length === 0 && before?.projects.length === 0 && checked - before.checked < MINUTE) return undefined;
  const own = projects.filter(({ isInstalled }) => !isInstalled);
  const settings = projects.flatMap((project) => project.settings);
  const paths = [...settings, ...projects.flatMap((project) => project.files.map(({ path }) => path))];
  const manifests = own.map(({ manifest }) => manifest);
  const stamp = stampOf(manifests.map((path) => join(repo.root, path))) ?? checked;
  const version = sha256([stamp, ...unique(paths).map((path) => `${path} ${files.versionOf(path)}`)].join("\n"));
  const looked = {
    version,
    checked,
    projects: own.map(({ folder }) => folder),
    folders: unique(own.flatMap(({ folders }) => folders)),
    watched: [...own.flatMap((project) => project.settings), ...manifests],
  };
  const isSame = before?.version === version;
  const built = isSame ? undefined : remembering(repo, index, tree, (memo) => buildGraph(repo, files, projects, memo));
  const state = { ...looked, faults: built?.faults ?? before?.faults ?? [] };
  storeLineage(index, tree, state, built?.nodes);
  if (built)
    forgetTrees(
      index,
      treesIn(index).filter((other) => other !== COMMIT_TREE && !fs.existsSync(other)),
    );
  return projects.length > 0 ? { index, tree, state } : undefined;
}

function remembering<Result>(repo: Repository, index: Database, tree: string, build: (memo: Memo) => Result): Result {
  const known = readMemos(index, tree);
  const fresh = new Map<string, { version: string; json: string }>();
  // Projects may share files, which are asked for by each.
  const given = new Map<string, unknown>();
  const memo: Memo = <Value>(key: string, version: string, work: () => Value): Value => {
    const kept = known.get(key);
    known.delete(key);
    if (!given.has(key) && kept?.version !== version) {
      checkDeadline(repo.deadline);
      fresh.set(key, { version, json: JSON.stringify(work()) });
    }
    // A copy lets go of the file's text, which each name that was cut from it would hold in memory.
    const result = given.get(key) ?? parseStored((fresh.get(key) ?? kept)?.json ?? "");
    given.set(key, result);
    return result as Value;
  };
  let isDone = false;
  try {
    const result = build(memo);
    isDone = true;
    return result;
  } finally {
    storeMemos(index, tree, fresh, isDone ? known.keys() : []);
  }
}
