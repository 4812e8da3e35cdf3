// The story of one thing: what is current first, then what came before, then what lies upstream.

import { isStale } from "../../anchors/freshness-levels.ts";
import { knownFiles } from "../../git/history/changes.ts";
import { type IndexedNote, notesByIdPrefix } from "../../index/queries/notes.ts";
import { correctionsOf } from "../../notes/corrections.ts";
import { findNote } from "../../notes/read/find-notes.ts";
import type { Reader } from "../../notes/read/reader.ts";
import { isSetAside, type NoteWithState, withState } from "../../notes/read/state.ts";
import { type NoteView, viewOf } from "../../notes/read/view.ts";
import { existsInWorkTree } from "../../notes/typed-paths.ts";
import { compareRanks } from "../../platform/lists.ts";
import { type Upstream, upstreamOf } from "../../recall/dbt/lineage.ts";
import { findDbtProject } from "../../recall/dbt/project.ts";
import { resolveSubject } from "../../recall/history/subject.ts";
import { notesOn, notesOnEach } from "../../recall/search/notes-on.ts";
import { sanitiseLine } from "../../trust/sanitise.ts";
import { isTrusted } from "../../trust/trust.ts";
import { type Amount, limitOf, notifyMore } from "../amount.ts";
import type { Caller } from "../caller.ts";
import { searching } from "../open-notes.ts";

const STATUSES = ["current", "unlanded", "outdated", "superseded", "untrusted"] as const;
export type StoryStatus = (typeof STATUSES)[number];

export type StoryView = NoteView & {
  readonly status: StoryStatus;
  /** The note is on something that the model is built from, named in `upstream_model`. */
  readonly upstream: boolean;
  readonly upstream_model?: string;
};

export interface Explanation {
  readonly subject: {
    readonly type: "model" | "path" | "topic" | "note";
    readonly name: string;
    readonly path: string | null;
    readonly layer: string | null;
  };
  readonly lineage: readonly Upstream[];
  readonly notes: readonly StoryView[];
}

type StoryNote = NoteWithState & { readonly upstreamModel?: string };

/** A thing with more notes than this has its newest told. */
const MOST_TOLD = 500;

/** The story of a file, folder, dbt model, note or topic: current notes first, then earlier and upstream ones. */
export async function explain(caller: Caller, name: string, options: Amount = {}): Promise<Explanation> {
  const { subject, lineage, notes } = await searching(caller, (reader) => storyOf(reader, caller, name));
  const views = notes.slice(0, limitOf(options)).map(
    ({ upstreamModel, ...held }): StoryView => ({
      ...viewOf(held),
      status: statusOf(held),
      upstream: upstreamModel !== undefined,
      upstream_model: upstreamModel,
    }),
  );
  notifyMore(caller, notes.length - views.length);
  return { subject, lineage, notes: views };
}

function storyOf(
  reader: Reader,
  { cwd, notify }: Caller,
  typed: string,
): Pick<Explanation, "subject" | "lineage"> & { notes: StoryNote[] } {
  const { repo } = reader.store;
  const files = knownFiles(repo);
  const project = findDbtProject(repo, files);
  for (const fault of project.faults) notify({ code: "bad-dbt-project", message: sanitiseLine(fault) });
  const subject = resolveSubject(reader, cwd, typed.trim(), files, project);
  if (!("path" in subject)) {
    const [type, notes] =
      "topic" in subject ? (["topic", subject.notes] as const) : (["note", lineOf(reader, subject.noteName)] as const);
    return {
      subject: { type, name: typed, path: null, layer: null },
      lineage: [],
      notes: inOrder(withState(reader, notes)),
    };
  }
  const path = sanitiseLine(subject.path);
  const own = notesOn(reader, subject.path, existsInWorkTree(repo, subject.path), MOST_TOLD);
  const model = project.models.find((candidate) => candidate.path === subject.path);
  if (!model) return { subject: { type: "path", name: path, path, layer: null }, lineage: [], notes: inOrder(own) };
  const lineage = upstreamOf(repo, project, model);
  const notes = [...inOrder(own), ...upstreamNotes(reader, lineage, own)];
  return { subject: { type: "model", name: sanitiseLine(model.name), path, layer: model.layer }, lineage, notes };
}

/** A note, with those it corrects and those that correct it. */
function lineOf(reader: Reader, name: string): IndexedNote[] {
  const first = findNote(reader, name);
  const line = new Map([[first.note.id, first]]);
  for (const known of line.values()) {
    const { note } = known;
    const corrections = correctionsOf(reader, [known]).get(note.id) ?? [];
    const related = [...note.supersedes, ...corrections].filter((id) => !line.has(id));
    for (const held of related.flatMap((id) => notesByIdPrefix(reader.index, id, 1))) line.set(held.note.id, held);
  }
  return [...line.values()];
}

function upstreamNotes(
  reader: Reader,
  lineage: readonly Upstream[],
  toldAlready: readonly NoteWithState[],
): StoryNote[] {
  const seen = new Set(toldAlready.map(({ key }) => key));
  const notes = notesOnEach(
    reader,
    lineage.flatMap(({ path }) => path ?? []),
    MOST_TOLD,
  );
  return lineage.flatMap(({ name, path, table }) => {
    // One file declares many sources, so a note on it counts only for those that it names.
    const isOnIt = ({ key, condition, note }: NoteWithState): boolean =>
      !seen.has(key) &&
      condition.paths.includes(path ?? "") &&
      (!table || JSON.stringify([note.topic, note.body]).toLowerCase().includes(table.toLowerCase()));
    const found = notes.filter(isOnIt);
    for (const { key } of found) seen.add(key);
    return inOrder(found).map((held) => ({ ...held, upstreamModel: name }));
  });
}

function statusOf(held: NoteWithState): StoryStatus {
  const { trust, condition, placement, note } = held;
  if (!isTrusted(trust)) return "untrusted";
  if (isSetAside(held)) return "superseded";
  if (isStale(condition.freshness)) return "outdated";
  return note.kind === "change" && ["branch", "pending", "orphaned"].includes(placement.state) ? "unlanded" : "current";
}

/** By history where that is known: a rebase changes the order of commits, but not when their notes were written. */
function inOrder(notes: readonly NoteWithState[]): NoteWithState[] {
  const rank = (held: NoteWithState): number[] => [
    STATUSES.indexOf(statusOf(held)),
    Number(held.note.provenance === "inferred"),
    held.placement.behind ?? Number.MAX_SAFE_INTEGER,
    -held.note.created,
  ];
  return notes.toSorted((a, b) => compareRanks(rank(a), rank(b)));
}
