// The notes for the files that a tool call touched: those on its lines, then on the function around them, then the rest.

import fs from "node:fs";
import { join } from "node:path";
import { FileRuns, LARGEST_FILE } from "../../anchors/fingerprints/runs.ts";
import { ifPossible } from "../../anchors/worktree.ts";
import { asLines, type LineHistory, lineHistoryOf } from "../../index/history/line-history.ts";
import { headsUnder, type IndexedNote, type NoteHead, notesByKey } from "../../index/queries/notes.ts";
import type { Ground } from "../../index/reasons/commit-message.ts";
import type { FilePart } from "../../journal/file-parts.ts";
import { labelsCovering } from "../../notes/read/find-notes.ts";
import type { Reader } from "../../notes/read/reader.ts";
import { unique } from "../../platform/lists.ts";
import { formerPaths, NAMED } from "../rank/by-mention.ts";
import { type Wording, wordingAmong } from "../rank/by-wording.ts";
import { ageAt, type Candidate, injectableBy, isOfItsLines, type Nearness } from "../rank/candidates.ts";
import { isEveryday } from "../rank/everyday-words.ts";
import { linesAtHand } from "./lines-at-hand.ts";
import { type Near, notesNear } from "./notes-near.ts";
import type { SessionPrompts } from "./session-prompts.ts";

export interface FileAtHand {
  readonly path: string;
  /** Empty if it was read or written whole. */
  readonly parts: readonly FilePart[];
  /** It was only named by a stack trace, which brings no more than the notes on its lines. */
  readonly isInTrace?: boolean;
}

export interface OnFile {
  readonly candidates: readonly Candidate[];
  /** The file before an edit, which is what its notes are judged against. */
  readonly before?: FileRuns | undefined;
}

/** Fitted with `npm run bench:replay`. A score is the exponential of their sum. */
const WEIGHTS = { fit: 2.7, coverage: 5.5, age: 0.4, laterChanges: 0.2, lines: 0.6 };
const NEAR: Record<Nearness, number> = { changed: 3.4, lines: 2.1, function: 0.4 };
const GROUNDS: Record<Ground, number> = { trailers: 0.6, revert: 0.6, fix: 0.4, cause: 0, remark: -0.1 };
const WRITTEN = { finding: 0.8, other: 0.6, onFolder: -0.5 };

/** What the prompts must give a change to other lines. */
const FITS_PROMPT = 3.5;

/** With no more written notes than this on a file, each is worth giving wherever its lines are. */
const FEW = 4;

const MOST = { looked: 600, unasked: 40 };

