// How likely a note on a file at hand is to be the one that matters.
import type { IndexedNote } from "../../index/queries/notes.ts";
import type { Ground } from "../../index/reasons/commit-message.ts";
import { isOfItsLines, type Nearness } from "../rank/candidates.ts";
import type { Near } from "./notes-near.ts";

export interface Signs {
  readonly near: Near | undefined;
  readonly isOnFolder: boolean;
  /** How much of what the prompts ask it has, from 0 to about 1. */
  readonly coverage: number;
  /** As in `SessionPrompts.places`. */
  readonly place: number;
  /** Its share of the rare names that an edit changed. */
  readonly names: number;
  readonly isEdit: boolean;
  readonly age: number;
  /** How many of the file's notes are newer. */
  readonly later: number;
}

/** Fitted with `npm run bench:replay`. After an edit there is no better moment to wait for, so every note gains. */
const WEIGHTS = { coverage: 3.6, place: 2.2, names: 2, lines: 0.7, edit: 1 };
const NEAR: Record<Nearness, number> = { changed: 2.35, lines: 0.4, function: 0 };
const GROUNDS: Record<Ground, number> = { trailers: 0.6, revert: 0.6, fix: 0.4, cause: 0, remark: -0.1 };
const WRITTEN = { finding: 0.8, other: 0.6, onFolder: -0.5 };

/** A change fades, and one that reaches more files is more often behind a later fault. */
const OF_CHANGES = { age: 0.2, later: 0.2, files: 0.38 };

/** The logarithm of a score. */
export function meritOf(held: IndexedNote, signs: Signs): number {
  const { near, isOnFolder, coverage, place, names, isEdit, age, later } = signs;
  const { ground, note } = held;
  const ofKind = ground ? GROUNDS[ground] : note.kind === "finding" ? WRITTEN.finding : WRITTEN.other;
  const ofPlace = near
    ? NEAR[near.nearness] + WEIGHTS.lines * Math.log1p(near.count)
    : isOnFolder
      ? WRITTEN.onFolder
      : 0;
  const ofWords = WEIGHTS.coverage * coverage + WEIGHTS.place * place + WEIGHTS.names * names;
  const ofChange = isOfItsLines(held)
    ? OF_CHANGES.files * Math.log(note.anchor.paths.length) -
      OF_CHANGES.age * age -
      OF_CHANGES.later * Math.log1p(later)
    : 0;
  return ofKind + ofPlace + ofWords + ofChange + (isEdit ? WEIGHTS.edit : 0);
}
