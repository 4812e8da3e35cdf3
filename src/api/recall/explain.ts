// The story of one thing: what is current first, then what came before, then what lies upstream.

import { isStale } from "../../anchors/freshness-levels.ts";
import type { Lineage, LineageNode } from "../../index/lineage.ts";
import { type IndexedNote, notesByIdPrefix } from "../../index/queries/notes.ts";
import { correctionsOf } from "../../notes/corrections.ts";
import { findNote } from "../../notes/read/find-notes.ts";
import type { Reader } from "../../notes/read/reader.ts";
import { isSetAside, type NoteWithState, withState } from "../../notes/read/state.ts";
import { type NoteView, viewOf } from "../../notes/read/view.ts";
import { existsInWorkTree } from "../../notes/typed-paths.ts";
import { compareRanks, groupBy } from "../../platform/lists.ts";
import { followLineage } from "../../recall/dbt/follow.ts";
import { notesAlong, subjectFinder } from "../../recall/dbt/notes-along.ts";
import { workTreeFiles } from "../../recall/dbt/read/files.ts";
import { fullName, macrosOf, type Step, upstreamOf } from "../../recall/dbt/walk.ts";
import { resolveSubject } from "../../recall/history/subject.ts";
import { notesOn } from "../../recall/search/notes-on.ts";
import { sanitiseLine } from "../../trust/sanitise.ts";
import { isTrusted } from "../../trust/trust.ts";
import { type Amount, limitOf, notifyMore } from "../amount.ts";
import type { Caller } from "../caller.ts";
import { searching } from "../open-notes.ts";

const STATUSES = ["current", "unlanded", "outdated", "superseded", "untrusted"] as const;
export type StoryStatus = (typeof STATUSES)[number];

export type StoryView = NoteView & {
  readonly status: StoryStatus;
  /** The note is on something that the model is built from, or on a macro that it calls, named in `upstream_model`. */
  readonly upstream: boolean;
  readonly upstream_model?: string;
};

export interface Upstream {
  /** What `explain` takes for it. */
  readonly id: string;
  /** A model's or a macro's name, or `source.table`. */
  readonly name: string;
  /** A source's path is the file that declares it. */
  readonly path: string | null;
  readonly layer: string | null;
  /** 1 for what the model itself selects from, or calls. */
  readonly distance: number;
  readonly table?: string;
  /** Only for a model that is not the repository's own. */
  readonly package?: string;
}

export interface Explanation {
  readonly subject: {
    readonly type: "model" | "path" | "topic" | "note";
    readonly name: string;
    readonly path: string | null;
    readonly layer: string | null;
  };
  readonly lineage: readonly Upstream[];
  readonly macros: readonly Upstream[];
  /** The calls, in the model or upstream of it, whose target only dbt can work out. */
  readonly unknown_parents: readonly { readonly model: string; readonly call: string }[];
  readonly notes: readonly StoryView[];
}

type StoryNote = NoteWithState & { readonly upstreamModel?: string };

type Story = Omit<Explanation, "notes"> & { readonly notes: StoryNote[] };

const NO_LINEAGE = { lineage: [], macros: [], unknown_parents: [] };

/** A thing with more notes than this has its newest told. */
const MOST_TOLD = 500;
const MOST_FAULTS = 5;

/** The story of a file, folder, dbt model, note or topic: current notes first, then earlier and upstream ones. */
export async function explain(caller: Caller, name: string, options: Amount = {}): Promise<Explanation> {
  const { notes, ...story } = await searching(caller, (reader) => storyOf(reader, caller, name));
  const views = notes.slice(0, limitOf(options)).map(
    ({ upstreamModel, ...held }): StoryView => ({
      ...viewOf(held),
      status: statusOf(held),
      upstream: upstreamModel !== undefined,
      upstream_model: upstreamModel,
    }),
  );
  notifyMore(caller, notes.length - views.length);
  return { ...story, notes: views };
}

function storyOf(reader: Reader, { cwd, notify }: Caller, typed: string): Story {
  const { repo } = reader.store;
  const files = workTreeFiles(repo);
  const lineage = followLineage(repo, reader.index, files);
  for (const fault of lineage?.state.faults.slice(0, MOST_FAULTS) ?? [])
    notify({ code: "bad-dbt-project", message: sanitiseLine(fault) });
  const subject = resolveSubject(reader, cwd, typed.trim(), files.paths, lineage);
  if ("node" in subject) return storyOfNode(reader, subject.lineage, subject.node, subject.mistyped);
  if ("path" in subject) {
    const path = sanitiseLine(subject.path);
    const notes = inOrder(notesAt(reader, subject.path));
    return { subject: { type: "path", name: path, path, layer: null }, ...NO_LINEAGE, notes };
  }
  const [type, notes] =
    "noteName" in subject ? (["note", lineOf(reader, subject.noteName)] as const) : (["topic", subject.notes] as const);
  return {
    subject: { type, name: typed, path: null, layer: null },
    ...NO_LINEAGE,
    notes: inOrder(withState(reader, notes)),
  };
}

function notesAt(reader: Reader, path: string | null | undefined): NoteWithState[] {
  return path ? notesOn(reader, path, existsInWorkTree(reader.store.repo, path), MOST_TOLD) : [];
}

function storyOfNode(reader: Reader, lineage: Lineage, node: LineageNode, mistyped: string | undefined): Story {
  const isAbout = subjectFinder(reader, lineage);
  const onFile = notesAt(reader, node.path).filter(
    (held) => !held.condition.paths.includes(node.path ?? "") || isAbout(held, node),
  );
  const own = new Map([...onFile, ...notesAt(reader, mistyped)].map((held) => [held.key, held]));
  const [upstream, macros] = [upstreamOf(lineage, [node]), macrosOf(lineage, [node])];
  const steps = [...upstream, ...macros].sort((a, b) => a.distance - b.distance);
  // Apart, so that busy files' commits do not crowd out what people wrote.
  const along = [false, true]
    .flatMap((inferred) => notesAlong(reader, lineage, steps, { derived: true, inferred }, MOST_TOLD))
    .filter(({ held }) => !own.has(held.key));
  const placed = withState(
    reader,
    along.map(({ held, node: { id } }) => ({ ...held, on: id })),
  );
  const byNode = groupBy(placed, ({ on }) => on);
  const further = steps.flatMap((step) =>
    inOrder(byNode.get(step.node.id) ?? []).map((held) => ({
      ...held,
      upstreamModel: sanitiseLine(fullName(step.node)),
    })),
  );
  const { name, path, layer } = upstreamView({ node, distance: 0 });
  return {
    subject: { type: "model", name, path, layer },
    lineage: upstream.map(upstreamView),
    macros: macros.map(upstreamView),
    unknown_parents: [node, ...upstream.map((step) => step.node)].flatMap((one) =>
      one.unknown.map((call) => ({ model: sanitiseLine(one.name), call: sanitiseLine(call) })),
    ),
    notes: [...inOrder([...own.values()]), ...further],
  };
}

function upstreamView({ node: { id, name, path, layer, table, package: owner }, distance }: Step): Upstream {
  const clean = <Absent>(text: string | Absent): string | Absent =>
    typeof text === "string" ? sanitiseLine(text) : text;
  return {
    id,
    name: clean(name),
    path: clean(path),
    layer: clean(layer),
    distance,
    table: clean(table),
    package: clean(owner),
  };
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
