// Which tasks have some words, and where. Each test is made only of what a cheaper one has let through.
import { termsOf } from "../../index/terms.ts";
import { oneLine, shorten } from "../../platform/text.ts";
import { sanitise } from "../../trust/sanitise.ts";
import type { Decision } from "../model/results.ts";
import { folded, rootOf } from "../model/roots.ts";
import type { Snapshot } from "../storage/snapshot.ts";
import { PLACES, type PlacedText } from "../storage/texts.ts";

interface Match {
  readonly in: string;
  readonly text: string;
}

interface Word {
  readonly typed: string;
  /** Passes any stored text that may have it. */
  readonly sieve: RegExp;
  isIn(text: string): boolean;
}

function wordOf(typed: string): Word {
  const { sequence } = termsOf(typed);
  const stem = sequence.length === 1 ? sequence[0] : undefined;
  const root = stem === undefined ? undefined : rootOf(stem);
  const forms = [JSON.stringify(typed).slice(1, -1), root ?? []].flat();
  return {
    typed,
    sieve: new RegExp(forms.map((form) => form.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&")).join("|"), "i"),
    isIn: (text) =>
      text.toLowerCase().includes(typed) ||
      (root !== undefined && folded(text).includes(root) && termsOf(text).sequence.includes(stem ?? "")),
  };
}

/** By id: the tasks that have every word, in lower case, in some form; each with the place that has most of them. */
export function searchTexts(
  tasks: Snapshot,
  typed: readonly string[],
  decisions: ReadonlyMap<string, readonly Decision[]>,
): Map<string, Match> {
  const words = typed.map(wordOf);
  const sifted = tasks.texts(words.toSorted((a, b) => b.typed.length - a.typed.length).map(({ sieve }) => sieve));
  const matches = new Map<string, Match>();
  for (const id of new Set([...sifted.keys(), ...decisions.keys()])) {
    const decided = (decisions.get(id) ?? []).map((one): PlacedText => [2, `${one.decision} ${one.rationale}`]);
    const texts = (sifted.get(id) ?? tasks.textsOf(id))?.[0] ?? [];
    const match = bestOf(decided.length > 0 ? [...texts, ...decided].sort((a, b) => a[0] - b[0]) : texts, words);
    if (match) matches.set(id, match);
  }
  return matches;
}

function bestOf(texts: readonly PlacedText[], words: readonly Word[]): Match | undefined {
  const found = new Set<Word>();
  let best: { placed: PlacedText; text: string; has: Word[] } | undefined;
  for (const placed of texts) {
    if (best?.has.length === words.length) break;
    for (const text of PLACES[placed[0]] === "body" ? placed[1].split(/\n\s*\n/) : [placed[1]]) {
      const has = words.filter((word) => word.isIn(text));
      for (const word of has) found.add(word);
      if (has.length > (best?.has.length ?? 0)) best = { placed, text, has };
    }
  }
  if (!best || found.size < words.length) return undefined;
  const { placed, text, has } = best;
  const shown = oneLine(placed[2] ? sanitise(text) : text);
  const start = shown.lastIndexOf(" ", Math.max(0, shown.toLowerCase().indexOf(has[0]?.typed ?? "") - 40)) + 1;
  return { in: PLACES[placed[0]] ?? "", text: (start > 0 ? "…" : "") + shorten(shown.slice(start), 160) };
}
