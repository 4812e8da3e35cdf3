import { clipAtWord } from "../../platform/text.ts";
import { type Body, mapBody } from "../../store/formats/note.ts";
import { LIMITS } from "../../store/limits.ts";

/** A message or a record may say more than a note's field holds. */
export function clipBody(body: Body): Body {
  return mapBody(body, (text) => clipAtWord(text, LIMITS.bodyField).toWellFormed());
}
