// A mark confirms a guess at its lines. So one may leave only if those lines can still be read, hold no secret by
// today's rules, and are what the note is about.

import { laterCommitsWith, worktreeRoots } from "../../git/history/file-history.ts";
import type { Repository } from "../../git/repository.ts";
import { unique } from "../../platform/lists.ts";
import type { LineRange, Print, Watch } from "../../store/formats/note.ts";
import type { Rule } from "../../trust/secrets/rule.ts";
import { codeOf } from "../tokens/code.ts";
import { readFiles, readWorkFile } from "./edits.ts";
import type { Marks } from "./marking.ts";
import { namedLinesIn, printOfNamedLines, withNeighbours } from "./named-lines.ts";
import { chainsOf, wholeFileMark } from "./prints.ts";
import { consecutive, type FileRuns, type Line, NO_FILE } from "./runs.ts";
import { secretLinesIn } from "./secret-lines.ts";
import { spansOf, watchOfSpans } from "./spans.ts";
import { linesUnder, NONE, TOKEN_MARKS } from "./token-marks.ts";

export interface Sources {
  /** The commits before and after the change. There is none after an uncommitted one. */
  readonly before: string | undefined;
  readonly after: string | undefined;
  /** The commit of the default branch that the work builds on. */
  readonly base: string | undefined;
  /** The note is about the whole of its commit, though it may name some lines. */
  readonly isAboutCommit: boolean;
  readonly lines: readonly LineRange[];
  readonly rules: readonly Rule[];
}

/** By mark, whether it may leave. One that is absent was made from lines that are nowhere any more. */
type Verdicts = Map<string, boolean>;

const MARKS = /\b[0-9a-f]{8}\b/g;
const MOST_LATER_VERSIONS = 10;

export async function screenMarks(repo: Repository, marks: Marks, sources: Sources): Promise<Marks> {
  const { before, after, base, isAboutCommit, lines, rules } = sources;
  const paths = unique([...marks.prints, ...marks.watch].map(({ path }) => path));
  const names = [...paths, ...marks.prints.flatMap(({ from }) => from ?? [])];
  const committed = readFiles(
    repo,
    [before, after, base].flatMap((commit) => (commit ? names.map((path) => `${commit}:${path}`) : [])),
  );
  const [prints, watches]: [Print[], Watch[]] = [[], []];
  for (const path of paths) {
    const isPartlyNoted = lines.some((range) => range.path === path);
    const stored = marks.watch.find((one) => one.path === path);
    const watch =
      stored && isPartlyNoted ? { ...stored, hash: "", ...(stored.spans ? {} : { tokens: undefined }) } : stored;
    let print = marks.prints.find((one) => one.path === path);
    const from = print?.from;
    const at = (commit: string | undefined): FileRuns =>
      committed.get(`${commit}:${path}`) ?? committed.get(`${commit}:${from}`) ?? NO_FILE;
    const versions = (): Generator<FileRuns> => versionsOf(repo, path, [at(after), at(before)], after ?? before);
    if (print && isPartlyNoted && !isAboutCommit) {
      print = undefined;
      for (const file of versions()) {
        print = printOfNamedLines({ path, from, before: at(before), after: file }, watch);
        if (print || (file !== at(before) && namedLinesIn(file, watch).size > 0)) break;
      }
    }
    const hashes = [print?.added, print?.removed, print?.between, watch?.hash, watch?.spans];
    const ofTokens: string[] = [print?.tokens, watch?.tokens].join(" ").match(TOKEN_MARKS) ?? [];
    const wanted: string[] = [...(hashes.join(" ").match(MARKS) ?? []), ...ofTokens];
    const verdicts: Verdicts = new Map();
    if (from) verdicts.set(wholeFileMark({ path, from, after: NO_FILE }), true);
    for (const file of versions()) {
      const found = [...marksOf(file, watch), ...tokenMarksIn(file, path, ofTokens)].filter(
        ({ mark }) => wanted.includes(mark) && !verdicts.has(mark),
      );
      const secret = (await secretLinesIn(found.length > 0 ? [file] : [], rules))(file);
      const isAbout = isPartlyNoted
        ? linesAbout(file, watch, [at(base), at(after), ...(isAboutCommit ? [at(before)] : [])])
        : () => true;
      for (const { mark, madeOf } of found)
        verdicts.set(
          mark,
          madeOf.every((line) => isAbout(line) && !secret.has(line.number)) && (madeOf !== file.lines || !secret.size),
        );
      if (wanted.every((mark) => verdicts.has(mark))) break;
    }
    prints.push(...(print ? screenedPrint(print, verdicts) : []));
    watches.push(...(watch ? screenedWatch(watch, verdicts) : []));
  }
  return { prints, watch: watches };
}

