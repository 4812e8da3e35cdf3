// The notes for the files that a tool call touched: those on its lines, then on the function around them, then the rest.

import { FileRuns } from "../../anchors/fingerprints/runs.ts";
import type { LineHistory } from "../../index/history/line-history.ts";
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
import { committedText, historyIfPossible, presentText } from "./file-versions.ts";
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
const WEIGHTS = { fit: 2.7, coverage: 5.5, age: 0.3, laterChanges: 0.1, lines: 0.6 };
const NEAR: Record<Nearness, number> = { changed: 4.2, lines: 2.1, function: 0.4 };
const GROUNDS: Record<Ground, number> = { trailers: 0.6, revert: 0.6, fix: 0.4, cause: 0, remark: -0.1 };
const WRITTEN = { finding: 0.8, other: 0.6, onFolder: -0.5 };

/** What the prompts must give a change to other lines than those at hand, and one in a file that is read whole. */
const FITS_PROMPT = { otherLines: 4.5, wholeFile: 2.3 };

/** With no more written notes than this on a file, each is worth giving wherever its lines are. */
const FEW = 4;

const MOST = { looked: 600, unasked: 40, merit: 20 };

export function candidatesOnFile(reader: Reader, file: FileAtHand, asked: SessionPrompts): OnFile {
  const { path, isInTrace } = file;
  const { written, messages, wide } = headsOn(reader, file);
  if (written.length + messages.length + wide.length === 0) return { candidates: [] };

  let blamed: { history: LineHistory | undefined } | undefined;
  const history = (): LineHistory | undefined => {
    const hasChanges = messages.length > 0 || written.some(({ kind }) => kind === "change");
    blamed ??= { history: hasChanges ? historyIfPossible(reader, path) : undefined };
    return blamed.history;
  };
  const now = file.parts.length > 0 ? presentText(reader, path) : undefined;
  const atHand =
    now === undefined ? undefined : linesAtHand(now, file.parts, () => history()?.text ?? committedText(reader, path));
  const near = atHand ? notesNear(reader, path, atHand, history(), written) : new Map<number, Near>();

  const unasked =
    written.length <= FEW ? written : written.filter(({ kind }) => kind !== "change").slice(0, MOST.unasked);
  const standing = new Set(isInTrace ? [] : keysOf([...unasked, ...wide]));
  const others = isInTrace
    ? []
    : keysOf([...written, ...messages]).filter((key) => !near.has(key) && !standing.has(key));
  const wordings = wordingAmong(reader.index, asked, unique([...near.keys(), ...standing]), others);
  const fitOf = (key: number): number => worthOf(wordings.get(key), asked);
  const isWanted = (key: number): boolean => {
    const nearness = near.get(key)?.nearness;
    if (standing.has(key) || nearness === "changed" || nearness === "lines") return true;
    const isNoteOnFunction = nearness !== undefined && written.some((head) => head.key === key);
    return !isInTrace && (isNoteOnFunction || fitOf(key) >= FITS_PROMPT[atHand ? "otherLines" : "wholeFile"]);
  };

  const ageOf = ageAt(reader.checkout);
  const keys = unique([...near.keys(), ...standing, ...wordings.keys()]).filter(isWanted);
  const candidates = notesByKey(reader.index, keys).flatMap((held): Candidate[] => {
    const { key, ground } = held;
    const nearness = near.get(key)?.nearness;
    if (held.record?.path === path || (ground && !nearness && hasLostItsLines(held, history()))) return [];
    const later = (ground ? messages : written).findIndex((head) => head.key === key);
    const named = later < 0 && !nearness ? NAMED.folder : NAMED.path;
    const faded = WEIGHTS.age * ageOf(held) + WEIGHTS.laterChanges * Math.log1p(Math.max(0, later));
    const merit = fitOf(key) + meritOf(held, near.get(key), named) - (isOfItsLines(held) ? faded : 0);
    const { score: fit = 0, shared = [] } = wordings.get(key) ?? {};
    const rank = { key, fit, named, isTouched: false, shared, flaw: undefined };
    const canWait = isOfItsLines(held) && !standing.has(key);
    return [{ ...held, score: Math.exp(Math.min(merit, MOST.merit)), rank, file: path, nearness, canWait }];
  });
  return { candidates, before: atHand && atHand.text !== now ? new FileRuns(Buffer.from(atHand.text)) : undefined };
}

/** Newest first. `wide` are the notes on a folder above the file, or on a glob. */
function headsOn(reader: Reader, { path, isInTrace }: FileAtHand): Record<"written" | "messages" | "wide", NoteHead[]> {
  const { exact, wider } = labelsCovering(reader, [path]);
  const labels = [...exact, ...formerPaths(reader, exact)];
  const under = (names: readonly string[], inferred: boolean, most: number): NoteHead[] =>
    headsUnder(reader.index, names, { ...injectableBy(reader), inferred }, most);
  return {
    written: under(labels, false, MOST.looked),
    messages: under(labels, true, MOST.looked),
    wide: isInTrace ? [] : under(wider, false, MOST.unasked),
  };
}

function keysOf(heads: readonly NoteHead[]): number[] {
  return heads.map(({ key }) => key);
}

function meritOf({ ground, note }: IndexedNote, near: Near | undefined, named: number): number {
  const ofKind = ground ? GROUNDS[ground] : note.kind === "finding" ? WRITTEN.finding : WRITTEN.other;
  if (near) return ofKind + NEAR[near.nearness] + WEIGHTS.lines * Math.log1p(near.count);
  return ofKind + (named === NAMED.folder ? WRITTEN.onFolder : 0);
}

/** Everyday words tell notes apart, but make none fit by themselves. */
function worthOf(wording: Wording | undefined, { total }: SessionPrompts): number {
  if (!wording) return 0;
  const worth = wording.score * (WEIGHTS.fit + WEIGHTS.coverage / (total + 0.5));
  return wording.shared.every(isEveryday) ? Math.min(worth, FITS_PROMPT.wholeFile / 2) : worth;
}

/** A revert may never have had any. */
function hasLostItsLines({ note, ground }: IndexedNote, history: LineHistory | undefined): boolean {
  if (ground === "revert" || !history?.isWhole) return false;
  const { sha } = note.anchor;
  return !history.commits.includes(sha) && !history.removals.some(({ commit }) => commit === sha);
}
