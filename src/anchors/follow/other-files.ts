// Looks in other files for lines that have left their own.
import { filesChangedBetween } from "../../git/history/changed-lines.ts";
import { changesOfCommits } from "../../git/history/changes.ts";
import { isPartialClone } from "../../git/repository.ts";
import type { CommitGraph } from "../../index/history/commit-graph.ts";
import { label } from "../../index/labels.ts";
import { checkDeadline } from "../../platform/clock.ts";
import { groupBy, unique } from "../../platform/lists.ts";
import { readFiles } from "../fingerprints/edits.ts";
import { SHORT } from "../fingerprints/find-span.ts";
import { type FileRuns, spread } from "../fingerprints/runs.ts";
import { renamesLeadingTo } from "../renames.ts";
import { codeOf, gramAt } from "../tokens/code.ts";
import { languageOf } from "../tokens/languages.ts";
import { type IndexedWorktree, isUnhurried } from "../worktree.ts";
import type { Part } from "./baseline.ts";
import { type Excerpt, tokensOf } from "./excerpt.ts";
import { type Located, locate } from "./locate.ts";
import type { PresentNames } from "./present-names.ts";
import type { Touches } from "./touches.ts";

export interface Lost {
  readonly part: Part;
  readonly excerpt: Excerpt;
  /** The present name of the file that had it last. */
  readonly source: string;
  /** The note's commit. */
  readonly seq: number;
}

export interface Surroundings {
  readonly names: PresentNames;
  readonly touches: Touches;
  read(path: string): FileRuns | undefined;
}

/** A hook looks in the files of the last few commits to the source. A command looks in all that have changed. */
const NEAR = { commits: 5, files: 60 };
const MOST_FILES = 5000;

const NEEDLE = 3;
const MOST_NEEDLES = 8;

/** This many tokens are not typed twice by chance, so no commit need have touched both files. */
const UNMISTAKABLE = 40;

/** Whether what is left of some lines in their own file is too little to be them. */
export function mayHaveLeft({ from, to }: Excerpt, { state, kept, isDoubtful }: Located): boolean {
  return (
    to - from >= (state === "gone" ? NEEDLE : SHORT) && (kept < 0.5 || (state === "changed" && isDoubtful === true))
  );
}

/** Sets `searched` on the parts that were due, and `movedTo` on those that it finds. Gives the former. */
export function searchOtherFiles(worktree: IndexedWorktree, lost: readonly Lost[], around: Surroundings): Set<Part> {
  const { repo } = worktree.store;
  const { graph, head } = worktree.checkout;
  const isThorough = isUnhurried(worktree);
  // A hook that judges one version of one file can see no others.
  if (worktree.readFile && repo.deadline !== undefined) return new Set();
  const isDirty = (path: string): boolean =>
    around.names.dirtyFiles().some((file) => file.path === path || file.from === path);
  // The parts of one note in one file have the same commits, and finding them walks the graph.
  const known = new Map<string, number[]>();
  const commitsOf = (one: Lost): number[] => {
    const key = `${one.seq} ${one.source}\0${one.part.path}`;
    known.set(key, known.get(key) ?? commitsSince(graph, one, around.touches));
    return known.get(key) ?? [];
  };
  const due = lost
    .filter(({ part: { searched } }) => !(searched?.isFinal && head.has(searched.seq)))
    .map((one) => ({ ...one, commits: commitsOf(one) }))
    .filter(({ part: { searched }, commits, source }) => {
      const isKnown =
        commits.length === 0 || (searched && searched.seq === commits.at(-1) && (searched.isThorough || !isThorough));
      return !isKnown || isDirty(source);
    });
  if (due.length === 0) return new Set();
  const committed = due.filter(({ commits }) => commits.length > 0);
  const [tip] = head.tips;
  const oldest = committed.reduce((seq, one) => Math.min(seq, one.seq), Number.POSITIVE_INFINITY);
  const near = (): string[] => {
    const oids = unique(committed.flatMap(({ commits }) => commits.slice(-NEAR.commits))).map(
      (seq) => graph.at(seq).oid,
    );
    return [...changesOfCommits(repo, oids).values()].flat().flatMap(({ path, after }) => (after ? [path] : []));
  };
  const changed =
    isThorough && tip && committed.length > 0 ? filesChangedBetween(repo, graph.at(oldest).oid, tip) : near();
  const languages = new Set(due.map(({ source }) => languageOf(source)));
  const candidates = unique([...around.names.dirtyFiles().map(({ path }) => path), ...changed])
    .filter((path) => languages.has(languageOf(path)))
    .slice(0, isThorough ? MOST_FILES : NEAR.files);
  const wentTogether = ({ source, commits }: (typeof due)[number], path: string): boolean =>
    (isDirty(source) && isDirty(path)) ||
    around.touches([path], (commits[0] ?? Number.POSITIVE_INFINITY) - 1).some((touch) => commits.includes(touch.seq));
  const found = findAmong(worktree, due, candidates, around).filter(
    ({ one, path }) => one.excerpt.to - one.excerpt.from >= UNMISTAKABLE || wentTogether(one, path),
  );
  const moved = groupBy(withoutOldTwins(worktree, found), ({ one }) => one.part);
  for (const { part, commits, source, seq } of due) {
    const [best] = (moved.get(part) ?? []).sort((a, b) => b.located.weight - a.located.weight);
    const last = commits.at(-1) ?? (Number.isFinite(seq) ? seq : 0);
    if (best) [part.movedTo, part.verdict] = [{ path: best.path, seq: last }, undefined];
    part.searched = { seq: last, isThorough, isFinal: isThorough && !best && commits.length > 0 && !isDirty(source) };
  }
  return new Set(due.map(({ part }) => part));
}

