// Fingerprints of a change, by which it is found again in another commit.
import { batchesOf, sum } from "../../platform/lists.ts";
import type { Print } from "../../store/formats/note.ts";
import { codeOf, type Stretch } from "../tokens/code.ts";
import type { Edit, Withheld } from "./edits.ts";
import { consecutive, type FileRuns, markOf, spread } from "./runs.ts";
import { alikeMarks, NONE, tokenMark, tokensOn } from "./token-marks.ts";

/** A large change is sampled, to keep the note small. */
export const MOST_PRINTED_FILES = 8;
const MOST_CHAINS = 6;
const LONGEST_CHAIN = 5;
const MOST_REMOVED = 6;

/** Up to this many lines, one edit in review may leave too few of them to go by. */
export const SMALL_CHANGE = 3;

export function printOf(edit: Edit, withheld: Withheld): Print | undefined {
  const { path, from, before, after } = edit;
  const shareable = (file: FileRuns, runs: readonly number[]): number[] =>
    runs.filter((run) => !file.linesOf(run).some(({ number }) => withheld(file).has(number)));
  const added = after.runsNotIn(before);
  const chains = spread(consecutive(shareable(after, added)).flatMap(inPieces), MOST_CHAINS);
  const marks = chains.map((chain) => chain.map((run) => after.mark(run)).join(" "));
  if (added.length === 0 && withheld(after).size === 0) marks.push(wholeFileMark(edit));
  const removed = before.lines.length > 0 ? spread(shareable(before, before.runsNotIn(after)), MOST_REMOVED) : [];
  if (marks.length === 0) return undefined;
  const isNew = new Set(added);
  const landmarks = (): number[] =>
    shareable(after, [...after.lines.keys(), after.lines.length]).filter((run) => !isNew.has(run));
  const between = chains[0] && before.lines.length > 0 ? landmarksAround(after, chains[0], landmarks) : undefined;
  return {
    path,
    ...(from ? { from } : {}),
    ...(between ? { between } : {}),
    added: marks.join("|"),
    removed: removed.map((run) => before.mark(run)).join(" "),
    ...tokensOfChains(edit, chains),
  };
}

function tokensOfChains(
  { path, after }: Edit,
  chains: readonly (readonly number[])[],
): Pick<Print, "tokens" | "alike"> {
  if (chains.length === 0) return {};
  const code = codeOf(after, path);
  const tokens = chains.flatMap((chain) => chain.map((run) => tokenMark(code, after.linesOf(run)))).join(" ");
  const added = chains.map((chain) => after.lines.slice(chain[0], chain.at(-1)));
  if (added.flat().length > SMALL_CHANGE || added.flat().length === 0) return { tokens };
  return { tokens, alike: added.map((lines) => alikeMarks(code, tokensOn(code, lines))).join("|") };
}

/** One run of a print: the mark of its two lines, and that of their tokens. */
export interface PrintedRun {
  readonly mark: string;
  readonly tokens: string;
  /** Which of the print's chains it is in. */
  readonly chain: number;
}

export function chainsOf({ added, tokens }: Print): PrintedRun[][] {
  const ofTokens = tokens?.split(" ") ?? [];
  let at = 0;
  return added
    .split("|")
    .map((marks, chain) => marks.split(" ").map((mark) => ({ mark, tokens: ofTokens[at++] ?? NONE, chain })));
}

/**
 * In a file with two alike blocks, the same edit to either has the same marks and even the same patch
 * id. The nearest runs that occur only once then say which block it was.
 */
function landmarksAround(file: FileRuns, chain: readonly number[], landmarks: () => number[]): string | undefined {
  const [first = 0, last = first] = [chain[0], chain.at(-1)];
  const isRepeated = (run: number): boolean =>
    run >= 0 && run <= file.lines.length && file.find(file.mark(run)).length > 1;
  if (!isRepeated(first - 1) && !isRepeated(last + 1)) return undefined;
  const unique = landmarks().filter((run) => !isRepeated(run));
  const nearest = [unique.findLast((run) => run < first), unique.find((run) => run > last)];
  return nearest.map((run) => (run === undefined ? "-" : file.mark(run))).join(" ");
}

/** Whether a file has the change's first lines, but only outside the landmarks that were around them. */
export function isInOtherBlock(print: Print, { path, after: file }: Pick<Edit, "path" | "after">): boolean {
  if (print.between === undefined) return false;
  const [above = -1, below = Number.POSITIVE_INFINITY] = print.between.split(" ").map((mark) => file.find(mark)[0]);
  const code = codeOf(file, path);
  const runAt = ({ to }: Stretch): number =>
    file.lines.findLastIndex(({ number }) => number <= code.tokens.line(to - 1));
  const places = (chainsOf(print)[0] ?? []).flatMap(({ mark, tokens }) =>
    file.find(mark).length > 0 ? file.find(mark) : code.find(tokens).map(runAt),
  );
  return above < below && places.length > 0 && !places.some((run) => run > above && run < below);
}

/** Pieces share their ends, so that no line between two runs is lost. */
function inPieces(chain: readonly number[]): number[][] {
  if (chain.length <= LONGEST_CHAIN) return [[...chain]];
  return batchesOf(chain.slice(1), LONGEST_CHAIN - 1).map((piece) => [(piece[0] ?? 0) - 1, ...piece]);
}

/** For a change that adds no run: a rename, a binary file, or white space alone. */
export function wholeFileMark({ from, path, after }: Omit<Edit, "before">): string {
  return from ? markOf("renamed", from, path) : markOf("became", after.text.replaceAll("\r", ""), after.whole);
}

/** The marks that an edit brings into its file. */
export function marksAddedBy(edit: Edit): Set<string> {
  const { before, after, from } = edit;
  const added = after.runsMoreThanIn(before).flatMap((run) => after.marksAt(run));
  return new Set(from || after.runsNotIn(before).length === 0 ? [...added, wholeFileMark(edit)] : added);
}

export function marksIn({ added }: Print): string[] {
  return added.split(/[ |]/);
}

export interface Coverage {
  /** How many of the printed lines were found, and how many there are. */
  readonly found: number;
  readonly total: number;
}

/** A line lies between two marks of its chain, and either is enough: a neighbour may have changed. */
export function coverageOf(print: Print, isFound: (run: PrintedRun) => boolean): Coverage {
  const lines = chainsOf(print).flatMap((chain) => {
    const present = chain.map(isFound);
    return present.length === 1 ? present : present.slice(1).map((isPresent, at) => isPresent || present[at] === true);
  });
  return { found: sum(lines.map(Number)), total: lines.length };
}
