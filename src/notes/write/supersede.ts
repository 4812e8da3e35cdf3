// A published note never changes, so a correction is a new note that names the old. It keeps what it does not give.
import { isStale } from "../../anchors/freshness-levels.ts";
import { hasLanded } from "../../anchors/placement/placement.ts";
import { unique } from "../../platform/lists.ts";
import { bodyEntries } from "../../store/formats/note.ts";
import type { Store } from "../../store/store.ts";
import { isTrusted } from "../../trust/trust.ts";
import { findNote } from "../read/find-notes.ts";
import { notANote } from "../read/note-names.ts";
import { withReader } from "../read/reader.ts";
import { type NoteWithState, withState } from "../read/state.ts";
import { viewOf } from "../read/view.ts";
import { type Draft, topicFrom } from "./draft.ts";
import { namedPathsOf, typedPaths } from "./present-code.ts";

export interface Superseded {
  readonly ids: readonly string[];
  /** Where their code is now, as it would be typed from the top of the repository. */
  readonly paths: readonly string[];
  /** Those of the paths that count as named. */
  readonly named: readonly string[];
  /** The first one's kind and words. */
  readonly kept: Draft;
  /** The commit of a change whose code has not been worked on since. */
  readonly commit?: string;
  readonly isAgentWritten?: boolean;
}

export async function resolveSuperseded(store: Store, names: readonly string[]): Promise<Superseded> {
  if (names.length === 0) return { ids: [], paths: [], named: [], kept: {} };
  const notes = await withReader(store, {}, (reader) =>
    withState(
      reader,
      names.flatMap((name) => name.split(",")).map((name) => findNote(reader, name)),
    ),
  );
  for (const { note } of notes) if (note.upkeep) throw notANote(note.id, note.upkeep.note);
  const [first] = notes;
  const isSameCode =
    first && hasLanded(first.placement) && (!isStale(first.condition.freshness) || first.condition.revertedBy);
  return {
    // A private correction that is itself corrected never leaves, so this one must name what that one set aside.
    ids: unique(notes.flatMap(({ note, scope }) => [note.id, ...(scope === "private" ? note.supersedes : [])])),
    paths: typedPaths({
      paths: unique(notes.flatMap(({ condition }) => condition.paths)),
      lines: notes.flatMap(({ note, condition }) => (note.anchor.lines.length > 0 ? condition.lines : [])),
    }),
    named: unique(notes.flatMap((held) => namedPathsOf(store, held))),
    kept: first ? keptOf(first) : {},
    commit: (isSameCode && first.note.kind === "change" && first.placement.commit) || undefined,
    isAgentWritten: first?.note.provenance === "agent-written",
  };
}

/** Kept words become one's own, and reach agents as such. So they are sanitised, and an untrusted writer's are not kept. */
function keptOf(held: NoteWithState): Draft {
  const { kind, topic, body } = viewOf(held);
  if (!isTrusted(held.trust)) return { kind };
  const hasOwnTopic = held.note.topic !== topicFrom(held.note.body.summary ?? "") && body.summary !== undefined;
  return { kind, summary: topic, ...Object.fromEntries(bodyEntries(body)), ...(hasOwnTopic ? { topic } : {}) };
}