/** Those that changed the source and that the note's commit does not have. Some may be of a branch that was merged since. */
function commitsSince(graph: CommitGraph, { source, part, seq }: Lost, touches: Touches): number[] {
  const hasAllEarlier = !Number.isFinite(seq) || graph.at(seq).size === seq;
  const all = touches([source, part.path], hasAllEarlier ? seq : 0).map((touch) => touch.seq);
  const earlier = all.filter((one) => one < seq).slice(-NEAR.commits);
  const parallel = new Set(earlier.length > 0 ? graph.between([seq], earlier).map((node) => node.seq) : []);
  return all.filter((one) => one > seq || parallel.has(one));
}

interface Found<One extends Lost> {
  readonly one: One;
  readonly path: string;
  readonly located: Located;
}

/** Each file is read once, for a few runs of tokens from all the lost lines together. */
function findAmong<One extends Lost>(
  { store }: IndexedWorktree,
  lost: readonly One[],
  paths: readonly string[],
  { read }: Surroundings,
): Found<One>[] {
  const needles = lost.flatMap((one) => {
    const { from, to } = one.excerpt;
    const tokens = tokensOf(one.excerpt);
    const grams = spread(
      unique(Array.from({ length: to - from - NEEDLE + 1 }, (_, at) => gramAt(tokens, from + at, NEEDLE))),
      MOST_NEEDLES,
    );
    return grams.map((gram) => ({
      gram,
      one,
      needed: to - from < UNMISTAKABLE / 2 ? grams.length : Math.ceil(grams.length * 0.6),
    }));
  });
  const byGram = groupBy(needles, ({ gram }) => gram);
  return paths.flatMap((path) => {
    checkDeadline(store.repo.deadline);
    const file = read(path);
    if (!file) return [];
    const code = codeOf(file, path);
    const present = new Set<number>();
    for (let at = 0; at + NEEDLE <= code.hashes.length; at++) {
      const gram = gramAt(code.hashes, at, NEEDLE);
      if (byGram.has(gram)) present.add(gram);
    }
    const hits = groupBy(
      [...present].flatMap((gram) => byGram.get(gram) ?? []),
      ({ one }) => one,
    );
    return [...hits].flatMap(([one, some]) => {
      if (some.length < (some[0]?.needed ?? 0) || path === one.source || code.language !== languageOf(one.source))
        return [];
      const located = locate(one.excerpt, code);
      return isThere(one.excerpt, located) ? [{ one, path, located }] : [];
    });
  });
}

/** In another file nothing else speaks for the lines, so they must be whole, or long and nearly so. */
export function isThere({ from, to }: Excerpt, { state, matched }: Located): boolean {
  return state === "intact" || matched >= Math.max(UNMISTAKABLE / 2, 0.7 * (to - from));
}

/** A file that had the lines all along is not where they went. */
function withoutOldTwins<One extends Lost>(worktree: IndexedWorktree, found: readonly Found<One>[]): Found<One>[] {
  const { store, checkout } = worktree;
  const formerNames = new Map(
    unique(found.map(({ path }) => path)).map((path) => [
      path,
      renamesLeadingTo(worktree, [label("path", path)]).map(({ from }) => from),
    ]),
  );
  const namesThen = ({ one, path }: Found<One>): string[] => {
    const commit = Number.isFinite(one.seq) ? checkout.graph.at(one.seq).oid : checkout.head.tips[0];
    return [path, ...(formerNames.get(path) ?? [])]
      .filter((name) => name !== one.part.path)
      .map((name) => `${commit}:${name}`);
  };
  const files = readFiles(store.repo, isPartialClone(store.repo) ? [] : found.flatMap(namesThen));
  return found.filter((some) =>
    namesThen(some).every((name) => {
      const file = files.get(name);
      return !file || !hadAsMuch(locate(some.one.excerpt, codeOf(file, some.path)), some.located);
    }),
  );
}

/** A file may have had a twin, and then gained the lines themselves with what stood around them. */
function hadAsMuch(before: Located, now: Located): boolean {
  return before.matched >= 0.8 * now.matched && before.weight + SHORT > now.weight;
}
