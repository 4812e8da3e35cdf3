// What a session has been asked, to rank a file's notes by. Only the terms that some note has already are kept, so no
// word of a prompt is stored that was not in the index.
import { join } from "node:path";
import { readCorpus } from "../../index/refresh/note-rows.ts";
import type { Reader } from "../../notes/read/reader.ts";
import { appendLines, ifWritable, readLines } from "../../platform/files.ts";
import { parseJsonOrUndefined } from "../../platform/json.ts";
import { sum } from "../../platform/lists.ts";
import { sessionFolder } from "../../store/sessions.ts";
import type { Store } from "../../store/store.ts";
import type { Asked } from "../rank/by-wording.ts";
import type { RankedPrompt } from "../rank/candidates.ts";
import type { PromptTerm } from "../rank/prompt-terms.ts";

const MOST = { prompts: 4, terms: 40, best: 10 };

/** What a prompt counts for, beside the next one. */
const EARLIER = 0.5;

type Kept = [terms: [string, PromptTerm][], pairs: [string, number][], best?: number[]];

export interface SessionPrompts extends Asked {
  /** The worth of all that one prompt asks. */
  readonly total: number;
  /** By key, for the notes that fit a prompt best of all: 1 for the first, a half for the second, and so on. */
  readonly places: ReadonlyMap<number, number>;
}

function pathOf(store: Store, session: string): string {
  return join(sessionFolder(store, session), "terms");
}

function keptOf({ terms, pairs, best }: RankedPrompt): Kept {
  return [[...terms].slice(0, MOST.terms), [...pairs].slice(0, MOST.terms), best.slice(0, MOST.best)];
}

export function rememberPrompt(store: Store, session: string, prompt: RankedPrompt): void {
  if (prompt.terms.size === 0) return;
  const line = JSON.stringify(keptOf(prompt));
  ifWritable(() => appendLines(pathOf(store, session), [line], { isJson: true, flush: false, mode: 0o600 }));
}

/** `now` is a prompt that has not been remembered yet. */
export function promptsOf({ store, index }: Reader, session: string | undefined, now?: RankedPrompt): SessionPrompts {
  const lines = session ? readLines(pathOf(store, session)).slice(-MOST.prompts) : [];
  const earlier = lines.map(parseJsonOrUndefined).filter((kept): kept is Kept => Array.isArray(kept));
  const [terms, pairs, totals] = [new Map<string, PromptTerm>(), new Map<string, number>(), [0]];
  const places = new Map<number, number>();
  for (const [back, kept] of [...earlier, ...(now ? [keptOf(now)] : [])].reverse().entries()) {
    const weight = EARLIER ** back;
    for (const [term, { worth, notes }] of kept[0])
      if (!terms.has(term)) terms.set(term, { worth: worth * weight, notes });
    for (const [pair, worth] of kept[1]) if (!pairs.has(pair)) pairs.set(pair, worth * weight);
    for (const [at, key] of (kept[2] ?? []).entries()) if (!places.has(key)) places.set(key, weight / (at + 1));
    totals.push(weight * sum(kept[0].map(([, { worth }]) => worth)));
  }
  return { terms, pairs, places, total: Math.max(...totals), corpus: readCorpus(index) };
}
