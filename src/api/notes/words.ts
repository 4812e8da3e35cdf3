// What front ends need to take a note's fields, and to show one. It loads nothing heavy, and runs in a browser too.
export { isStale } from "../../anchors/freshness-levels.ts";
export { describeAuthor, describeUpkeep, type Flag, noteFlags, noteLabel } from "../../notes/read/describe.ts";
export type { NoteView } from "../../notes/read/view.ts";
export type { Draft } from "../../notes/write/draft.ts";
export { shortId } from "../../store/formats/ids.ts";
export { type BodyField, bodyEntries, KINDS, WRITTEN_FIELDS } from "../../store/formats/note.ts";
export { isTrusted } from "../../trust/trust.ts";
