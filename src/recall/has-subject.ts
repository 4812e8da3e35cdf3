// What can be told from a prompt alone, before the index is opened.
import type { Repository } from "../git/repository.ts";
import { termsOf } from "../store/index/terms.ts";
import { LIMITS } from "../store/limits.ts";
import { mentionsIn } from "./mentions.ts";

/** What people say to an agent about anything. It is rare in notes, and would otherwise seem to mean something. */
const SMALL_TALK =
  /(?<!\S)(?:thanks?|ok(?:ay)?|yes|yeah|hi|hey|hello|sorry|great|good|nice|perfect|looks?|sounds)(?=[,.!]?(?!\S))/gi;

/** The part of a prompt that is matched. */
export function matchedPart(prompt: string): string {
  return prompt.slice(0, LIMITS.promptCharacters).toWellFormed().replace(SMALL_TALK, "");
}

/** False only if no note can fit the prompt. */
export function hasSubject(repo: Repository, prompt: string): boolean {
  const text = matchedPart(prompt);
  return termsOf(text).sequence.length > 0 || mentionsIn(repo, text).paths.length > 0;
}
