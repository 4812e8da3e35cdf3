// The notes that lineage adds to a moment of a session. Only the index is asked: nothing is rendered or parsed here.
import fs from "node:fs";
import { join, posix } from "node:path";
import { readFiles } from "../../anchors/fingerprints/edits.ts";
import { ifPossible } from "../../anchors/worktree.ts";
import { type Lineage, type LineageNode, type LineageState, readState } from "../../index/lineage.ts";
import { correctionsOf } from "../../notes/corrections.ts";
import type { Reader } from "../../notes/read/reader.ts";
import { MINUTE } from "../../platform/clock.ts";
import { ifPresent } from "../../platform/files.ts";
import { compareRanks, groupBy } from "../../platform/lists.ts";
import { pathsCover } from "../../store/paths/globs.ts";
import { isWithin } from "../../store/paths/repo-path.ts";
import { matchedPart } from "../inject/has-subject.ts";
import { linesAtHand } from "../inject/lines-at-hand.ts";
import type { FileAtHand } from "../inject/on-files.ts";
import { NAMED } from "../rank/by-mention.ts";
import { type Candidate, injectableBy, type Via } from "../rank/candidates.ts";
import { mentionsIn } from "../rank/mentions.ts";
import { columnsChanged, columnsUsed, namesColumn } from "./columns.ts";
import type { FailedRun } from "./failures.ts";
import { mayBeInLineage, PROJECT_FILE } from "./model-files.ts";
import { isModel, modelsIn, modelsNamedIn, nodesFailed, textAt } from "./models-at-hand.ts";
import { type NoteAlong, notesAlong } from "./notes-along.ts";
import { downstreamOf, macrosOf, upstreamOf } from "./walk.ts";

export interface LineageMoment {
  readonly prompt: string;
  readonly atHand?: readonly FileAtHand[] | undefined;
  /** Those of `atHand` that the call has changed. */
  readonly changed?: readonly string[] | undefined;
  readonly dbtRun?: FailedRun | undefined;
}

export interface FromLineage {
  /** The files of the models that failed, whose own notes come as if they had been read. */
  readonly files: readonly FileAtHand[];
  readonly candidates: readonly Candidate[];
}

const MOST = { models: 4, nodes: 1000, macros: 40, read: 80, unnamed: 5, given: 10, downstream: 2 };

/** Far below any of a model's own notes, and each well below the one before. */
const SCORE = { first: 1e-4, next: 0.6 };

/** In a prompt of at most this many words, an ordinary word that is a model's name is taken to mean it. */
const SHORT_PROMPT = 10;

/** Files that no hook has seen may have changed too. */
const TRUSTED_FOR = 10 * MINUTE;

/** A file's time may lag the clock by this much. */
const CLOCK_STEP = 20;

/** Tells `reader.onUnfinished` if the lineage is missing or behind, and answers from what there is. */
export function lineageAt(reader: Reader, moment: LineageMoment): FromLineage {
  const { index, store } = reader;
  // Until a new worktree has its own, it goes by the first one's.
  const { gitDir, commonDir } = store.repo;
  const own = readState(index, gitDir);
  const state = own ?? (gitDir === commonDir ? undefined : readState(index, commonDir));
  if (!state?.projects.length) return withoutLineage(reader, own, moment);
  const lineage = { index, tree: own ? gitDir : commonDir, state };
  const atHand = (moment.atHand ?? [])
    .filter(({ path, isInTrace }) => !isInTrace && state.folders.some((folder) => isWithin(path, folder)))
    .slice(0, MOST.models)
    .map((file) => ({ ...file, ...modelsIn(store.repo, lineage, file.path) }));
  const behind = atHand.flatMap(({ path, isBehind }) => (isBehind ? path : []));
  if (!own || isBehindFiles(reader, state, behind)) reader.onUnfinished?.();

  const prompt = matchedPart(moment.prompt);
  const { plainly, loosely } = modelsNamedIn(lineage, mentionsIn(store.repo, prompt));
  const failed = moment.dbtRun ? nodesFailed(store.repo, lineage, moment.dbtRun).slice(0, MOST.models) : [];
  const sure = [...failed, ...atHand.flatMap(({ models }) => models), ...plainly];
  const isLoose = sure.length === 0 && prompt.split(/\s+/).length > SHORT_PROMPT;
  const subjects = (sure.length > 0 ? sure : loosely).slice(0, MOST.models);
  // A source's file has other tables' notes too.
  const inSharedFiles = failed.filter(({ lines }) => lines).map((node) => ({ node, distance: 0 }));
  const edited = atHand.filter(({ path }) => moment.changed?.includes(path));
  return {
    files: failed.flatMap(({ path, lines }) => (path && !lines ? [{ path, parts: [] }] : [])),
    candidates: [
      ...notesAlong(reader, lineage, inSharedFiles, writtenBy(reader), MOST.read).flatMap(({ held, node, isWide }) =>
        isWide ? [] : [{ ...held, score: 1, file: node.path ?? undefined }],
      ),
      ...edited.flatMap((file) => fromDownstream(reader, lineage, file, file.models)),
      ...fromUpstream(reader, lineage, subjects, isLoose),
    ],
  };
}

