// The commits of the default branch that say they close something. Nobody confirms these, so the wording must be plain.
import { messagesMatching } from "../../git/history/recent-commits.ts";
import { DAY } from "../../platform/clock.ts";
import { unique } from "../../platform/lists.ts";
import { lazyPattern } from "../../platform/text.ts";
import type { Store } from "../../store/store.ts";
import { readCacheEntry, writeCache } from "../storage/cache.ts";

export interface Closing {
  readonly commit: string;
  /** Unix milliseconds, to the second. */
  readonly committed: number;
  /** Slugs, or the ids that imported tasks had. */
  readonly names: readonly string[];
}

const VERB =
  "close[sd]?|fix|fixe[sd]|resolve[sd]?|finish|finishe[sd]|complete[sd]?|implement|implements|implemented|done";
const NAME = String.raw`(?:\[\[|[\x60"'])?[\p{L}\p{N}][\p{L}\p{N}\p{M}]*(?:[-_.][\p{L}\p{N}\p{M}]+)*(?:\]\]|[\x60"'])?`;
const AND = "(?:,? and |, ?| & )";

/** The names must end a clause: `Fix login-page typo` closes nothing. */
const CLAUSE = lazyPattern(
  String.raw`(?<![\w-])(${VERB})(?: tasks?)?:? +(?:tasks? +)?(${NAME}(?:${AND}(?!(?:${VERB})[: ])${NAME}){0,20})(?= *(?:$|[.!](?:\s|$)|[,;:)\]]|\(#|[—–]|- |and (?:${VERB})[: ]))`,
  "gimu",
);
const HEDGE =
  /(?:\b(?:not|never|cannot|part(?:ial)?ly|partial|almost|nearly|mostly|half|will|would|should|could|may|might|must|to|helps?|towards?|if|until|before|todo|wip)|n['’]t):? +(?:\w+ +){0,2}$/i;

const LONGEST_READ = 20_000;
const MOST_KEPT = 500;
const DAYS_READ = { atFirst: 30, later: 365 };
const CACHE = "closings.json";

export function namesClosedBy(message: string): string[] {
  if (/^(?:Revert "|(?:fixup|squash|amend)! |wip\b)/i.test(message)) return [];
  const text = message.slice(0, LONGEST_READ).replaceAll("\r", "");
  const names = [...text.matchAll(CLAUSE())].flatMap(({ 1: verb = "", 2: listed = "", index }) => {
    if (HEDGE.test(text.slice(Math.max(0, index - 60), index))) return [];
    // A slug of one word is also just a word, unless it is marked as a slug or stands in a line of its own.
    const isTrailer = /^closes$/i.test(verb) && (index === 0 || text[index - 1] === "\n");
    const named = listed.split(new RegExp(AND, "i")).filter((name) => isTrailer || /-|^\[\[/.test(name));
    return named.map((name) => name.replace(/[[\]`"']/g, "").toLowerCase());
  });
  return unique(names);
}

/** What some messages close, and what is left of `earlier`. A commit that one of them reverts is left out. */
export function closingsIn(
  messages: readonly { oid: string; committed: number; text: string }[],
  earlier: readonly Closing[] = [],
): Closing[] {
  const reverted = new Set(messages.flatMap(({ text }) => text.match(/(?<=reverts commit )[0-9a-f]{40,64}/g) ?? []));
  const fresh = messages.map(({ oid, committed, text }) => ({ commit: oid, committed, names: namesClosedBy(text) }));
  return [...fresh, ...earlier].filter(({ commit, names }) => names.length > 0 && !reverted.has(commit));
}

/** Newest first. Each commit is read once. */
export function readClosings(store: Store, tip: string): Closing[] {
  const { key: known, value: earlier = [] } = readCacheEntry<Closing[]>(store, CACHE) ?? {};
  if (known === tip) return earlier;
  const since = Date.now() - DAYS_READ[known ? "later" : "atFirst"] * DAY;
  const messages = messagesMatching(store.repo, `${VERB}|reverts commit`, { tip, known, since, most: 10 * MOST_KEPT });
  const closings = closingsIn(messages, earlier).slice(0, MOST_KEPT);
  writeCache(store, CACHE, tip, closings);
  return closings;
}
