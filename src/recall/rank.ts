// Which notes a prompt, or a set of files, is about: best first.

import type { Reader } from "../notes/reader.ts";
import { unique } from "../platform/lists.ts";
import { countNotes, type NoteFilter } from "../store/index/note-queries.ts";
import { readCorpus } from "../store/index/note-rows.ts";
import { NAMED, notesNamedIn, notesOnFiles } from "./by-mention.ts";
import { weighWording } from "./by-wording.ts";
import { matchedPart } from "./has-subject.ts";
import { mentionsIn } from "./mentions.ts";

export interface Subject {
  readonly prompt: string;
  /** Relative to the repository. */
  readonly files: readonly string[];
  /** The files that the session has touched, newest first. They never bring a note by themselves. */
  readonly touched?: readonly string[];
  /** Notes that the parent session was shown, each as `<user>-<id>`, for a subagent to have too. */
  readonly carried?: readonly string[];
}

export interface Ranking {
  readonly ranked: readonly { readonly key: number; readonly score: number }[];
  /** Notes on the same files that were too many to look at. */
  readonly unseen: number;
}

/** The least fit at which wording alone is enough. `npm run bench:recall` shows what a change does. */
const GATE = 3.3;

/** With few notes a chance match is rare and a miss costs more, so the gate starts at half and is whole from here on. */
const NOTES_FOR_FULL_GATE = 30;

/** A note worded less well than this share of the best one is beside the point. */
const SHARE_OF_BEST = 0.55;

/** In a prompt of at most this many terms, an ordinary word that is a file's name is taken to mean that file. */
const SHORT_PROMPT = 4;

export function rankNotes(reader: Reader, subject: Subject, exceptUser?: string): Ranking {
  const filter: NoteFilter = { reasoned: true, audience: reader.trust.audience, exceptUser };
  const prompt = matchedPart(subject.prompt);
  const mentions = mentionsIn(reader.store.repo, prompt);
  const inPrompt = notesNamedIn(reader, mentions, filter);
  const onFiles = notesOnFiles(reader, subject.files, filter);
  const named = unique([...inPrompt.strengths.keys(), ...onFiles.strengths.keys()]);
  // A path has had its say above. Its words would match the notes on every other `page.tsx`.
  const prose = mentions.paths
    .filter((path) => path.includes("/"))
    .reduce((text, path) => text.replaceAll(path, " "), prompt);
  const { fits, promptSize } = weighWording(reader, prose, filter, prompt === "" ? [] : named);
  const gate = GATE * Math.min(1, 0.5 + readCorpus(reader.index).notes / NOTES_FOR_FULL_GATE / 2);
  const bestFit = Math.max(0, ...fits.values());
  const ranked = unique([...named, ...fits.keys()]).flatMap((key) => {
    const fit = fits.get(key) ?? 0;
    const strength = Math.max(inPrompt.strengths.get(key) ?? 0, onFiles.strengths.get(key) ?? 0);
    const isNamed = strength > NAMED.word || (strength > 0 && promptSize <= SHORT_PROMPT);
    const isWorded = fit * (1 + strength) >= gate && fit >= bestFit * SHARE_OF_BEST;
    return isNamed || isWorded ? [{ key, score: fit + GATE * strength }] : [];
  });
  const crowded = [...inPrompt.crowded, ...onFiles.crowded];
  const total = crowded.length > 0 ? countNotes(reader.index, { ...filter, labels: crowded }) : 0;
  return { ranked: ranked.sort((a, b) => b.score - a.score), unseen: Math.max(0, total - ranked.length) };
}