/** All that a repository without dbt pays is this look for a project's file. */
function withoutLineage(
  reader: Reader,
  state: LineageState | undefined,
  { atHand = [], dbtRun }: LineageMoment,
): FromLineage {
  const { repo } = reader.store;
  const failed = (dbtRun?.failures ?? [])
    .flatMap(({ file, isTest }) => (file && !isTest ? posix.join(dbtRun?.folder ?? "", file) : []))
    .filter((path) => textAt(repo, path) !== "");
  const paths = [...atHand.map(({ path }) => path), ...failed].filter((path) => mayBeInLineage(repo.root, path));
  const isDbt = paths.length > 0 || fs.existsSync(join(repo.root, PROJECT_FILE));
  if (isDbt && (!state || isBehindFiles(reader, state, [...paths, PROJECT_FILE]))) reader.onUnfinished?.();
  return { files: failed.map((path) => ({ path, parts: [] })), candidates: [] };
}

/** Adds them to the moment's other candidates. One that the prompt's words had brought keeps its place, and gains its label. */
export function withLineage(others: readonly Candidate[], { candidates }: FromLineage): readonly Candidate[] {
  const added = new Map(candidates.toReversed().map((held) => [held.key, held]));
  const labelled = others.map((held) => {
    const twin = added.get(held.key);
    const isOwn = held.file !== undefined || (held.rank?.named ?? 0) >= NAMED.called;
    added.delete(held.key);
    return twin && !isOwn ? { ...held, file: twin.file, via: twin.via, canWait: false } : held;
  });
  return [...labelled, ...added.values()];
}

function isBehindFiles({ store: { repo } }: Reader, state: LineageState, paths: readonly string[]): boolean {
  const now = Date.now();
  const isNewer = (location: string): boolean => {
    const time = ifPresent(() => fs.statSync(location, { throwIfNoEntry: false }))?.mtimeMs ?? 0;
    return time > state.checked - CLOCK_STEP && time < now + CLOCK_STEP;
  };
  const watched = [...paths, ...state.watched].map((path) => join(repo.root, path));
  const moves = ["HEAD", "logs/HEAD"].map((name) => join(repo.gitDir, name));
  return Math.abs(now - state.checked) > TRUSTED_FOR || [...watched, ...moves].some(isNewer);
}

function writtenBy(reader: Reader): ReturnType<typeof injectableBy> {
  return { ...injectableBy(reader), derived: false, inferred: false };
}

/** Those that are not the models' own, and have not been corrected: the cap on their number comes before placing. */
function notOwn(reader: Reader, found: readonly NoteAlong[], models: readonly LineageNode[]): NoteAlong[] {
  const corrected = correctionsOf(
    reader,
    found.map(({ held }) => held),
  );
  const isOwn = ({ held }: NoteAlong): boolean =>
    models.some(({ path, lines }) => !lines && pathsCover(held.note.anchor)(path ?? ""));
  return found.filter(
    (along) => !corrected.has(along.held.note.id) && !isOwn(along) && !along.held.note.body.on_command,
  );
}

