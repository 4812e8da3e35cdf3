// A developer's clone at a set's cut-off.
import { parse, resolve } from "node:path";
import { sha256 } from "../../../src/platform/hash.ts";
import { entries, type Folder, type Sandbox, userId } from "../../support/sandbox.ts";
import type { Commit } from "./cases.ts";

const TEAMMATE = "teammate@example.com";

/** It borrows the source's objects, but no ref leads to a later commit. */
export function cloneAt(sandbox: Sandbox, source: string, cutoff: string) {
  const clone = sandbox.folder("developer");
  clone.git("init", "--quiet", "--initial-branch=main");
  clone.git("config", "user.name", "dev");
  clone.git("config", "user.email", "dev@example.com");
  clone.write({ ".git/objects/info/alternates": `${resolve(source, "objects")}\n` });
  clone.git("reset", "--quiet", "--hard", cutoff);
  // As `git gc` leaves any clone that has been worked in.
  clone.git("commit-graph", "write", "--reachable");
  return clone;
}

export const shortIdOf = ({ hash }: Commit) => sha256(hash).slice(0, 8);

/** `planted` become a trusted teammate's notes, dated like their commits. */
export function setUp(clone: Folder, planted: Commit[]) {
  const notes = planted.map((commit) => {
    const { hash, time, subject, why, paths } = commit;
    return {
      id: `${(time * 1000).toString(16).padStart(11, "0")}-${shortIdOf(commit)}`,
      kind: "change",
      topic: subject.slice(0, 200),
      body: { summary: subject, why: why.slice(0, 4000) },
      anchor: { sha: hash, branch: "main", paths, names: paths.map((path) => parse(path).name) },
    };
  });
  if (notes.length > 0) clone.forgeRef(`refs/logbook-remote/origin/log/${userId(TEAMMATE)}/aaaaaa`, entries(...notes));
  clone.ok("setup", "--yes", "--agent", "claude-code");
  if (notes.length > 0) clone.ok("trust", TEAMMATE);
  // So that no hook meets a cold index. Line histories stay cold.
  clone.ok("reconcile");
}
