// Finds a note's lines in the commits that this clone has, and cuts their excerpts.
import { type Addition, linesAddedBy } from "../../git/history/changed-lines.ts";
import { changesOfCommits } from "../../git/history/changes.ts";
import { shallowCuts } from "../../git/history/commits.ts";
import type { IndexedNote } from "../../index/queries/notes.ts";
import { checkDeadline } from "../../platform/clock.ts";
import { unique } from "../../platform/lists.ts";
import type { LineRange, Watch } from "../../store/formats/note.ts";
import { LIMITS } from "../../store/limits.ts";
import { pathsCover } from "../../store/paths/globs.ts";
import { readFiles } from "../fingerprints/edits.ts";
import { findSpan } from "../fingerprints/find-span.ts";
import { FileRuns, spread } from "../fingerprints/runs.ts";
import { type Span, spansOf } from "../fingerprints/spans.ts";
import { wholeTokenMark } from "../fingerprints/token-marks.ts";
import { laterNames } from "../renames.ts";
import { type Code, codeOf, type Stretch } from "../tokens/code.ts";
import { CLOSE, COMMENT, SEMICOLON, TEXT, WORD } from "../tokens/token-list.ts";
import type { IndexedWorktree } from "../worktree.ts";
import type { Part, Placed } from "./baseline.ts";
import { excerptOf } from "./excerpt.ts";
import type { Touches } from "./touches.ts";

const MOST_EXCERPTS = 100;
const LATER_COMMITS = 3;

/** Lines that were uncommitted, or were named later, are in a commit from about the time of the note. */
export function nearbyCommits({ note }: IndexedNote, path: string, touches: Touches): number[] {
  const all = touches([path], 0);
  const later = all.filter(({ committed }) => committed >= note.created - 1000);
  return [...all.filter((touch) => !later.includes(touch)).slice(-1), ...later.slice(0, LATER_COMMITS)].map(
    ({ seq }) => seq,
  );
}

export function readParts(worktree: IndexedWorktree, notes: readonly Placed[], touches: Touches): Map<Placed, Part[]> {
  const isWatched = ({ held }: Placed): boolean => held.note.anchor.watch.length > 0;
  return new Map([
    ...ofWatched(worktree, notes.filter(isWatched), touches),
    ...ofUnwatched(
      worktree,
      notes.filter((placed) => !isWatched(placed)),
    ),
  ]);
}

/** One file in one commit. */
interface Version {
  readonly commit: string;
  readonly file: FileRuns;
  /** What that commit added to it, if the commit is the note's. */
  readonly added: readonly Addition[];
}

/** A span, or with none the whole file, that is being looked for. */
interface Sought {
  readonly placed: Placed;
  readonly watch: Watch;
  readonly span: Span | undefined;
  parts: Part[];
}

function ofWatched(worktree: IndexedWorktree, notes: readonly Placed[], touches: Touches): Map<Placed, Part[]> {
  const { store, index, checkout } = worktree;
  const sought = notes.flatMap((placed) =>
    placed.held.note.anchor.watch.flatMap((watch) =>
      (watch.spans === "" ? [undefined] : spansOf(watch)).map(
        (span, at): Sought => ({ placed, watch, span, parts: [{ path: watch.path, unseen: span ? at : -1 }] }),
      ),
    ),
  );
  const lookIn = (commitsOf: (one: Sought) => readonly (string | null)[], isItsCommit: boolean): void => {
    const open = sought.filter(({ parts }) => parts[0]?.unseen !== undefined);
    const wanted = open.flatMap((one) =>
      unique(commitsOf(one).flatMap((commit) => commit || [])).flatMap((commit) =>
        (commit === one.placed.held.note.anchor.sha ? [one.watch.path] : laterNames(index, one.watch.path)).map(
          (path) => ({ one, commit, path }),
        ),
      ),
    );
    const files = readFiles(
      store.repo,
      wanted.map(({ commit, path }) => `${commit}:${path}`),
    );
    const present = wanted.filter(({ commit, path }) => files.has(`${commit}:${path}`));
    const changed = present.filter(({ one }) => isItsCommit && one.span && typedRanges(one).length === 0);
    const added = linesAddedBy(
      store.repo,
      unique(changed.map(({ commit }) => commit)),
      unique(changed.map(({ path }) => path)),
    );
    for (const { one, commit, path } of present) {
      checkDeadline(store.repo.deadline);
      const file = files.get(`${commit}:${path}`);
      const isLanding = one.placed.placement.state === "rewritten" && one.placed.placement.commit === commit;
      if (file && one.parts[0]?.unseen !== undefined)
        one.parts = partsIn(one, { commit, file, added: added.get(`${commit}:${path}`) ?? [] }, isLanding);
    }
  };
  lookIn(
    ({ placed: { held, placement } }) => [held.note.anchor.uncommitted ? null : held.note.anchor.sha, placement.commit],
    true,
  );
  lookIn(
    ({ placed, watch }) => nearbyCommits(placed.held, watch.path, touches).map((seq) => checkout.graph.at(seq).oid),
    false,
  );
  // Neighbouring spans may lie in one hunk.
  const distinct = (parts: readonly Part[]): Part[] => [
    ...new Map(parts.map((part) => [JSON.stringify(part), part])).values(),
  ];
  return new Map(
    notes.map((placed) => [
      placed,
      distinct(sought.filter((one) => one.placed === placed).flatMap(({ parts }) => parts)),
    ]),
  );
}

function typedRanges({ placed, watch }: Sought): LineRange[] {
  return placed.held.note.anchor.lines.filter(({ path }) => path === watch.path);
}

