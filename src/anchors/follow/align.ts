// Lines an excerpt up with a file, as a patience diff would: from what occurred only once, outwards.
import { sum } from "../../platform/lists.ts";
import { type Code, GRAM, gramAt, type Stretch } from "../tokens/code.ts";
import { UNIQUE } from "./excerpt.ts";

/** `length` tokens from `at` of the excerpt stand at `place` in the file. */
export interface Match {
  readonly at: number;
  readonly place: number;
  readonly length: number;
}

const MOST_PLACES = 8;
const MOST_MATCHES = 300;

/** Fewer tokens than this may agree by chance. */
const LEAST_WEIGHT = 10;

/** Each as long as it can be, so that neighbours may overlap. */
export function matchesIn(code: Code, tokens: Int32Array): Match[] {
  const matches: Match[] = [];
  const reached = new Map<number, number>();
  const extend = (at: number, place: number): void => {
    if ((reached.get(place - at) ?? 0) > at) return;
    const back = code.agreement(tokens, at - 1, place - 1, at, -1);
    const length = back + code.agreement(tokens, at, place, tokens.length - at);
    reached.set(place - at, at - back + length);
    if (length > back) matches.push({ at: at - back, place: place - back, length });
  };
  // The ends of a file are landmarks too.
  extend(0, 0);
  for (let at = 0; at + GRAM <= tokens.length; at++) {
    if (!((tokens[at] ?? 0) & UNIQUE)) continue;
    const places = code.placesOfGram(tokens, at, MOST_PLACES);
    for (const place of places) extend(at, place);
    const whole = matches.at(-1);
    if (whole?.length === tokens.length) return [whole];
    // The rest of its only match could lead only to copies.
    if (places.length === 1) at = Math.max(at, (reached.get((places[0] ?? 0) - at) ?? 0) - GRAM);
  }
  if (code.agreement(tokens, tokens.length - 1, code.hashes.length - 1, 1) === 1)
    extend(tokens.length - 1, code.hashes.length - 1);
  return matches.sort((a, b) => b.length - a.length).slice(0, MOST_MATCHES);
}

/** The matches that agree in order and lie near each other, with the most tokens. Empty if they could be chance. */
export function bestChain(all: readonly Match[], size: number): Match[] {
  interface Link {
    readonly match: Match;
    readonly weight: number;
    readonly before?: Link;
  }
  const links: Link[] = [];
  let best: Link | undefined;
  for (const match of all.toSorted((a, b) => a.at - b.at || a.place - b.place)) {
    let link: Link = { match, weight: match.length };
    for (const before of links) {
      const { at, place, length } = before.match;
      const overlap = Math.max(0, at + length - match.at, place + length - match.place);
      const jump = Math.abs(match.place - match.at - (place - at));
      const weight = before.weight + match.length - overlap - 1.5 * Math.log2(1 + jump);
      if (overlap < Math.min(length, match.length) && weight > link.weight) link = { match, weight, before };
    }
    links.push(link);
    if (link.weight > (best?.weight ?? 0)) best = link;
  }
  if ((best?.weight ?? 0) < Math.min(LEAST_WEIGHT, size / 3)) return [];
  const chain: Match[] = [];
  for (let link = best; link; link = link.before) chain.unshift(link.match);
  return chain;
}

export function lengthOf(chain: readonly Match[]): number {
  return sum(chain.map(({ length }) => length));
}

/** The fullest alignment. A landmark that has been copied since may lead to any copy, so each is tried. */
export function align(
  landmarks: readonly Match[],
  matches: readonly Match[],
  code: Code,
  tokens: Int32Array,
  noted: Stretch,
): readonly Match[] {
  const isSure = 2 * lengthOf(landmarks) > tokens.length;
  const isCopy = (match: Match): boolean =>
    !landmarks.includes(match) && landmarks.some(({ at, length }) => at === match.at && length === match.length);
  const copies = isSure ? [] : matches.filter(isCopy).slice(0, MOST_PLACES);
  return [landmarks, ...copies.map((copy) => [copy])]
    .map((chain) => filledChain(chain, code, tokens, noted))
    .reduce((best, chain) => (lengthOf(chain) > lengthOf(best) ? chain : best));
}

/** How much longer than it was the code beyond a chain's end is taken to be. */
const GROWTH = { share: 1.5, tokens: 30 };

/**
 * Landmarks may be far from the noted tokens, and the code between them both edited and repetitive. So that is lined up
 * as well, by all that it has in common.
 */
function filledChain(chain: readonly Match[], code: Code, tokens: Int32Array, noted: Stretch): readonly Match[] {
  const more: Match[] = [];
  for (let link = 0; chain.length > 0 && link <= chain.length; link++) {
    const [above, below] = [chain[link - 1], chain[link]];
    const lost = { from: above ? above.at + above.length : 0, to: below?.at ?? tokens.length };
    if (lost.to <= noted.from - GRAM || lost.from >= noted.to + GRAM) continue;
    const room = Math.ceil((lost.to - lost.from) * GROWTH.share) + GROWTH.tokens;
    const from = above ? above.place + above.length : Math.max(0, (below?.place ?? 0) - room);
    const to = below?.place ?? Math.min(code.hashes.length, from + room);
    more.push(...matchesBetween(code, { from, to }, tokens, lost));
  }
  if (more.length === 0) return chain;
  return bestChain([...chain, ...more.sort((a, b) => b.length - a.length).slice(0, MOST_MATCHES)], tokens.length);
}

function matchesBetween(code: Code, gap: Stretch, tokens: Int32Array, lost: Stretch): Match[] {
  const starts = new Map<number, number[]>();
  for (let at = lost.from; at + GRAM <= lost.to; at++) {
    const others = starts.get(gramAt(tokens, at));
    if (!others) starts.set(gramAt(tokens, at), [at]);
    else if (others.length < MOST_PLACES) others.push(at);
  }
  const matches: Match[] = [];
  for (let place = gap.from; starts.size > 0 && place + GRAM <= gap.to; place++)
    for (const at of starts.get(gramAt(code.hashes, place)) ?? []) {
      const goesOn = at > lost.from && place > gap.from && code.agreement(tokens, at - 1, place - 1, 1) === 1;
      if (!goesOn)
        matches.push({ at, place, length: code.agreement(tokens, at, place, Math.min(lost.to - at, gap.to - place)) });
    }
  return matches;
}
