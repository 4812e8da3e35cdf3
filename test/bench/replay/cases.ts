// A case is a real commit that cites an earlier one by hash, as a fix cites its cause. A set holds only hashes, paths and
// line numbers: the texts are read from a clone of the project.
import { execFileSync } from "node:child_process";
import fs from "node:fs";
import { sha256 } from "../../../src/platform/hash.ts";

export type Git = (...args: string[]) => string;

export interface Edit {
  path: string;
  /** Where the old text stands at the cut-off. */
  line: number;
  /** The first line and the count, before and after the commit. */
  old: number[];
  new: number[];
}

export interface Case {
  commit: string;
  cites: string[];
  edits: Edit[];
}

/** The lines that are read around a hunk. */
const MARGIN = 80;

export function gitIn(dir: string): Git {
  const options = {
    encoding: "utf8",
    maxBuffer: 2 ** 30,
    env: { PATH: process.env.PATH, GIT_CONFIG_NOSYSTEM: "1" },
  } as const;
  return (...args) => execFileSync("git", ["--git-dir", dir, "-c", "core.quotePath=false", ...args], options);
}

/** Newest first, without merges. `why` is empty if the body is little but trailers. */
export function commitsIn(git: Git, range: string) {
  const log = git("log", "--no-merges", "--no-renames", "--name-only", "--format=%x00%H%x01%ct%x01%s%x01%b%x01", range);
  return log
    .split("\0")
    .slice(1)
    .map((record) => {
      const [hash, time, subject, body, files] = record.split("\x01");
      const prose = body.replace(/^([\w-]+-(by|to|in):|(Closes|Fixes|Refs?|Bug|Cc):? +(#|http)).*$/gim, "").trim();
      const why = prose.replace(/\S*[0-9a-f]{7}\S*|http\S+/g, "").length >= 40 ? prose : "";
      return {
        hash,
        time: Number(time),
        subject,
        why,
        message: `${subject}\n${body}`,
        paths: files.split("\n").filter(Boolean),
      };
    });
}

export type Commit = ReturnType<typeof commitsIn>[number];

/** Hashes and ticket numbers would give the answer away. */
export function promptOf(subject: string) {
  return subject
    .replace(/\b(?=[a-f]*\d)[0-9a-f]{7,40}\b|\(?#\d+\)?/g, "")
    .replace(/\s+/g, " ")
    .trim();
}

export function loadSet(git: Git, file: string) {
  const [{ base, cutoff }, ...rows] = fs
    .readFileSync(file, "utf8")
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line));
  const textAt = (revision: string, path: string, [start, count]: number[]) =>
    git("show", `${revision}:${path}`)
      .split("\n")
      .slice(start - 1, start - 1 + count)
      .join("\n");
  const cases = rows.map(({ commit, cites, edits }: Case) => ({
    cites,
    prompt: promptOf(git("log", "-1", "--format=%s", commit)),
    reads: windowsAround(edits),
    edits: edits.map(({ path, old, new: fresh }) => ({
      path,
      oldText: textAt(`${commit}^`, path, old),
      newText: textAt(commit, path, fresh),
    })),
  }));
  return { cutoff, cases, memory: commitsIn(git, `${base}..${cutoff}`) };
}

export type Session = ReturnType<typeof loadSet>["cases"][number];

/** One for each hunk, joined where they overlap. The hunk lies anywhere in it, so its middle tells nothing. */
function windowsAround(edits: Edit[]) {
  const windows: { path: string; from: number; to: number }[] = [];
  for (const { path, line, old } of edits) {
    const above = Number.parseInt(sha256(`${path}:${line}`).slice(0, 6), 16) % MARGIN;
    const [from, to] = [Math.max(1, line - above), line + old[1] - 1 + MARGIN - above];
    const near = windows.find((other) => other.path === path && from <= other.to && to >= other.from);
    if (near) Object.assign(near, { from: Math.min(from, near.from), to: Math.max(to, near.to) });
    else windows.push({ path, from, to });
  }
  return windows;
}