function partsIn(sought: Sought, { commit, file, added }: Version, isLanding: boolean): Part[] {
  const { watch, span, parts } = sought;
  const { path } = watch;
  if (!span) {
    const whole = wholeTokenMark(file, path);
    return (watch.tokens ? whole === watch.tokens : file.whole === watch.hash) ? [{ path, whole }] : parts;
  }
  const code = codeOf(file, path);
  // In the very text that the note saw, its lines decide, however its writer's release cut them into tokens.
  const { sha, dirty, uncommitted } = sought.placed.held.note.anchor;
  const isAsSeen = !dirty && !uncommitted && (commit === sha || file.whole === watch.hash);
  const { state, lines, stretch } = findSpan(isAsSeen ? { ...span, tokens: undefined } : span, file, path);
  if (!lines) return parts;
  const noted = stretch ?? code.onLines(lines.start, lines.end);
  if (noted.to <= noted.from) return parts;
  if (state !== "intact")
    return isLanding ? parts.map((part) => ({ ...part, excerpt: excerptOf(code, noted) })) : parts;
  // Marks pass over bare punctuation, such as the brace that ends a block.
  const reach = {
    start: (file.lines.findLast(({ number }) => number < lines.start)?.number ?? 0) + 1,
    end: (file.lines.find(({ number }) => number > lines.end)?.number ?? Number.POSITIVE_INFINITY) - 1,
  };
  const typed = typedRanges(sought).find(({ start, end }) => span.start >= start && span.start <= end);
  if (typed) {
    const end = Math.min(reach.end, typed.end + lines.start - span.start);
    return [
      {
        path,
        excerpt: {
          ...excerptOf(code, { from: noted.from, to: Math.max(noted.to, code.onLines(lines.start, end).to) }),
          line: span.start,
        },
      },
    ];
  }
  // A span may take in lines that its change left alone, which the commit tells apart.
  const touching = added.filter(({ start, end }) => start <= lines.end && end >= lines.start);
  const clipped = touching.map(({ start, end }) =>
    end < start ? { start, end } : { start: Math.max(start, reach.start), end: Math.min(end, reach.end) },
  );
  // Marks do not see lines that were only indented anew. The note's own commit does, and its first span takes those.
  const isItsChange = isAsSeen && commit === sha && touching.length > 0;
  const isFirst = spansOf(watch)[0]?.start === span.start;
  const own = isFirst
    ? added.filter(({ start, end }) => end >= start || touching.some((one) => one.start === start))
    : touching;
  const ofHunks = excerptsOf(path, code, isItsChange ? own : clipped);
  return ofHunks.length > 0 ? ofHunks : [{ path, excerpt: excerptOf(code, noted) }];
}

function excerptsOf(path: string, code: Code, added: readonly Addition[]): Part[] {
  const says = ({ from, to }: Stretch): boolean =>
    code.tokens.kinds.subarray(from, to).some((kind) => kind === WORD || kind === TEXT || kind === COMMENT);
  const stretches = added.flatMap(({ start, end }) => {
    if (end < start) return [{ from: code.firstFrom(start), to: code.firstFrom(start) }];
    let { from, to } = code.onLines(start, end);
    // git may start a hunk with the end of the block before it.
    while (
      from < to &&
      (code.tokens.kind(from) === SEMICOLON || code.tokens.kind(from) === CLOSE || code.isJoint(from))
    )
      from++;
    return says({ from, to }) ? [{ from, to }] : [];
  });
  return spread(stretches, MOST_EXCERPTS).map((stretch) => ({ path, excerpt: excerptOf(code, stretch) }));
}

/** The Python tool's notes, inferred ones, and those on secrets: the lines that the commit touched, or else the files. */
function ofUnwatched({ store: { repo } }: IndexedWorktree, notes: readonly Placed[]): Map<Placed, Part[]> {
  if (notes.length === 0) return new Map();
  // The commit at a shallow cut seems to add every file there is.
  const cuts = shallowCuts(repo);
  const commits = unique(
    notes.flatMap(({ placement: { commit } }) => (commit && !cuts.includes(commit) ? [commit] : [])),
  );
  const changes = changesOfCommits(repo, commits);
  const plans = notes.map((placed) => {
    const { anchor } = placed.held.note;
    const commit = commits.find((oid) => oid === placed.placement.commit);
    const covers = pathsCover(anchor);
    const touched = (changes.get(commit ?? "") ?? []).filter(({ path, after }) => after && covers(path));
    const paths = commit ? unique([...touched.map(({ path }) => path), ...anchor.paths]).slice(0, LIMITS.paths) : [];
    // git finds a blob sooner by its id than by its path.
    const nameOf = (path: string): string => touched.find((one) => one.path === path)?.after ?? `${commit}:${path}`;
    return { placed, commit, paths, nameOf, names: touched.flatMap(({ path, from }) => [path, from ?? path]) };
  });
  const added = linesAddedBy(repo, commits, unique(plans.flatMap(({ names }) => names)));
  const files = readFiles(
    repo,
    plans.flatMap(({ paths, nameOf }) => paths.map(nameOf)),
  );
  return new Map(
    plans.map(({ placed, commit, paths, nameOf }) => [
      placed,
      paths.flatMap((path) => {
        checkDeadline(repo.deadline);
        // A copy, so that its tokens are not held until the whole batch is done.
        const bytes = files.get(nameOf(path))?.bytes;
        const file = bytes && new FileRuns(bytes);
        const typed = placed.held.note.anchor.lines.filter((range) => range.path === path);
        const lines = typed.length > 0 ? typed : (added.get(`${commit}:${path}`) ?? []);
        const parts = file && !file.isOpaque ? excerptsOf(path, codeOf(file, path), lines) : [];
        return parts.length > 0 || !file ? parts : [{ path, whole: wholeTokenMark(file, path) }];
      }),
    ]),
  );
}