export function candidatesOnFile(
  reader: Reader,
  { path, parts, isInTrace }: FileAtHand,
  asked: SessionPrompts,
): OnFile {
  const { index } = reader;
  const filter = injectableBy(reader);
  const { exact, wider } = labelsCovering(reader, [path]);
  const labels = [...exact, ...formerPaths(reader, exact)];
  const written = headsUnder(index, labels, { ...filter, inferred: false }, MOST.looked);
  const messages = headsUnder(index, labels, { ...filter, inferred: true }, MOST.looked);
  const wide = isInTrace ? [] : headsUnder(index, wider, { ...filter, inferred: false }, MOST.unasked);
  if (written.length + messages.length + wide.length === 0) return { candidates: [] };

  const hasChanges = messages.length > 0 || written.some(({ kind }) => kind === "change");
  const history = once(() => (hasChanges ? historyIfPossible(reader, path) : undefined));
  const now = parts.length > 0 ? readText(reader, path) : undefined;
  const atHand = now === undefined ? undefined : linesAtHand(now, parts, () => history()?.text);
  const before = atHand && atHand.text !== now ? new FileRuns(Buffer.from(atHand.text)) : undefined;
  const near = atHand ? notesNear(reader, path, atHand, history(), written) : new Map<number, Near>();

  const keysOf = (heads: readonly NoteHead[]): number[] => heads.map(({ key }) => key);
  const unasked =
    written.length <= FEW ? written : written.filter(({ kind }) => kind !== "change").slice(0, MOST.unasked);
  const standing = new Set(isInTrace ? [] : keysOf([...unasked, ...wide]));
  const sure = unique([...near.keys(), ...standing]);
  const others = isInTrace
    ? []
    : keysOf([...written, ...messages]).filter((key) => !near.has(key) && !standing.has(key));
  const wordings = wordingAmong(index, asked, sure, others);
  const fitOf = (key: number): number => worthOf(wordings.get(key), asked);
  const isNear = (key: number): boolean => near.has(key) && near.get(key)?.nearness !== "function";
  const wanted = unique([...sure, ...wordings.keys()]).filter(
    (key) =>
      standing.has(key) ||
      isNear(key) ||
      (!isInTrace && (fitOf(key) >= FITS_PROMPT || (near.has(key) && !messages.some((head) => head.key === key)))),
  );

  const ageOf = ageAt(reader.checkout);
  const candidates = notesByKey(index, wanted).flatMap((held): Candidate[] => {
    const { key, ground, note, record } = held;
    const { nearness, count = 0 } = near.get(key) ?? {};
    if (record?.path === path || (ground && !nearness && hasLostItsLines(held, history()))) return [];
    const later = (ground ? messages : written).findIndex((head) => head.key === key);
    const isOnFolder = later < 0 && !nearness;
    const merit =
      fitOf(key) +
      (nearness ? NEAR[nearness] + WEIGHTS.lines * Math.log1p(count) : 0) +
      (ground ? GROUNDS[ground] : note.kind === "finding" ? WRITTEN.finding : WRITTEN.other) +
      (isOnFolder ? WRITTEN.onFolder : 0) -
      (isOfItsLines(held) ? WEIGHTS.age * ageOf(held) + WEIGHTS.laterChanges * Math.log1p(Math.max(0, later)) : 0);
    const { score = 0, shared = [] } = wordings.get(key) ?? {};
    const rank = {
      key,
      fit: score,
      named: isOnFolder ? NAMED.folder : NAMED.path,
      isTouched: false,
      shared,
      flaw: undefined,
    };
    return [
      {
        ...held,
        score: Math.exp(Math.min(merit, 20)),
        rank,
        file: path,
        nearness,
        canWait: isOfItsLines(held) && !standing.has(key),
      },
    ];
  });
  return { candidates, before };
}

/** Everyday words tell notes apart, but make none fit by themselves. */
function worthOf(wording: Wording | undefined, { total }: SessionPrompts): number {
  if (!wording) return 0;
  const worth = wording.score * (WEIGHTS.fit + WEIGHTS.coverage / (total + 0.5));
  return wording.shared.every(isEveryday) ? Math.min(worth, FITS_PROMPT / 2) : worth;
}

function hasLostItsLines({ note }: IndexedNote, history: LineHistory | undefined): boolean {
  return history?.isWhole === true && !history.commits.includes(note.anchor.sha);
}

function historyIfPossible(reader: Reader, path: string): LineHistory | undefined {
  let history: LineHistory | undefined;
  const { store, blameDeadline } = reader;
  const repo = { ...store.repo, deadline: blameDeadline ?? store.repo.deadline };
  // What blame has no time for is done in the background, by whoever warms the file.
  ifPossible({ ...reader, onUnfinished: undefined }, () => {
    history = lineHistoryOf({ ...reader, store: { ...store, repo } }, path);
  });
  return history;
}

function readText({ store }: Reader, path: string): string | undefined {
  const location = join(store.repo.root, path);
  const stat = fs.statSync(location, { throwIfNoEntry: false });
  return stat?.isFile() && stat.size <= LARGEST_FILE ? asLines(fs.readFileSync(location)) : undefined;
}

function once<Value>(work: () => Value): () => Value {
  let kept: { value: Value } | undefined;
  return () => {
    kept ??= { value: work() };
    return kept.value;
  };
}
