// Keeping a note true, whoever wrote it. Each of these writes a private record, which is published like a note.
import { notesByIdPrefix } from "../../index/queries/notes.ts";
import { correctionsOf } from "../../notes/corrections.ts";
import { findNote } from "../../notes/read/find-notes.ts";
import { noSuchNote } from "../../notes/read/note-names.ts";
import { type NoteView, viewsOf } from "../../notes/read/view.ts";
import { unpublishedUpkeep } from "../../notes/upkeep/unpublished.ts";
import { type UpkeepRequest, writeUpkeep } from "../../notes/upkeep/write-record.ts";
import { shortId } from "../../store/formats/ids.ts";
import type { Caller } from "../caller.ts";
import { reading, storeOf } from "../open-notes.ts";

export interface UpkeepOptions {
  /** The reason, which `show` gives. */
  readonly why?: string;
}

export interface MoveOptions extends UpkeepOptions {
  /** Files, folders and globs, or `file:10-12` for lines. */
  readonly paths: readonly string[];
}

/** Says that a note still holds for the code as it is now. It gives the note, with the record under `confirmed`. */
export function confirmNote(caller: Caller, id: string, options: UpkeepOptions = {}): Promise<NoteView> {
  return keepTrue(caller, { action: "confirm", name: id, why: options.why });
}

/** Says that a note is about other code now. It gives the note, with the record under `moved`. */
export function moveNote(caller: Caller, id: string, { paths, why }: MoveOptions): Promise<NoteView> {
  return keepTrue(caller, { action: "move", name: id, paths, why });
}

/** Says that a note no longer holds. It gives the note, with the record under `retired`. */
export async function retireNote(caller: Caller, id: string, { why }: Required<UpkeepOptions>): Promise<NoteView> {
  const view = await keepTrue(caller, { action: "retire", name: id, why });
  if (view.scope !== "private" || view.supersedes.length === 0) return view;
  const standing = await reading(caller, (reader) => {
    const corrected = view.supersedes.flatMap((one) => notesByIdPrefix(reader.index, one, 1));
    const setAside = correctionsOf(reader, corrected);
    return corrected.filter(({ note }) => !setAside.has(note.id));
  });
  for (const { note } of standing) {
    const message = `Note ${shortId(note.id)}, which it corrected, stands again. Retire that too if it does not hold.`;
    caller.notify({ code: "stands-again", message, follows: true });
  }
  return view;
}

async function keepTrue(caller: Caller, request: UpkeepRequest): Promise<NoteView> {
  const { kept } = await writeUpkeep(await storeOf(caller), request, caller);
  const [view] = await reading(caller, (reader) => viewsOf(reader, [findNote(reader, `${kept.user}/${kept.note.id}`)]));
  if (view) return view;
  throw noSuchNote(request.name);
}

/** Your upkeep records that could be published now, recent first. Each names its note under `upkeep_of`. */
export function listUnpublishedUpkeep(caller: Caller): Promise<NoteView[]> {
  return reading(caller, (reader) => viewsOf(reader, unpublishedUpkeep(reader)));
}
