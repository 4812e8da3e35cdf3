// Anyone at all can write in a fork, so an agent gets none of those words, even by searching.
import type { HeldNote } from "../index/refresh/choose-copy.ts";
import type { Note } from "../store/formats/note.ts";
import { isBelieved } from "../store/refs/verdict.ts";

const WITHHELD = "Withheld from agents: nobody on the team has vouched for this note";

export function noteForAgent({ note, own, verdict }: HeldNote): Note {
  if (own || isBelieved(verdict)) return note;
  const anchor = { ...note.anchor, subject: "", branch: "", names: [] };
  return { ...note, topic: WITHHELD, body: {}, display: "", vouchedFor: undefined, anchor };
}
