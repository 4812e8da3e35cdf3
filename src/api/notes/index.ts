export type { TypedFilter as NoteFilters } from "../../notes/read/filters.ts";
export type { NoteView, UpkeepView } from "../../notes/read/view.ts";
export { type Backfilled, type BackfillOptions, backfill } from "./backfill.ts";
export { type DeletedNote, deleteNote as delete } from "./delete.ts";
export { changeNote as edit } from "./edit.ts";
export { type ListOptions as ListNotesOptions, listNotes as list } from "./list.ts";
export { type SearchOptions, searchNotes as search } from "./search.ts";
export { type NoteInFull, type ShowOptions, showNote as show } from "./show.ts";
export {
  confirmNote as confirm,
  listUnpublishedUpkeep as unpublishedUpkeep,
  type MoveOptions,
  moveNote as move,
  retireNote as retire,
  type UpkeepOptions,
} from "./upkeep.ts";
export { type NoteFields, type NoteInput, recordNote as write } from "./write.ts";