/** The likeliest first. Few notes need the later ones, which cost a search of history. */
function* versionsOf(repo: Repository, path: string, known: FileRuns[], since?: string): Generator<FileRuns> {
  yield* [...known, readWorkFile(repo, path) ?? NO_FILE];
  const commits = laterCommitsWith(repo, path, since, MOST_LATER_VERSIONS);
  yield* readFiles(repo, [`:0:${path}`, ...commits.map((commit) => `${commit}:${path}`)]).values();
  for (const root of worktreeRoots(repo)) yield readWorkFile({ ...repo, root }, path) ?? NO_FILE;
}

/** Every mark that can be made of `file`. */
function marksOf(file: FileRuns, watch: Watch | undefined): { mark: string; madeOf: readonly Line[] }[] {
  const ofRuns = [...file.lines.keys(), file.lines.length].flatMap((run) =>
    file.marksAt(run).map((mark) => ({ mark, madeOf: file.linesOf(run) })),
  );
  const ofWhole = [file.whole, wholeFileMark({ path: "", from: undefined, after: file })];
  const ofSpans = spansOf(watch).flatMap((span) => {
    const madeOf = [...namedLinesIn(file, watch && { ...watch, ...watchOfSpans([span.stored]) })];
    const [first] = madeOf;
    return first ? [{ mark: file.stretch(file.lines.indexOf(first), madeOf.length), madeOf }] : [];
  });
  return [...ofRuns, ...ofWhole.map((mark) => ({ mark, madeOf: file.lines })), ...ofSpans];
}

/** Those of `marks` that the file has, each with the lines of every place where it does. */
function tokenMarksIn(
  file: FileRuns,
  path: string,
  marks: readonly string[],
): { mark: string; madeOf: readonly Line[] }[] {
  return marks.flatMap((mark) => {
    const code = codeOf(file, path);
    const madeOf = code.find(mark).flatMap((stretch) => linesUnder(file, code, stretch));
    return madeOf.length > 0 ? [{ mark, madeOf }] : [];
  });
}

/** The named lines, those of the note's commit and its base, and the neighbours of a new one, without which it has no mark. */
function linesAbout(file: FileRuns, watch: Watch | undefined, committed: readonly FileRuns[]): (line: Line) => boolean {
  const named = namedLinesIn(file, watch);
  const known = new Set(committed.flatMap(({ lines }) => lines.map(({ text }) => text)));
  const near = withNeighbours(file, (line) => named.has(line) && !known.has(line.text));
  return (line) => named.has(line) || near.has(line) || known.has(line.text);
}

/** Lines that are gone still count as part of the change, so that the rest is not taken for the whole. */
function screenedPrint(print: Print, verdicts: Verdicts): Print[] {
  const { path, from, removed, between, alike } = print;
  const allowed = (mark: string): string => (verdicts.get(mark) ? mark : NONE);
  const chains = chainsOf(print).flatMap((chain) =>
    consecutive(chain.flatMap(({ mark }, at) => (verdicts.get(mark) === false ? [] : [at]))).map((kept) =>
      kept.flatMap((at) => chain[at] ?? []),
    ),
  );
  const runs = chains.flat();
  if (!runs.some(({ mark, tokens }) => verdicts.get(mark) || verdicts.get(tokens))) return [];
  const isWhole = runs.length === chainsOf(print).flat().length && runs.every(({ tokens }) => verdicts.get(tokens));
  return [
    {
      path,
      ...(from ? { from } : {}),
      ...(between ? { between: allowedOf(between, verdicts) } : {}),
      added: chains.map((chain) => chain.map(({ mark }) => allowed(mark)).join(" ")).join("|"),
      removed: (removed.match(MARKS) ?? []).filter((mark) => verdicts.get(mark)).join(" "),
      ...(print.tokens ? { tokens: runs.map(({ tokens }) => allowed(tokens)).join(" ") } : {}),
      // These cannot be looked up, but are made from lines that its runs have.
      ...(alike && isWhole ? { alike } : {}),
    },
  ];
}

/** What cannot be found again without a withheld mark is not watched, or it would always read as changed. */
function screenedWatch(watch: Watch, verdicts: Verdicts): Watch[] {
  const { path, size, hash, spans, tokens = "" } = watch;
  const isWithheld = (mark: string): boolean => verdicts.get(mark) === false;
  const kept = spansOf(watch).filter(({ count, whole, entering, leaving }) =>
    count === 1 ? !(isWithheld(entering) && isWithheld(leaving)) : !isWithheld(whole),
  );
  if (kept.length === 0 && (spans !== "" || hash === "" || isWithheld(hash))) return [];
  const stored = kept.map((span) => ({
    lines: allowedOf(span.stored.lines, verdicts),
    tokens: verdicts.get(span.tokens?.whole ?? "") ? allowedOf(span.stored.tokens, verdicts, TOKEN_MARKS) : NONE,
  }));
  const ofFile = spans === "" && verdicts.get(tokens) ? { tokens } : {};
  return [{ path, size, hash: verdicts.get(hash) ? hash : "", ...watchOfSpans(stored), ...ofFile }];
}

function allowedOf(marks: string, verdicts: Verdicts, pattern = MARKS): string {
  return marks.replace(pattern, (mark) => (verdicts.get(mark) ? mark : NONE));
}
