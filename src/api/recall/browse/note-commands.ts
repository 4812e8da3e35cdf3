// The commands that the page offers for a note: only those that would work now.
import { findNote } from "../../../notes/read/find-notes.ts";
import { type NoteView, viewsOf } from "../../../notes/read/view.ts";
import { writerOf } from "../../../store/store.ts";
import { reviewCard } from "../../sharing/review-queue.ts";
import type { ChangeWatch } from "./change-watch.ts";

export interface NoteCommands {
  /** Only ids go into a line, never a writer's text. */
  readonly commands: readonly { readonly label: string; readonly line: string }[];
  /** Why a private note cannot be published as it is. */
  readonly held: string | null;
}

export async function noteCommands(watch: ChangeWatch, id: string, user?: string): Promise<NoteCommands> {
  const [note] = await watch.read((reader) => viewsOf(reader, [findNote(reader, id, user)]));
  if (!note) return { commands: [], held: null };
  if (!writerOf(watch.store))
    return {
      commands: [{ label: "Set up this clone, to write and correct notes.", line: "logbook init" }],
      held: null,
    };
  const isUnpublished = note.scope === "private" && note.source === "note" && note.provenance !== "inferred";
  // The command is for a person, whoever started the viewer.
  const person = { ...watch.caller(), agent: undefined };
  const { preview, held } = isUnpublished ? await reviewCard(person, { type: "note", id: note.id }) : {};
  const publish = {
    label: "Publish it. You see what will leave before it does.",
    line: `logbook publish ${note.short_id}${preview?.remote.url ? " --push" : ""}`,
  };
  return {
    commands: [...(preview ? [publish] : []), ...upkeepCommands(note)],
    held: held ? `It cannot be published as it is. ${held.message} ${held.hint}` : null,
  };
}

function upkeepCommands(note: NoteView): NoteCommands["commands"] {
  const { short_id, source, author, freshness, superseded_by, upkeep_of } = note;
  const isCurrent = source === "note" && !upkeep_of && superseded_by.length === 0;
  const isStranger = source === "note" && author.trust === "untrusted" && author.device !== "";
  const offers = [
    [isCurrent && freshness === "changed" && !isStranger, "Say that it still holds.", `logbook confirm ${short_id}`],
    [isCurrent, "Supersede it with a correction.", `logbook note --supersedes ${short_id}`],
    [
      isStranger && !author.outside,
      "If you know this writer, let their notes reach your agent.",
      `logbook trust ${author.user}`,
    ],
    [isStranger && author.outside, "If it is right, share a copy with the team.", `logbook vouch ${short_id}`],
  ] as const;
  return offers.flatMap(([applies, label, line]) => (applies ? [{ label, line }] : []));
}
