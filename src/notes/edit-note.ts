import { oneLine } from "../platform/text.ts";
import { type Note, type Provenance, WRITTEN_FIELDS } from "../store/note.ts";
import { type PrivateNote, updatePrivateNote } from "../store/private-log.ts";
import type { Store } from "../store/store.ts";
import { type Author, checkLimits, cleanBody, cleanText, type Draft, parseKind, topicFrom } from "./draft.ts";
import { noSuchNote } from "./note-names.ts";
import { resolveTypedPaths } from "./noted-paths.ts";

/** A note's own text, for the editor. A topic that only repeats the summary is left to follow it. */
export function draftOf({ kind, topic, body, anchor }: Note): Draft {
  return { kind, topic: topic === topicFrom(body.summary ?? "") ? "" : topic, ...body, paths: anchor.paths };
}

/** Changes the fields that `changes` has. An empty text clears its field. */
export function editNote(store: Store, id: string, changes: Draft, author: Author): PrivateNote {
  const edited = updatePrivateNote(store, id, ({ shelf, note }) => {
    const given = WRITTEN_FIELDS.flatMap((field) => (changes[field] === undefined ? [] : [[field, changes[field]]]));
    const body = cleanBody({ ...note.body, ...Object.fromEntries(given) });
    const topic = oneLine(cleanText(changes.topic ?? draftOf(note).topic ?? "")) || topicFrom(body.summary ?? "");
    const keepsPaths = !changes.paths || String(changes.paths) === String(note.anchor.paths);
    const { paths, globs, names } = keepsPaths
      ? note.anchor
      : resolveTypedPaths(store.repo, author.cwd, changes.paths ?? []);
    const kind = changes.kind ? parseKind(changes.kind) : note.kind;
    const next = { ...note, kind, topic, body, anchor: { ...note.anchor, paths, globs, names } };
    if (JSON.stringify(next) === JSON.stringify(note)) return { shelf, note };
    checkLimits(next);
    return { shelf, note: { ...next, provenance: provenanceAfterEdit(note.provenance, author) } };
  });
  if (edited) return edited;
  throw noSuchNote(id);
}

function provenanceAfterEdit(before: Provenance, author: Author): Provenance {
  if (author.agent) return "agent-written";
  return before === "user-written" ? before : "user-edited";
}
