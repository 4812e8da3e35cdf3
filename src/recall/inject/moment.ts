// One moment of an agent's session, and the notes that it may call for.
import type { FileRuns } from "../../anchors/fingerprints/runs.ts";
import { label } from "../../index/labels.ts";
import { filterNotes } from "../../index/queries/notes.ts";
import { placesIn } from "../../journal/shell/failure.ts";
import type { Reader } from "../../notes/read/reader.ts";
import { existsInWorkTree, toRepoPath } from "../../notes/typed-paths.ts";
import { groupBy } from "../../platform/lists.ts";
import { type LineageMoment, lineageAt, withLineage } from "../dbt/at-moment.ts";
import { notesQuoting } from "../rank/by-error.ts";
import { type Candidate, type Candidates, candidatesFor, injectableBy, withNotes } from "../rank/candidates.ts";
import type { Subject } from "../rank/rank.ts";
import { matchedPart } from "./has-subject.ts";
import { candidatesOnFile, type FileAtHand } from "./on-files.ts";
import type { Spent } from "./say-less.ts";
import { promptsOf } from "./session-prompts.ts";

export interface Moment extends Subject, LineageMoment {
  /** Whose context the notes go into. */
  readonly session: string | undefined;
  /** The session whose prompts count, if it is another: a subagent's parent. */
  readonly parent?: string | undefined;
  /** The files of a tool call. `files` are those being worked on, which bring their notes whatever the lines. */
  readonly atHand?: readonly FileAtHand[];
  /** The lines in which a failed command said what went wrong. */
  readonly errors?: readonly string[];
  readonly spent?: Spent;
  /** Names this event, where the host does, so that one that arrives twice is answered once. */
  readonly eventId?: string | undefined;
}

export interface MomentsCandidates extends Candidates {
  /** The edited files, as they were. */
  readonly before: ReadonlyMap<string, FileRuns>;
}

const MOST = { files: 12, quoting: 2 };

/** A note that quotes the error goes before all others. */
const QUOTING_SCORE = 1e9;

export function candidatesAt(reader: Reader, moment: Moment, limit: number): MomentsCandidates {
  const hasSubject = moment.prompt !== "" || moment.files.length > 0 || Boolean(moment.carried?.length);
  const ranked: Candidates = hasSubject ? candidatesFor(reader, moment, limit) : { candidates: [], unseen: 0 };
  const lineage = lineageAt(reader, moment);
  const files = [
    ...(moment.atHand ?? []),
    ...lineage.files,
    ...filesInTrace(reader, matchedPart(moment.prompt), reader.store.repo.root),
  ].slice(0, MOST.files);
  const asked = files.length > 0 ? promptsOf(reader, moment.parent ?? moment.session, ranked.prompt) : undefined;
  const onFiles = asked ? files.map((file) => ({ path: file.path, ...candidatesOnFile(reader, file, asked) })) : [];
  const all = [
    ...quoting(reader, moment.errors ?? []),
    ...onFiles.flatMap(({ candidates }) => candidates),
    ...ranked.candidates,
  ];
  // A commit that is not in HEAD would cost a search for its change, only to be left out.
  const here = all.filter(({ key, ground, isDerived }) => !(ground && isDerived) || reader.checkout.head.has(key));
  const best = [...groupBy(inPlaceOfMessages(reader, here), ({ key }) => key).values()].flatMap(
    (same) => same.find(({ nearness }) => nearness) ?? same[0] ?? [],
  );
  return {
    ...ranked,
    candidates: withLineage(best, lineage),
    before: new Map(onFiles.flatMap(({ path, before }) => (before ? [[path, before]] : []))),
  };
}

/** `folder` is where the text's paths start from. A trace from another machine has our path at its end. */
export function filesInTrace({ store: { repo } }: Pick<Reader, "store">, text: string, folder: string): FileAtHand[] {
  const places = placesIn(text).flatMap(({ file, line }) => {
    const parts = file.split(/[\\/]/);
    const ends = parts.slice(1, -1).map((_part, at) => parts.slice(at + 1).join("/"));
    const paths = [toRepoPath(repo, folder, file), ...ends.map((end) => toRepoPath(repo, repo.root, end))];
    const path = paths.find((one) => one && existsInWorkTree(repo, one));
    return path ? [{ path, start: line, end: line }] : [];
  });
  return [...groupBy(places, ({ path }) => path)].map(([path, parts]) => ({ path, parts, isInTrace: true }));
}

function quoting(reader: Reader, errors: readonly string[]): Candidate[] {
  const found =
    errors.length > 0 ? notesQuoting(reader.index, errors, injectableBy(reader)).slice(0, MOST.quoting) : [];
  const ranked = found.map(({ key, fit }) => ({ key, fit, named: 0, isTouched: false, shared: [], flaw: undefined }));
  return withNotes(reader, ranked).map((held) => ({
    ...held,
    canWait: false,
    nearness: "lines",
    score: QUOTING_SCORE * held.score,
  }));
}

/** A note on a change outranks the message of its commit, and takes its place. */
function inPlaceOfMessages(reader: Reader, candidates: readonly Candidate[]): Candidate[] {
  const labels = candidates.flatMap(({ ground, note }) => (ground ? label("commit", note.anchor.sha) : []));
  const notes =
    labels.length > 0
      ? filterNotes(reader.index, { ...injectableBy(reader), labels, inferred: false, kind: "change" })
      : [];
  const byCommit = groupBy(
    notes.filter(({ note }) => !note.anchor.uncommitted),
    ({ note }) => note.anchor.sha,
  );
  return candidates.flatMap((held): Candidate[] => {
    const { ground, score, rank, file, nearness, canWait } = held;
    const written =
      ground && byCommit.get(held.note.anchor.sha)?.filter(({ note }) => !file || note.anchor.paths.includes(file));
    if (!written?.length) return [held];
    const unknown = written.filter(
      ({ key, note }) => note.anchor.lines.length === 0 && !candidates.some((other) => other.key === key),
    );
    return unknown.map((other) => ({ ...other, score, rank, file, nearness, canWait }));
  });
}
