// What a reviewer should know about a range of commits. It is made of shared records and those commits' trailers only.

import { changesBetween, type FileChange } from "../../git/history/changes.ts";
import { coAuthorsBetween } from "../../git/history/co-authors.ts";
import { emptyTree } from "../../git/history/hunks.ts";
import { countNotes } from "../../index/queries/notes.ts";
import type { Reader } from "../../notes/read/reader.ts";
import type { NoteWithState } from "../../notes/read/state.ts";
import type { NoteView } from "../../notes/read/view.ts";
import { compareRanks, unique } from "../../platform/lists.ts";
import { plural } from "../../platform/text.ts";
import { stretchOf } from "../../recall/history/history-notes.ts";
import { type ClosedTask, tasksClosedBy } from "../../recall/report/closed-tasks.ts";
import { downstreamNotes } from "../../recall/report/downstream-notes.ts";
import { type EarlierNote, earlierNotes, TOUCHES, type Touch } from "../../recall/report/earlier-notes.ts";
import { resolveRange } from "../../recall/report/range.ts";
import { checkRequired } from "../../recall/report/required-notes.ts";
import { readerAt, sharedState, sharedView } from "../../recall/report/state-at-commit.ts";
import { trailerReasons } from "../../recall/report/trailer-reasons.ts";
import { requireDefaultBranch } from "../../sharing/sync/sync.ts";
import { userIdOf } from "../../store/formats/ids.ts";
import type { Store } from "../../store/store.ts";
import { sanitiseLine } from "../../trust/sanitise.ts";
import { isTrusted } from "../../trust/trust.ts";
import type { Caller } from "../caller.ts";
import { reading, storeOf } from "../open-notes.ts";

export type EarlierView = NoteView & { readonly touch: Touch };

/** A note on a dbt model that is built from something that the range changes, `distance` steps away. */
export type DownstreamView = NoteView & { readonly model: string; readonly distance: number };

/** The `--json` form of `report`. Every note is as it stands at `range.to`, and is in one list only. */
export interface Report {
  readonly range: { readonly base: string | null; readonly to: string; readonly commits: number };
  /** Earlier history is missing, so `earlier` and `stale` may lack notes. */
  readonly shallow: boolean;
  readonly reasons: readonly NoteView[];
  readonly stale: readonly EarlierView[];
  readonly earlier: readonly EarlierView[];
  readonly downstream: readonly DownstreamView[];
  readonly tasks: readonly ClosedTask[];
  /** The changed files that `--require-note` covers and no reason does. */
  readonly missing: readonly string[];
}

export interface ReportOptions {
  /** Globs. A changed file that matches one and has no recorded reason is listed in `missing`. */
  readonly requireNote?: readonly string[];
}

/** The shared reasons for a range of commits, the notes that it makes stale, and the tasks that it closes. */
export async function report(caller: Caller, range: string, options: ReportOptions = {}): Promise<Report> {
  const request = { range, cwd: caller.cwd, required: options.requireNote ?? [] };
  const { interactive, progress } = caller;
  if (request.required.length > 0) await requireDefaultBranch(await storeOf(caller), { interactive, progress });
  const { store, notes, commits, asides } = await reading(caller, (reader) => reportOnNotes(reader, request));
  const notedAs = new Map(
    notes.reasons.flatMap(({ author, anchor }) =>
      isTrusted(author.trust) && anchor.state === "rewritten" ? [[anchor.written_on, anchor.commit]] : [],
    ),
  );
  // Tasks come second, because reading them opens the index again.
  const tasks = await tasksClosedBy(store, commits, notedAs);
  const notify = (code: string, message: string): void => caller.notify({ code, message, follows: true });
  if (!asides.hasSharedNotes)
    notify("no-shared-notes", "This clone has no shared notes. `logbook sync --fetch-only` fetches them.");
  const left = plural(asides.privateNotes, "private note");
  if (asides.privateNotes > 0) notify("private-notes", `Left out: ${left} on these commits. See \`logbook review\`.`);
  for (const glob of asides.idleGlobs)
    notify("unmatched-path", `--require-note ${glob} matches no file. \`**/\` matches any folder.`);
  return { ...notes, tasks };
}

interface NotesPart {
  readonly store: Store;
  readonly notes: Omit<Report, "tasks">;
  readonly commits: readonly string[];
  /** For whoever asked, and never part of the report. */
  readonly asides: { privateNotes: number; hasSharedNotes: boolean; idleGlobs: readonly string[] };
}

function reportOnNotes(here: Reader, request: { range: string; cwd: string; required: readonly string[] }): NotesPart {
  const { repo } = here.store;
  const range = resolveRange(here.store, request.range);
  const stretch = stretchOf(here, range, { inferred: false });
  const written = stretch.notes.map(({ held }) => held);
  const reasons = sharedState(stretch.reader, written);
  const changes: FileChange[] = changesBetween(repo, range.base ?? emptyTree(repo), range.to);
  const inRange = new Set(written.map(({ key }) => key));
  const earlier = (range.base ? earlierNotes(readerAt(here, range.base), stretch.reader, changes) : [])
    .filter(({ key }) => !inRange.has(key))
    .sort((a, b) => compareRanks(rankOf(a), rankOf(b)));
  const listed = new Set([...inRange, ...earlier.map(({ key }) => key)]);
  const downstream = downstreamNotes(stretch.reader, range.to, changes)
    .filter(({ key }) => !listed.has(key))
    .sort((a, b) => doubt(a) - doubt(b) || a.distance - b.distance);
  const coAuthors = request.required.length > 0 ? coAuthorsBetween(repo, range.from, range.to).map(userIdOf) : [];
  const authors = unique([...stretch.commits.map(({ user }) => user), ...coAuthors]);
  const believed = reasons.filter((held) => here.trust.mayExplain(held, authors));
  const trailers = trailerReasons(stretch.reader, stretch.commits);
  const gate = checkRequired(
    repo,
    { cwd: request.cwd, globs: request.required },
    changes,
    believed,
    trailers.explained,
  );
  const earlierView = (held: EarlierNote): EarlierView => ({ ...sharedView(held), touch: held.touch });
  return {
    store: here.store,
    notes: {
      range: { base: range.base ?? null, to: range.to, commits: stretch.commits.length },
      shallow: here.checkout.incomplete,
      reasons: reasons
        .filter(({ supersededBy }) => supersededBy.length === 0)
        .sort((a, b) => doubt(a) - doubt(b))
        .map(sharedView)
        .concat(trailers.views),
      stale: earlier.filter(({ isMadeStale }) => isMadeStale).map(earlierView),
      earlier: earlier.filter(({ isMadeStale }) => !isMadeStale).map(earlierView),
      downstream: downstream.map((held) => ({
        ...sharedView(held),
        model: sanitiseLine(held.model),
        distance: held.distance,
      })),
      missing: gate.missing.map(sanitiseLine),
    },
    commits: stretch.commits.map(({ oid }) => oid),
    asides: {
      privateNotes: written.length - reasons.length,
      hasSharedNotes: countNotes(here.index, { scope: "shared" }) > 0,
      idleGlobs: gate.idle,
    },
  };
}

/** Untrusted writers come last, so that they cannot crowd the others out. */
function doubt({ trust }: NoteWithState): number {
  return Number(!isTrusted(trust));
}

function rankOf(held: EarlierNote): number[] {
  return [doubt(held), TOUCHES.indexOf(held.touch), -held.note.created];
}
