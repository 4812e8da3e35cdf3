// The notes for the files that a tool call touched: those on its lines, then on the function around them, then the rest.
// An edit also brings those that speak of a rare name which it changed, if they share a word with the prompts.

import { FileRuns } from "../../anchors/fingerprints/runs.ts";
import type { LineHistory } from "../../index/history/line-history.ts";
import { headsUnder, type IndexedNote, type NoteHead, notesByKey } from "../../index/queries/notes.ts";
import type { FilePart } from "../../journal/file-parts.ts";
import { labelsCovering } from "../../notes/read/find-notes.ts";
import type { Reader } from "../../notes/read/reader.ts";
import { unique } from "../../platform/lists.ts";
import { notesNaming } from "../rank/by-edit.ts";
import { formerPaths, NAMED } from "../rank/by-mention.ts";
import { type Wording, wordingAmong } from "../rank/by-wording.ts";
import { ageAt, type Candidate, injectableBy, isOfItsLines } from "../rank/candidates.ts";
import { isEveryday } from "../rank/everyday-words.ts";
import { committedText, historyIfPossible, presentText } from "./file-versions.ts";
import { linesAtHand } from "./lines-at-hand.ts";
import { meritOf } from "./merit.ts";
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

/** What the prompts must give a change to other lines than those at hand, and one in a file that is read whole. */
const FITS_PROMPT = { otherLines: 4.5, wholeFile: 2.3 };
const WORTH = { score: 2.7, coverage: 5.5 };

/** What a note's coverage counts for when it shares only everyday words with the prompts. */
const EVERYDAY = 0.5;

/** With no more written notes than this on a file, each is worth giving wherever its lines are. */
const FEW = 4;

const MOST = { looked: 600, unasked: 40, merit: 20, byName: 2 };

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
  const naming = notesNaming(reader.index, asked.terms.size > 0 ? file.parts : [], injectableBy(reader));
  const wordings = wordingAmong(reader.index, asked, unique([...near.keys(), ...standing, ...naming.keys()]), others);
  const fitOf = (key: number): number => worthOf(wordings.get(key), asked);
  const isWanted = (key: number): boolean => {
    const nearness = near.get(key)?.nearness;
    if (standing.has(key) || nearness === "changed" || nearness === "lines") return true;
    const isNoteOnFunction = nearness !== undefined && written.some((head) => head.key === key);
    return !isInTrace && (isNoteOnFunction || fitOf(key) >= FITS_PROMPT[atHand ? "otherLines" : "wholeFile"]);
  };
  const isByName = (key: number): boolean => naming.has(key) && fitOf(key) > 0;

  const ageOf = ageAt(reader.checkout);
  const isEdit = file.parts.some((part) => "oldText" in part);
  const keys = unique([...near.keys(), ...standing, ...wordings.keys()]).filter(
    (key) => isWanted(key) || isByName(key),
  );
  const found = notesByKey(reader.index, keys).flatMap((held): Candidate[] => {
    const { key, ground } = held;
    const later = (ground ? messages : written).findIndex((head) => head.key === key);
    const isLost = ground && later >= 0 && !near.has(key) && hasLostItsLines(held, history());
    if (held.record?.path === path || isLost) return [];
    const own = near.get(key)?.nearness;
    const nearness = own !== "changed" && isByName(key) ? "lines" : own;
    const isOnFolder = later < 0 && !nearness;
    const { score: fit = 0, shared = [] } = wordings.get(key) ?? {};
    const merit = meritOf(held, {
      near: near.get(key),
      isOnFolder,
      coverage: (fit / (asked.total + 0.5)) * (shared.every(isEveryday) ? EVERYDAY : 1),
      // A key may be another note's once the index has been rebuilt.
      place: fit > 0 ? (asked.places.get(key) ?? 0) : 0,
      names: naming.get(key) ?? 0,
      isEdit,
      age: ageOf(held),
      later: Math.max(0, later),
    });
    const rank = { key, fit, named: isOnFolder ? NAMED.folder : NAMED.path, isTouched: false, shared, flaw: undefined };
    const canWait = isOfItsLines(held) && !standing.has(key);
    return [{ ...held, score: Math.exp(Math.min(merit, MOST.merit)), rank, file: path, nearness, canWait }];
  });
  const byNameAlone = found.filter(({ key }) => !isWanted(key)).sort((a, b) => b.score - a.score);
  const candidates = [...found.filter(({ key }) => isWanted(key)), ...byNameAlone.slice(0, MOST.byName)];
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

/** Everyday words tell notes apart, but make none fit by themselves. */
function worthOf(wording: Wording | undefined, { total }: SessionPrompts): number {
  if (!wording || wording.shared.every(isEveryday)) return 0;
  return wording.score * (WORTH.score + WORTH.coverage / (total + 0.5));
}

/** A revert may never have had any. */
function hasLostItsLines({ note, ground }: IndexedNote, history: LineHistory | undefined): boolean {
  if (ground === "revert" || !history?.isWhole) return false;
  const { sha } = note.anchor;
  return !history.commits.includes(sha) && !history.removals.some(({ commit }) => commit === sha);
}