function fromUpstream(reader: Reader, lineage: Lineage, models: readonly LineageNode[], isLoose: boolean): Candidate[] {
  if (models.length === 0) return [];
  const [upstream, macros] = [upstreamOf(lineage, models, MOST.nodes), macrosOf(lineage, models, MOST.macros)];
  const along = [
    ...notesAlong(reader, lineage, upstream, { ...writtenBy(reader), kind: "finding" }, MOST.read),
    ...notesAlong(reader, lineage, macros, writtenBy(reader), MOST.read).filter(({ isWide }) => !isWide),
  ];
  const found = notOwn(
    reader,
    [...groupBy(along, ({ held }) => held.key).values()].flatMap((same) => same.slice(0, 1)),
    models,
  );
  if (found.length === 0) return [];
  const own = columnsIn(reader, models.filter(isModel));
  // The SQL of some models is all in a macro.
  const called = macros.flatMap(({ node, distance }) => (distance === 1 ? node : [])).slice(0, MOST.models);
  const columns = new Set(own.length > 0 ? own : columnsIn(reader, called));
  const ranked = found
    .map((one) => ({ ...one, isNamed: namesColumn(one.held.note, columns) }))
    .filter(({ isNamed, isWide }) => isNamed || !(isWide || isLoose))
    .sort((a, b) => compareRanks([Number(!a.isNamed), a.distance], [Number(!b.isNamed), b.distance]));
  return ranked
    .filter(({ isNamed }, at) => at < (isNamed ? MOST.given : MOST.unnamed))
    .map((one, at) =>
      candidateOf(
        one,
        one.node.kind === "macro" ? "upstream macro" : "upstream",
        SCORE.first * SCORE.next ** at,
        models,
      ),
    );
}

function columnsIn({ store }: Reader, nodes: readonly LineageNode[]): string[] {
  return nodes.flatMap(({ path, lines }) => {
    const all = textAt(store.repo, path).split("\n");
    const own = lines ? all.slice(lines[0] - 1, lines[1]) : all;
    return [...columnsUsed(own.join("\n"))];
  });
}

function fromDownstream(
  reader: Reader,
  lineage: Lineage,
  file: FileAtHand,
  models: readonly LineageNode[],
): Candidate[] {
  const along = notesAlong(reader, lineage, downstreamOf(lineage, models, MOST.nodes), writtenBy(reader), MOST.read);
  const found = notOwn(reader, along, models);
  const columns = found.length > 0 ? columnsEdited(reader, file) : new Set<string>();
  return found
    .filter(({ held }) => namesColumn(held.note, columns))
    .slice(0, MOST.downstream)
    .map((one, at) => candidateOf(one, "downstream", SCORE.first / SCORE.next ** (MOST.downstream - at), models));
}

function columnsEdited(reader: Reader, { path, parts }: FileAtHand): Set<string> {
  const { repo } = reader.store;
  const withLf = (text: string): string => text.replaceAll("\r\n", "\n");
  const committed = (): string | undefined => {
    const text = ifPossible(reader, () => readFiles(repo, [`HEAD:${path}`]).get(`HEAD:${path}`)?.text);
    return text && withLf(text);
  };
  const now = withLf(textAt(repo, path));
  const edits = parts.filter((part) => "oldText" in part);
  if (edits.length === 0) return columnsChanged(committed() ?? "", now);
  const before = linesAtHand(now, edits, committed)?.text ?? now;
  const after = edits.reduce((text, { oldText, newText }) => text.replace(withLf(oldText), () => newText), before);
  return columnsChanged(before, after);
}

function candidateOf(
  { held, node, distance, isWide }: NoteAlong,
  way: Via["way"],
  score: number,
  [model]: readonly LineageNode[],
): Candidate {
  const file = (!isWide && node.path) || undefined;
  return { ...held, score, file, via: { way, name: node.name, distance, model: model?.name ?? "" } };
}
