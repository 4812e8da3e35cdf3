// Which notes a prompt, or a set of files, is about: best first.

import { label } from "../../index/labels.ts";
import { countNotes, headsUnder, keysLabelled, type NoteFilter } from "../../index/queries/notes.ts";
import type { Reader } from "../../notes/read/reader.ts";
import { unique } from "../../platform/lists.ts";
import { matchedPart } from "../inject/has-subject.ts";
import { NAMED, notesNamedIn, notesOnFiles } from "./by-mention.ts";
import { type Weigher, type Wording, weigherFor } from "./by-wording.ts";
import { type Mentions, mentionsIn } from "./mentions.ts";
import { type PromptTerms, promptTerms } from "./prompt-terms.ts";
import { familiarityOf, topicality } from "./topicality.ts";

export interface Subject {
  readonly prompt: string;
  /** Relative to the repository. */
  readonly files: readonly string[];
  /** The files that the session has touched, newest first. They never bring a note by themselves. */
  readonly touched?: readonly string[];
  /** Notes that the parent session was given, each as `<user>-<id>`, for a subagent to have too. */
  readonly carried?: readonly string[];
}

export interface Ranked {
  readonly key: number;
  /** How well its words fit the prompt's, where 1 is enough by itself. */
  readonly fit: number;
  /** How plainly its file was named, as in `NAMED`. */
  readonly named: number;
  readonly isTouched: boolean;
  /** The prompt's terms that it has, the most telling first. */
  readonly shared: readonly string[];
  /** Why it is no candidate, if it is not. */
  readonly flaw: "weak" | "outranked" | undefined;
}

export interface Ranking {
  readonly ranked: readonly Ranked[];
  /** How many notes are on the named files, if there were too many to look at. */
  readonly crowd: number;
  readonly prompt: PromptTerms;
}

/**
 * The score at which wording alone is enough. While little is written a chance match is rare, so the gate starts low,
 * and rises until the notes' terms fill `written` characters. `npm run bench:recall` shows what a change does.
 */
const GATE = { least: 1.2, most: 2.4, written: 100_000 };

/** A note worded less well than this share of the best one is beside the point. */
const SHARE_OF_BEST = 0.6;

/** What a note's fit is multiplied by when the session has changed one of its files. */
const TOUCHED_BONUS = 1.3;

/** In a prompt of at most this many particular terms, an ordinary word that is a file's name is taken to mean that file. */
const SHORT_PROMPT = 3;

/** Among many notes' files, some have a plain word for a name. It counts only in a prompt that is this much on topic. */
const LEAST_TOPICALITY = { short: 1, long: 1.5 };

/** What being plainly named adds to a note's fit. */
const NAMED_WORTH = 0.4;

const MOST_MESSAGES = 400;

/** What depends on the subject alone is worked out once, for any number of filters. */
export function rankerFor(reader: Reader, subject: Subject): (filter: NoteFilter) => Ranking {
  const text = matchedPart(subject.prompt);
  const mentions = mentionsIn(reader.store.repo, text);
  const longPaths = mentions.paths.filter((path) => path.includes("/"));
  const prompt = promptTerms(reader.index, text, longPaths);
  const weigh = weigherFor(reader.index, { ...prompt, lastCommit: reader.checkout.graph.lastSeq() });
  return (filter) => rankNotes(reader, { ...subject, text, mentions, terms: prompt, weigh }, filter);
}

interface ReadSubject extends Subject {
  readonly text: string;
  readonly mentions: Mentions;
  readonly terms: PromptTerms;
  readonly weigh: Weigher;
}

function rankNotes(reader: Reader, subject: ReadSubject, filter: NoteFilter): Ranking {
  const { index } = reader;
  const { text, mentions, terms: prompt, weigh } = subject;
  const written = filter.reasoned ? { ...filter, inferred: false } : filter;
  const inPrompt = notesNamedIn(reader, mentions, written);
  const onFiles = notesOnFiles(reader, subject.files, written);
  const namedKeys = unique([...inPrompt.strengths.keys(), ...onFiles.strengths.keys()]);
  // A file's name brings no commit message by itself, but lowers the bar for those that touch the file.
  const plain = text ? [...inPrompt.plain, ...onFiles.plain] : [];
  const messages = new Set(
    headsUnder(index, plain, { ...filter, inferred: true }, MOST_MESSAGES).map(({ key }) => key),
  );
  const wordings = weigh(filter, [...namedKeys, ...messages]);
  const touchedLabels = (subject.touched ?? []).map((file) => label("path", file));
  const touched = new Set(keysLabelled(index, [...wordings.keys()], touchedLabels));
  const growth = Math.min(1, Math.log1p(prompt.corpus.length / 1000) / Math.log1p(GATE.written / 1000));
  const pairsFound = new Set([...wordings.values()].flatMap(({ pairs }) => pairs));
  const familiarity = familiarityOf(prompt.topic, pairsFound.size, prompt.pairs.size, prompt.corpus.length);
  const least = leastScore(prompt, [...wordings.values()], growth, familiarity);
  const fitOf = (key: number): number =>
    ((wordings.get(key)?.score ?? 0) / least) * (touched.has(key) ? TOUCHED_BONUS : 1);
  const bestFit = Math.max(0, ...[...wordings.keys()].map(fitOf));
  const isShort = prompt.topic.particular.size <= SHORT_PROMPT;
  const needed = isShort ? LEAST_TOPICALITY.short : LEAST_TOPICALITY.long / familiarity;
  const isOnTopic = topicality(prompt.topic, []) >= needed * growth;

  const ranked = unique([...namedKeys, ...wordings.keys()]).map((key): Ranked => {
    const fit = fitOf(key);
    const named = Math.max(inPrompt.strengths.get(key) ?? 0, onFiles.strengths.get(key) ?? 0);
    const isLoose = named === NAMED.called || (named === NAMED.word && isShort);
    const isNamed = isLoose ? isOnTopic : named > NAMED.word;
    // Once the best note has shown that the prompt is about something here, those close to it need not show it again.
    const isEnough = bestFit >= 1 || fit * (1 + (messages.has(key) ? NAMED.path : named)) >= 1;
    const flaw = !isEnough ? "weak" : fit < bestFit * SHARE_OF_BEST ? "outranked" : undefined;
    const shared = wordings.get(key)?.shared ?? [];
    return { key, fit, named, isTouched: touched.has(key), shared, flaw: isNamed ? undefined : flaw };
  });
  const crowded = [...inPrompt.crowded, ...onFiles.crowded];
  const crowd = crowded.length > 0 ? countNotes(index, { ...written, labels: crowded }) : 0;
  return { ranked: ranked.sort((a, b) => scoreOf(b) - scoreOf(a)), crowd, prompt };
}

/** The score that is enough for this prompt. */
function leastScore({ topic }: PromptTerms, wordings: readonly Wording[], growth: number, familiarity: number): number {
  const bestFirst = wordings.toSorted((a, b) => b.score - a.score);
  const gate =
    (GATE.least + (GATE.most - GATE.least) * growth ** 1.5) /
    (familiarity * topicality(topic, bestFirst[0]?.shared ?? []));
  // A prompt of two or three words can never score much, however well a note answers it.
  return Math.min(gate, bestFirst.find(({ isComplete }) => isComplete)?.score ?? gate);
}

/** `focus` is how much the note is about the named file, from 0 to 1. */
export function scoreOf({ fit, named }: Ranked, focus = 1): number {
  return fit + named * NAMED_WORTH * focus;
}
