// The viewer's lists of notes, its search and its preview of a digest.

import { notesByKey } from "../../../index/queries/notes.ts";
import { describeAuthor, type Flag, noteFlags } from "../../../notes/read/describe.ts";
import { findNote } from "../../../notes/read/find-notes.ts";
import { noSuchNote } from "../../../notes/read/note-names.ts";
import type { Reader } from "../../../notes/read/reader.ts";
import { withState } from "../../../notes/read/state.ts";
import { fullViewOf, type NoteView, viewsOf } from "../../../notes/read/view.ts";
import { type Page, pageOf } from "../../../recall/browse/pages.ts";
import { type Selected, type Selection, selectNotes } from "../../../recall/browse/select-notes.ts";
import { inject } from "../../../recall/inject/inject.ts";
import { workingSet } from "../../../recall/inject/working-set.ts";
import { LIMITS } from "../../../store/limits.ts";
import { sanitiseLine } from "../../../trust/sanitise.ts";
import type { ChangeWatch } from "./change-watch.ts";

/** A note as `--json` has it, with the words that the command line puts beside it. */
export interface LabelledNote extends NoteView {
  readonly flags: readonly Flag[];
  readonly byline: string;
}

export function labelled(view: NoteView): LabelledNote {
  return { ...view, flags: noteFlags(view), byline: describeAuthor(view) };
}

export function labelledNotes(reader: Reader, keys: readonly number[]): LabelledNote[] {
  return viewsOf(reader, notesByKey(reader.index, keys)).map(labelled);
}

const PAGE = 25;

export function notes(
  watch: ChangeWatch,
  selection: Selection,
  page: number,
): Promise<Page<LabelledNote> & Omit<Selected, "keys">> {
  return watch[selection.q?.trim() ? "search" : "read"]((reader, survey) => {
    const { keys, ...extent } = selectNotes(reader, survey, selection);
    return { ...pageOf(keys, page, PAGE, (some) => labelledNotes(reader, some)), ...extent };
  });
}

export interface NoteInFull extends LabelledNote {
  /** For a note that a record has moved, what its writer gave. */
  readonly before?: Pick<NoteView, "paths" | "lines">;
}

/** As `show` has it. Of two writers who have used the id, `user` is meant. */
export function note(watch: ChangeWatch, id: string, user?: string): Promise<NoteInFull> {
  return watch.read((reader) => {
    const found = findNote(reader, id, user);
    const [held] = withState(reader, [found]);
    if (!held) throw noSuchNote(id);
    const view = labelled(fullViewOf(held));
    const { paths, lines } = found.note.anchor;
    const ranges = lines.map((range) => ({ ...range, path: sanitiseLine(range.path) }));
    return view.moved ? { ...view, before: { paths: paths.map(sanitiseLine), lines: ranges } } : view;
  });
}

/** With no session, so that looking uses up none of an agent's notes. */
export function digest(
  watch: ChangeWatch,
  { prompt, isStart }: { prompt: string; isStart: boolean },
): Promise<{ digest: string; notes: LabelledNote[] }> {
  return watch.read((reader) => {
    const moment = {
      prompt: prompt.slice(0, LIMITS.promptCharacters),
      files: isStart ? workingSet(reader) : [],
      session: undefined,
    };
    const injection = inject(reader, moment);
    return { digest: injection.digest, notes: injection.notes.map(labelled) };
  });
}
